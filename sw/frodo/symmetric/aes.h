// For programs written against earlier releases: their names for sw/lib/aes.h.
#ifndef FRODO_AES_H
#define FRODO_AES_H

#include "../../lib/aes.h"
#include "bytes.h"

#define ROUNDS CSLIB_AES_ROUNDS
#define aes_block cslib_aes_block
#define round_keys cslib_aes_round_keys
#define build_tables cslib_aes_build_tables
#define expand_key cslib_aes_expand_key
#define middle_round cslib_aes_middle_round
#define last_round_column cslib_aes_last_round_column

#endif
