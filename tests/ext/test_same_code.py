"""`ext check` gives code that is the same on both sides the same cycles, wherever it has moved."""

import shutil

from tests.command import csram
from tests.ext.support import MONTGOMERY

# Each shift is code and data that only one side has.
BENCHMARK = """
#include <string.h>
#include "csram.h"

#if CSRAM_HAS_MONTGOMERY
short table[4096];
#define SHIFT(bytes) table[bytes - 2] = 1; __asm__ volatile(".rept " #bytes " / 2; c.nop; .endr")
#else
#define SHIFT(bytes)
#endif
#define TURNS "li t1, 50; 1: addi t2, t1, 1000; addi t1, t1, -1; bnez t1, 1b"
#define LOOP __asm__ volatile(TURNS ::: "t1", "t2")
#define OWN __attribute__((noipa))

char text[200];
int counts[4];
volatile unsigned long long wide = 0x123456789ABCDEF;

OWN void callee(void) {}
OWN void grows(void) { SHIFT(2); }
OWN void function(void) { counts[1]++; LOOP; }
OWN void grows_past_a_short_call(void) { SHIFT(4096); }
OWN void caller(void) { callee(); LOOP; }

int main(void) {
  grows();
  grows_past_a_short_call();
  csram_region_begin("function"); function(); csram_region_end();
  csram_region_begin("call"); caller(); csram_region_end();
  SHIFT(2);
  csram_region_begin("inline"); LOOP; csram_region_end();
  csram_region_begin("library");
  memset(text, 1, wide % 64 + 100);
  wide /= strlen(text);
  csram_region_end();
  return 0;
}
"""


def test_identical_code_takes_identical_cycles(tmp_path):
    folder = shutil.copytree(MONTGOMERY, tmp_path / "montgomery")
    (folder / "benchmark.c").write_text(BENCHMARK)
    flags = ("--stop-after=benchmark", "--instructions=1", "--json")
    sides = csram("ext", "check", folder, *flags).json["benchmark"]
    assert len(sides["with"]["regions"]) == 4
    assert sides["with"]["regions"] == sides["without"]["regions"]
