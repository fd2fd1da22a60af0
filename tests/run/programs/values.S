// Results, loads and stores whose values can be worked out by hand.
#include "csram.h"
#include "corev.inc"

  .option norvc
  .option norelax
  .text
  .globl main
main:
  la t0, bytes
  la t1, near
  .globl first
first:
  li a1, 100
  li a2, 7
  div a3, a1, a2
  mulhu a4, t0, a2
  add zero, a1, a2
  csrw mscratch, a1
  csrrw a5, mscratch, a2
  lb a3, 7(t0)
  lhu a4, 6(t0)
  lw zero, 0(t0)
  lw a5, 1(t0)
  addi a6, a5, 1
  sh a6, 3(t0)
  sb a1, 1(t0)
  lw a3, 0(t0)
  // The C-SRAM answers late, while later instructions run.
  sw a5, 6(t1)
  lw a3, 4(t1)
  lw a4, 8(t1)
  li a7, 1
  lh a5, 7(t1)
  lw a6, 4(t0)
  // So does the host.
  li t2, CSRAM_REG_RANDOM
  lw a3, 0(t2)
  li a4, 2
#ifdef COREV
  cv.lw a3, t0, a2
  cv.lw a4, t0, a7
  cv.sw a1, t1, a2
  cv.sw a4, t1, a7
#endif
#ifdef FAULT
  FAULT
#endif
  li a0, 0
  ret

  .data
  .balign 4
bytes:
  .byte 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99, 0xAA, 0xBB, 0xCC
  .size bytes, . - bytes

  .section .csram.bank0.values, "aw"
  .balign 16
near:
  .space 16
