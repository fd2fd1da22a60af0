// Where a secret key keeps S. The NIST interface keeps it in the key's bytes; resident.h does not.
#ifndef FRODO_KEY_FORM_H
#define FRODO_KEY_FORM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  size_t st_bytes;  // the length of the field St in sk = s || pk || St || pkh
  // Saves frodo_s, and leaves it as it was.
  void (*keep)(uint8_t *st);
  // Sets frodo_c to a W for which frodo_received_c2 - W decodes as frodo_received_c2 - B'S does.
  void (*multiply)(const uint8_t *st);
} frodo_key_form;

// crypto_kem_keypair and crypto_kem_dec, for a secret key of any form.
int frodo_keypair_in_form(const frodo_key_form *form, uint8_t *pk, uint8_t *sk);
int frodo_dec_in_form(const frodo_key_form *form, uint8_t *ss, const uint8_t *ct,
                      const uint8_t *sk);

#endif
