// Clears what finished calls leave behind: their stack frames and the caller-saved registers.

// Defines `void name(void)`, which zeroes those registers and `bytes` of stack below its caller.
// `bytes` is a multiple of 64, from 64 up. Each scheme knows how deep its own calls go.
.macro cslib_define_stack_wipe name, bytes
  .set .Lburst_bytes, 64
  .if \bytes < .Lburst_bytes || \bytes % .Lburst_bytes
    .error "the bytes of stack to wipe must be a positive multiple of 64"
  .endif
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
\name:
  mv t0, sp
  .if \bytes <= 2048  // the reach of addi
    addi sp, sp, -\bytes
  .else
    li t1, \bytes
    sub sp, sp, t1
  .endif
1:
  .set .Lat, 0
  .rept .Lburst_bytes / 4
    sw zero, .Lat(sp)
    .set .Lat, .Lat + 4
  .endr
  addi sp, sp, .Lburst_bytes
  bne sp, t0, 1b

  .irp register, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    li \register, 0
  .endr
  ret
  .size \name, . - \name
.endm
