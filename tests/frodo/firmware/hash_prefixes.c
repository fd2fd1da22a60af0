// Hashes every prefix of `message`, given as two pieces.
#include "hash.h"
#include "matrix.h"

enum { LONGEST = 340, OUTPUT_BYTES = 176 };

uint8_t message[LONGEST];
uint8_t digests[LONGEST][OUTPUT_BYTES];

int main(void) {
  static uint8_t pk[CRYPTO_PUBLICKEYBYTES];
  frodo_matrices_begin(pk, NULL);
  for (size_t length = 0; length < LONGEST; length++) {
    const size_t cut = length / 3;
    FRODO_HASH(digests[length], OUTPUT_BYTES, {message, cut}, {message + cut, length - cut});
  }
  frodo_matrices_end();
  return 0;
}
