// Noise sampling by the thesis's vector instructions, a line of samples at a time.
#include "../../lib/bytes.h"
#include "lines.h"
#include "matrix/noise.h"

static const uint16_t kThresholds[] = {FRODO_NOISE_TABLE};
enum { THRESHOLDS = CSLIB_COUNT(kThresholds) };

CSRAM_DATA static csram_line_t thresholds[THRESHOLDS], zero, one;

CSRAM_DATA static struct {
  union {
    csram_line_t lines[FRODO_NOISE_WORDS / CSRAM_LANES16];
    uint16_t entries[FRODO_NOISE_WORDS];
  } words;
  csram_line_t above, magnitude;
} secret;

// Replaces a line of random words by their samples.
static inline void sample_line(uint32_t line) {
  _cm_srli16_rm_raw(CSRAM_SOURCES(line, 1));
#pragma GCC unroll 16
  for (int i = 0; i < THRESHOLDS; i++) {
    _cm_cmp16_mrm(&secret.above, &thresholds[i]);  // -1 where above
    _cm_sub16_mmm(&secret.magnitude, i ? &secret.magnitude : &zero, &secret.above);
  }
  _cm_slli16_rm_raw(CSRAM_SOURCES(line, 15));
  _cm_cmp16_rmr(&zero);  // -1 for an odd word, else 0
  _cm_or_rrm(&one);      // -1 or 1
  _cm_mullo16_mrm_raw(line, CSRAM_SOURCES(0, CSRAM_LINE_INDEX(&secret.magnitude)));
}

uint16_t *frodo_noise_words(void) { return secret.words.entries; }

void frodo_noise_sample(uint16_t *samples, uint16_t *words, size_t count) {
  _cm_bcast16_m(&zero, 0);
  _cm_bcast16_m(&one, 1);
  for (int i = 0; i < THRESHOLDS; i++) _cm_bcast16_m(&thresholds[i], kThresholds[i]);

  const uint32_t first = CSRAM_LINE_INDEX(words), end = first + count / CSRAM_LANES16;
  for (uint32_t line = first; line != end; line++) sample_line(line);
  cslib_copy(samples, words, 2 * count);
}

void frodo_noise_wipe(void) { cslib_wipe_lines(&secret, sizeof secret); }
