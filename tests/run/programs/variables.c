// Variables of each kind that --check must know. COMMAND, if defined, is run on them.
#include "csram.h"

CSRAM_BANK(0) csram_line_t first[4] __attribute__((retain));
CSRAM_BANK(1) csram_line_t wide[64] __attribute__((retain));
CSRAM_BANK(2) uint16_t few[5] __attribute__((retain));

// Lines 0 to 3, 4 to 7, and 12 and 13 of bank 3; then 14 and 15, and 16 to 18, which have no size.
__asm__(
    ".pushsection .csram.bank3.assembly, \"awR\"\n"
    ".balign 16\n"
    "lower: .space 32\n"
    "inside: .space 32\n"
    ".size lower, 64\n"
    "upper: .space 64\n"
    ".size upper, 64\n"
    ".space 64\n"
    "apart: .space 32\n"
    ".size apart, 32\n"
    "label: .space 32\n"
    "label_end:\n"
    "last: .space 48\n"
    ".popsection");

int main(void) {
#ifdef COMMAND
  COMMAND;
#endif
  return 0;
}
