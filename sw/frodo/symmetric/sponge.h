// The variant's hash H in the Keccak engine, for the parts that link fips202_engine.c.
#ifndef FRODO_SPONGE_H
#define FRODO_SPONGE_H

#include "hash.h"

// cslib_fips202_begin for H, without the cost of a call.
static inline void frodo_sponge_begin(void) { _cm_sponge(FRODO_HASH_FUNCTION); }

#endif
