// Noise drawn in the memory: the Keccak engine squeezes words, and the ALU looks them up.
#include "in_csram/layout.h"
#include "symmetric/sponge.h"

static const uint16_t table[] = {FRODO_NOISE_TABLE};

enum { THRESHOLDS = sizeof table / sizeof *table };

// T < floor(word / 2) exactly when 2T + 1 < word. No word exceeds the padding.
static uint16_t threshold(unsigned i) { return i < THRESHOLDS ? 2 * table[i] + 1 : UINT16_MAX; }

static csram_line_t *words_for(size_t matrix_index) {
  return frodo_odd_block + (matrix_index < 2 ? matrix_index * WIDE_LINES : BLOCK_LINES);
}

static void squeeze(csram_line_t *words, frodo_matrix *shape) {
  csram_loop(0, shape->parts, shape->pitch / 8, 0, 0);
  csram_repeat(1);
  _cm_squeeze_m(words, shape->part_bytes);
}

// Each entry's magnitude is the number of thresholds below its word, and an odd word's is negative.
#if FRODO_HAS_RANKING

enum { TABLE_LINES = (THRESHOLDS + GROUP_LANES - 1) / GROUP_LANES };

CSRAM_BANK(CSRAM_QUARTER3) static csram_line_t thresholds[TABLE_LINES];

static void write_thresholds(void) {
  for (unsigned group = 0; group < CSRAM_LANES16; group += GROUP_LANES) {
#pragma GCC unroll 16
    for (unsigned i = 0; i < TABLE_LINES * GROUP_LANES; i++) {
      thresholds[i / GROUP_LANES].u16[group + i % GROUP_LANES] = threshold(i);
    }
  }
}

static void count_thresholds(frodo_matrix *matrix, const csram_line_t *words) {
  csram_loop(0, TABLE_LINES, 0, 0, 1);
  csram_loop(1, matrix->line_count, 1, 1, 0);
  csram_reduce(2, CSRAM_REDUCE_FROM_ZERO);
  _cm_rankneg16_mmm(matrix->lines, words, thresholds);
}

// The counts have their signs already.
static void apply_signs(frodo_matrix *matrix, const csram_line_t *words) {
  (void)matrix, (void)words;
}

#else

CSRAM_BANK(CSRAM_QUARTER2) static uint16_t thresholds[THRESHOLDS];

static void write_thresholds(void) {
  for (int i = 0; i < THRESHOLDS; i++) thresholds[i] = threshold(i);
}

static void count_thresholds(frodo_matrix *matrix, const csram_line_t *words) {
  csram_loop(0, THRESHOLDS, 0, 0, 1);
  csram_loop(1, matrix->line_count, 1, 1, 0);
  csram_reduce(2, CSRAM_REDUCE_FROM_ZERO);
  _cm_rank16_mmm(matrix->lines, words, thresholds);
}

static void apply_signs(frodo_matrix *matrix, const csram_line_t *words) {
  for_each_line(matrix->line_count);
  _cm_cneg16_mmm(matrix->lines, matrix->lines, words);
}

#endif

// Commands start in order, so the order here is what keeps the ALU and the engines both at work.
void frodo_sample(uint8_t separator, const uint8_t *seed_se, frodo_matrix *const *matrices,
                  size_t count) {
  csram_phase("sample");
  zero_padding(frodo_odd_block, 2 * FRODO_NBAR);  // a word of zero is noise of zero
  zero_padding(frodo_even_block, BLOCK_ROWS);
  frodo_sponge_begin();
  cslib_fips202_absorb(&separator, 1);
  cslib_fips202_absorb(seed_se, FRODO_SEED_SE_BYTES);
  squeeze(words_for(0), matrices[0]);
  write_thresholds();
  squeeze(words_for(1), matrices[1]);
  count_thresholds(matrices[0], words_for(0));
  for (size_t i = 2; i < count; i++) squeeze(words_for(i), matrices[i]);

  frodo_queue_block(0);
  apply_signs(matrices[0], words_for(0));
  for (size_t i = 1; i < count; i++) {
    count_thresholds(matrices[i], words_for(i));
    apply_signs(matrices[i], words_for(i));
  }
  zero_padding(frodo_odd_block, BLOCK_ROWS);
  if (!FRODO_HAS_TILE)
    frodo_queue_block(BLOCK_ROWS);  // the tile's products have work to queue first
}
