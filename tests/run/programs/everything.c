// Uses each thing that the two simulators must agree on.
#include <stdio.h>

#include "csram.h"

uint16_t input[CSRAM_LANES16];
uint32_t randoms[2];
CSRAM_DATA csram_line_t lines[3];
static volatile unsigned sink;

static void work(unsigned turns) {
  for (unsigned i = 0; i < turns; i++) sink += sink / (i + 1);
}

// The handler's own instructions count, and the ecall does not.
__attribute__((naked, aligned(256))) static void skip_instruction(void) {
  __asm__("csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret");
}

int main(void) {
  // The counts are the host's, whatever the program does to the core's own counters.
  __asm__ volatile("csrw mcycle, zero; csrw minstret, zero; csrwi 0x320, 5");
  __asm__ volatile("csrw mtvec, %0" : : "r"(skip_instruction));
  csram_region_begin("outer");
  for (int call = 0; call < 3; call++) {
    csram_phase("first");
    work(10);
    csram_region_begin("inner");
    csram_phase("second");
    __asm__ volatile("ecall" : : : "t0");
    for (int i = 0; i < CSRAM_LANES16; i++) csram_write16(&lines[0], i, input[i]);
    _cm_mullo16_mmm(&lines[1], &lines[0], &lines[0]);
    csram_region_end();
  }
  __asm__ volatile("sw %1, 3(%0)" : : "r"(&lines[2]), "r"(0x11223344) : "memory");
  __asm__ volatile("lw %0, 2(%1)" : "=r"(randoms[0]) : "r"(&lines[2]) : "memory");
  printf("%08lx\n", randoms[0]);
  csram_region_end();
  randoms[0] = csram_random_word();
  randoms[1] = csram_random_word();
  printf("%.3f %lld %llx", 3.14159, -1234567890123LL, 0xFEDCBA9876543210ULL);
  return 7;
}
