// SHA-3 and SHAKE (FIPS 202). Link one back end: fips202_cpu.c with keccak_f1600.S, or
// fips202_engine.c with bytes.c for the C-SRAM's Keccak engine.
//
// There is one sponge, as the engine has one state: beginning a hash abandons the one before.
// Buffers may have any alignment and any length, and a null pointer will do for a length of 0.
// Time and addresses depend on the function, the pointers and the lengths, never on the bytes.
#ifndef CSLIB_FIPS202_H
#define CSLIB_FIPS202_H

#include <stddef.h>
#include <stdint.h>

#include "csram.h"

#ifdef __cplusplus
extern "C" {
#endif

// Starts an empty message. `function` is CSRAM_SHAKE128, CSRAM_SHAKE256, or CSRAM_SHA3(bits) with
// 224, 256, 384 or 512 bits.
void cslib_fips202_begin(uint32_t function);

// Appends to the message. Call it after cslib_fips202_begin, and before the first squeeze.
void cslib_fips202_absorb(const void *bytes, size_t length);

// Writes the next bytes of the hash. A SHA-3 digest is the first bits / 8 of them.
void cslib_fips202_squeeze(void *bytes, size_t length);

// Clears all that hashing has left, except on the stack and in the CPU's registers.
void cslib_fips202_wipe(void);

// Hashes a whole message. `out` and `in` may overlap.
static inline void cslib_fips202(uint32_t function, void *out, size_t out_length, const void *in,
                                 size_t in_length) {
  cslib_fips202_begin(function);
  cslib_fips202_absorb(in, in_length);
  cslib_fips202_squeeze(out, out_length);
}

#ifdef __cplusplus
}
#endif

#endif
