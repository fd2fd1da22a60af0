// For each difference: its mask, and `kept` replaced by `other` under that mask.
#include "lib/constant_time.h"

enum { CASES = 64, BYTES = 13 };

uint32_t differences[CASES], masks[CASES];
uint8_t kept[CASES][BYTES], other[BYTES];

int main(void) {
  for (int i = 0; i < CASES; i++) {
    masks[i] = cslib_nonzero_mask(differences[i]);
    cslib_replace_if(masks[i], kept[i], other, BYTES);
  }
  return 0;
}
