// Puts each of the 65536 words through a noise sampler.
#include "lib/bytes.h"
#include "matrix/noise.h"

enum { BATCH = 256 };

uint16_t samples[1 << 16] CSLIB_WORD_ALIGNED;

int main(void) {
  uint16_t *words = frodo_noise_words();
  for (int first = 0; first < 1 << 16; first += BATCH) {
    // Scrambled, so that neighbours, which may share a machine word, differ in every way.
    for (int i = 0; i < BATCH; i++) words[i] = (uint32_t)(first + i) * 40503;
    frodo_noise_sample(&samples[first], words, BATCH);
  }
  return 0;
}
