// The noise sampler of the back end in RAM. A link-time part.
#ifndef FRODO_NOISE_H
#define FRODO_NOISE_H

#include <stddef.h>
#include <stdint.h>

#include "params.h"

#define FRODO_NOISE_WORDS (2 * FRODO_LARGE_ENTRIES + FRODO_SMALL_ENTRIES)

// Where the sampler wants the hash to put its FRODO_NOISE_WORDS random words.
uint16_t *frodo_noise_words(void);

// Turns `count` of those words into samples. `count` and the words' offset are multiples of 64.
void frodo_noise_sample(uint16_t *samples, uint16_t *words, size_t count);

void frodo_noise_wipe(void);

#endif
