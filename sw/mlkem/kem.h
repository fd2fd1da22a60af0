// The three operations, without the wiping that api.c puts around them. Each returns a status.
#ifndef MLKEM_KEM_H
#define MLKEM_KEM_H

#include "api.h"

int mlkem_generate_keys(uint8_t *ek_out, uint8_t *dk_out);
int mlkem_encapsulate(uint8_t *c_out, uint8_t *key_out, const uint8_t *ek_in);
int mlkem_decapsulate(uint8_t *key_out, const uint8_t *c_in, const uint8_t *dk_in);

#endif
