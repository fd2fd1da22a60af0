// Copies and wipes every length at every alignment, each in a row of its own.
#include "lib/bytes.h"

enum { LENGTHS = 140, ROW = LENGTHS + 8 };

uint8_t source[ROW];
uint8_t copied[LENGTHS][4][ROW], wiped[LENGTHS][4][ROW];

int main(void) {
  for (size_t length = 0; length < LENGTHS; length++) {
    for (size_t at = 0; at < 4; at++) {
      cslib_copy(&copied[length][at][at], source + length % 3, length);
      cslib_wipe(&wiped[length][at][at], length - length % 4);
    }
  }
  return 0;
}
