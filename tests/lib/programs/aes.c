// Encrypts each block in place, with a key of its own.
#include "lib/aes.h"

enum { BLOCKS = 64 };

uint8_t keys[BLOCKS][17];  // one byte too many, so that they take every alignment
uint8_t blocks[BLOCKS][16];

int main(void) {
  cslib_aes_build_tables();
  for (int i = 0; i < BLOCKS; i++) {
    cslib_aes_expand_key(keys[i]);
    cslib_aes_block block;
    cslib_copy(&block, blocks[i], sizeof block);
    block = cslib_aes_encrypt(block);
    cslib_copy(blocks[i], &block, sizeof block);
  }
  return 0;
}
