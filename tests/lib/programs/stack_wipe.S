// Marks the stack to beyond BYTES, wipes it, and exits with how many bytes were cleared.
#include "lib/wipe_stack.inc"

#define MARKED (BYTES + 256)

cslib_define_stack_wipe wipe, BYTES

  .text
  .globl main
main:
  li s1, MARKED
  sub s1, sp, s1
  mv t0, s1
1:
  sw sp, 0(t0)
  addi t0, t0, 4
  bne t0, sp, 1b
  li a0, 1  // the count starts from what the wipe leaves here
  call wipe
2:
  lw t0, 0(s1)
  seqz t0, t0
  slli t0, t0, 2
  add a0, a0, t0
  addi s1, s1, 4
  bne s1, sp, 2b
  tail exit
