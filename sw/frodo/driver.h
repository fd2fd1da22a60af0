// What the host shares with a program that runs one operation. Only that program's main file
// includes this.
#ifndef FRODO_DRIVER_H
#define FRODO_DRIVER_H

#include "../lib/bytes.h"
#include "api.h"
#include "csram.h"

enum { KEYGEN, ENCAPS, DECAPS };

uint32_t frodo_operation;
uint8_t frodo_pk[CRYPTO_PUBLICKEYBYTES] CSLIB_WORD_ALIGNED;
uint8_t frodo_sk[CRYPTO_SECRETKEYBYTES] CSLIB_WORD_ALIGNED;
uint8_t frodo_ct[CRYPTO_CIPHERTEXTBYTES] CSLIB_WORD_ALIGNED;
uint8_t frodo_ss[CRYPTO_BYTES] CSLIB_WORD_ALIGNED;

#endif
