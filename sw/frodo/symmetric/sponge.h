// Passes bytes between RAM and the C-SRAM's Keccak engine, through a small staging area.
#ifndef FRODO_SPONGE_H
#define FRODO_SPONGE_H

#include <stddef.h>

#include "csram.h"
#include "params.h"

// Starts a message for the variant's hash H.
static inline void frodo_sponge_begin(void) { _cm_sponge(CSRAM_SPONGE(FRODO_HASH_RATE, 0x1F)); }

void frodo_sponge_absorb(const void *bytes, size_t length);
void frodo_sponge_squeeze(void *bytes, size_t length);

#endif
