// Noise sampling on the CPU, two samples to a word, with no branch or address that depends on them.
#include "../../lib/bytes.h"
#include "matrix/noise.h"

#define BOTH_HALVES(value) ((value) * 0x00010001u)
#define TOP_BITS BOTH_HALVES(0x8000)

static const uint16_t kThresholds[] = {FRODO_NOISE_TABLE};
_Static_assert(CSLIB_COUNT(kThresholds) < 16, "a magnitude has four bits");

static uint16_t random_words[FRODO_NOISE_WORDS] CSLIB_WORD_ALIGNED;

// A magnitude is the number of thresholds below a word's upper 15 bits. The thresholds rise, so bit
// b of that number is the parity of how many of every 2^b-th threshold lie below.
static inline uint32_t magnitudes(uint32_t words) {
  const uint32_t values = words >> 1 & ~TOP_BITS;
  uint32_t parities = 0, result = 0;
#pragma GCC unroll 4
  for (int bit = 3; bit >= 0; bit--) {
#pragma GCC unroll 8
    for (size_t nth = 1 << bit; nth <= CSLIB_COUNT(kThresholds); nth += 2 << bit) {
      parities ^= values + BOTH_HALVES(0x7FFF - kThresholds[nth - 1]);  // top bit: value is above
    }
    result |= (parities & TOP_BITS) >> (15 - bit);
  }
  return result;
}

static inline uint32_t sample_pair(uint32_t words) {
  const uint32_t magnitude = magnitudes(words);
  const uint32_t negative = magnitude & (words & BOTH_HALVES(1)) * 0xF;
  return ((magnitude | TOP_BITS) - 2 * negative) ^ TOP_BITS;  // the top bits absorb the borrows
}

uint16_t *frodo_noise_words(void) { return random_words; }

void frodo_noise_sample(uint16_t *samples, uint16_t *words, size_t count) {
  for (const uint16_t *end = words + count; words != end; words += 8, samples += 8) {
#pragma GCC unroll 4
    for (int i = 0; i < 8; i += 2) cslib_store32(samples + i, sample_pair(cslib_load32(words + i)));
  }
}

void frodo_noise_wipe(void) { cslib_wipe(random_words, sizeof random_words); }
