// The matrices of `nmc-full`, and the steps that move, compare and wipe them.
#include <stdbool.h>

#include "../../lib/bytes.h"
#include "hash.h"
#include "in_csram/images.h"
#include "in_csram/layout.h"
#if FRODO_USES_DMA
#include "csram_dma.h"
#endif

// The tile keeps sums of B' in the place of B.
#define B_LINES (FRODO_HAS_TILE ? WIDE_LINES : TALL_LINES)

CSRAM_BANK(CSRAM_QUARTER0) static csram_line_t received_c1[WIDE_LINES];
CSRAM_BANK(CSRAM_QUARTER2) static csram_line_t s_then_b[WIDE_LINES + B_LINES];
CSRAM_BANK(CSRAM_QUARTER3) static csram_line_t received_c2[SMALL_LINES];

// Wiped as one.
CSRAM_BANK(CSRAM_QUARTER3)
static struct {
  csram_line_t b_prime[WIDE_LINES], c[SMALL_LINES], scratch[SMALL_LINES];
} secret;

// An engine's jobs start on whole words. With a job for each eighth, the CPU can follow the engine.
#define EIGHTHS_PACK_TO_WORDS (FRODO_LARGE_PACKED_BYTES % 64 == 0)
#define PARTS (EIGHTHS_PACK_TO_WORDS ? 8 : 1)
#define PART_BYTES (2 * FRODO_LARGE_ENTRIES / PARTS)
_Static_assert(EIGHTHS_PACK_TO_WORDS || !ROW_HAS_PADDING, "a padded row must pack to whole words");

#define WIDE(lines) {lines, WIDE_LINES, PARTS, PART_BYTES, WIDE_LINES * CSRAM_LINE_BYTES / PARTS}
#define TALL(lines) {lines, TALL_LINES, PARTS, PART_BYTES, PART_BYTES}
#define SMALL(lines) {lines, SMALL_LINES, 1, 2 * FRODO_SMALL_ENTRIES, 2 * FRODO_SMALL_ENTRIES}

frodo_matrix frodo_s = WIDE(s_then_b);
frodo_matrix frodo_b = TALL(s_then_b + WIDE_LINES);
frodo_matrix frodo_b_prime = WIDE(secret.b_prime);
frodo_matrix frodo_c = SMALL(secret.c);
frodo_matrix frodo_received_c1 = WIDE(received_c1);
frodo_matrix frodo_received_c2 = SMALL(received_c2);

// B is public modulo q, but its lines can hold secrets. Key generation leaves the bits of AS + E
// above q there, and the other operations leave the tile's sums.
static uint32_t s_then_b_secret_lines;

void frodo_matrices_begin(const uint8_t *pk, const uint8_t *ct) {
  const bool b_is_secret = ct ? FRODO_HAS_TILE : FRODO_LOG_Q < 16;
  s_then_b_secret_lines = WIDE_LINES + (b_is_secret ? B_LINES : 0);
  frodo_images_begin(pk, ct);
#if FRODO_HAS_TILE
  _cm_clear_state();  // the caller may have left sums in the tile, or part of a square
#endif
}

void frodo_forget_s(void) {
  if (s_then_b_secret_lines) zero_lines(s_then_b, s_then_b_secret_lines);
  s_then_b_secret_lines = 0;
}

void frodo_matrices_end(void) {
  csram_phase("other");
  zero_lines(frodo_odd_block + BLOCK_LINES, SMALL_LINES);
  zero_lines(secret.b_prime, sizeof secret / CSRAM_LINE_BYTES);
  frodo_forget_s();
  if (FRODO_HAS_TILE) {
    zero_lines(frodo_scratch_by_b, SCRATCH_LINES);
    zero_lines(frodo_scratch_by_b_prime, SCRATCH_LINES);
  }
  cslib_fips202_wipe();
}

static size_t packed_part_bytes(frodo_matrix *matrix) {
  return matrix->part_bytes / 16 * FRODO_LOG_Q;
}

void frodo_pack(uint8_t *bytes, frodo_matrix *matrix) {
  csram_phase("pack");
  if (FRODO_HAS_TILE && matrix == &frodo_b) return;  // its product has packed it, block by block
  const size_t packed = packed_part_bytes(matrix);
  csram_loop(0, matrix->parts, packed / 8, matrix->pitch / 8, 0);
  csram_repeat(1);
  _cm_pack_mm(frodo_image_of(bytes), packed, matrix->lines, matrix->part_bytes, FRODO_LOG_Q);
  frodo_image_publish(bytes, matrix->parts * packed);
}

void frodo_pack_rows_of_b(unsigned first, unsigned count) {
  csram_phase("pack");
  enum { ROW_BYTES_PACKED = FRODO_NBAR * FRODO_LOG_Q / 8 };
  uint8_t *const bytes = frodo_image_pk() + FRODO_SEED_A_BYTES + first * ROW_BYTES_PACKED;
  const size_t packed = count * ROW_BYTES_PACKED;
  const uint16_t *const rows = (const uint16_t *)frodo_b.lines + first * FRODO_NBAR;
  _cm_pack_mm(frodo_image_of(bytes), packed, rows, 2 * FRODO_NBAR * count, FRODO_LOG_Q);
  frodo_image_publish(bytes, packed);
  frodo_image_fetch(bytes, packed);
}

void frodo_unpack(frodo_matrix *matrix, const uint8_t *bytes) {
  csram_phase("pack");
  const size_t packed = packed_part_bytes(matrix);
  const uint8_t *const image = frodo_image_fetch(bytes, matrix->parts * packed);
  csram_loop(0, matrix->parts, matrix->pitch / 8, packed / 8, 0);
  csram_repeat(1);
  _cm_unpack_mm(matrix->lines, matrix->pitch, image, packed, FRODO_LOG_Q);
}

static void read_parts(uint8_t *bytes, frodo_matrix *matrix) {
  csram_phase("other");
  const uint8_t *part = (const uint8_t *)matrix->lines;
  for (size_t i = 0; i < matrix->parts; i++, part += matrix->pitch) {
    cslib_copy(bytes + i * matrix->part_bytes, part, matrix->part_bytes);
  }
}

#if FRODO_USES_DMA

void frodo_export(uint8_t *bytes, frodo_matrix *matrix) {
  csram_phase("other");
  csram_loop(0, matrix->parts, 0, matrix->pitch / 8, matrix->part_bytes);
  csram_repeat(1);
  csram_dma_out(bytes, matrix->lines, matrix->part_bytes);
}

void frodo_import(frodo_matrix *matrix, const uint8_t *bytes) {
  csram_phase("other");
  if (matrix->pitch != matrix->part_bytes) zero_padding(matrix->lines, matrix->parts);
  csram_loop(0, matrix->parts, matrix->pitch / 8, 0, matrix->part_bytes);
  csram_repeat(1);
  csram_dma_in(matrix->lines, bytes, matrix->part_bytes);
}

#else

void frodo_export(uint8_t *bytes, frodo_matrix *matrix) { read_parts(bytes, matrix); }

void frodo_import(frodo_matrix *matrix, const uint8_t *bytes) {
  csram_phase("other");
  uint8_t *part = (uint8_t *)matrix->lines;
  for (size_t i = 0; i < matrix->parts; i++, part += matrix->pitch) {
    cslib_copy(part, bytes + i * matrix->part_bytes, matrix->part_bytes);
    cslib_wipe(part + matrix->part_bytes, matrix->pitch - matrix->part_bytes);
  }
}

#endif

void frodo_get_entries(uint16_t entries[FRODO_SMALL_ENTRIES], frodo_matrix *matrix) {
  read_parts((uint8_t *)entries, matrix);
}

void frodo_add_entries(frodo_matrix *matrix, const uint16_t entries[FRODO_SMALL_ENTRIES]) {
  csram_phase("other");
  cslib_copy(secret.scratch, entries, sizeof secret.scratch);
  for_each_line(SMALL_LINES);
  _cm_add16_mmm(matrix->lines, matrix->lines, secret.scratch);
}

uint32_t frodo_difference(frodo_matrix *left, frodo_matrix *right) {
  csram_phase("other");
  for_each_line(left->line_count);
  _cm_xor_mmm(frodo_s.lines, left->lines, right->lines);  // a third bank, and wiped later
  _cm_bcast8_r(0);
  for_each_line(left->line_count);
  _cm_or_rrm(frodo_s.lines);
  _cm_copy_mr(secret.scratch);

  uint32_t difference = 0;
#pragma GCC unroll 32
  for (int i = 0; i < CSRAM_LINE_BYTES / 4; i++) difference |= secret.scratch->u32[i];
  return difference & FRODO_Q_MASK * 0x00010001u;
}
