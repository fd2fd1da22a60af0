// A second interface for `nmc-full`: one secret key whose S is made in the C-SRAM and stays there.
// docs/results/side-channels.md lists what crosses the bus all the same. The calls of api.h may
// come between these, and leave the key alone.
#ifndef FRODO_RESIDENT_H
#define FRODO_RESIDENT_H

#include <stdint.h>

// Makes a key in place of any earlier one, from the coins that crypto_kem_keypair would take, and
// writes the same public key. Returns 0.
int frodo_resident_keypair(uint8_t *pk);

// crypto_kem_dec with that key. Returns 0; or -1, with `ss` untouched, if there is no key.
int frodo_resident_dec(uint8_t *ss, const uint8_t *ct);

// Wipes the key.
void frodo_resident_destroy(void);

#endif
