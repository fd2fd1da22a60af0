// Clears what finished calls leave behind: their stack frames and the caller-saved registers.

// More than the deepest call chain of any operation, which a test checks.
#define WIPED_BYTES 2048
#define BURST_BYTES 64

  .section .text.frodo_wipe_stack_and_registers, "ax"
  .globl frodo_wipe_stack_and_registers
  .type frodo_wipe_stack_and_registers, @function
frodo_wipe_stack_and_registers:
  mv t0, sp
  addi sp, sp, -WIPED_BYTES
1:
  .set at, 0
  .rept BURST_BYTES / 4
    sw zero, at(sp)
    .set at, at + 4
  .endr
  addi sp, sp, BURST_BYTES
  bne sp, t0, 1b

  .irp register, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    li \register, 0
  .endr
  ret
  .size frodo_wipe_stack_and_registers, . - frodo_wipe_stack_and_registers
