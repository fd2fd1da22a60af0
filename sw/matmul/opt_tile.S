// The kernel of opt.c: FrodoKEM's 4 x 4 tile, with its sizes given at run time.
#include "products/opt_tile.inc"

.set PANEL_PITCH, 8
.set OUT_SLOT, 52
.set OUT_PITCH_SLOT, 56
.set PANEL_END_SLOT, 60

// The tile is at PRODUCT, and its rows are X_VALUE bytes apart.
.macro tile_sums op
  entries \op, 0, PRODUCT, SUMS_0
  add PRODUCT, PRODUCT, X_VALUE
  entries \op, 0, PRODUCT, SUMS_1
  add PRODUCT, PRODUCT, X_VALUE
  entries \op, 0, PRODUCT, SUMS_2
  add PRODUCT, PRODUCT, X_VALUE
  entries \op, 0, PRODUCT, SUMS_3
.endm

// Adds terms, `count` at a time, while that many are left.
.macro passes count
  lw Y_END, PANEL_END_SLOT(sp)
  addi Y_END, Y_END, -\count * PANEL_PITCH
  bgtu Y_POINTER, Y_END, 2f
1:
  terms \count, PANEL_PITCH, X_ROWS
  advance_x_rows 2*\count
  bleu Y_POINTER, Y_END, 1b
2:
.endm

// void lwe_opt_tile(b, a, panel, n, l, depth)
  .section .text.lwe_opt_tile, "ax"
  .balign 4
  .option norvc  // keeps the loops aligned
  .globl lwe_opt_tile
  .type lwe_opt_tile, @function
lwe_opt_tile:
  addi sp, sp, -FRAME_BYTES
  saved_registers sw
  slli a5, a5, 3
  add a5, a5, Y_POINTER
  sw a5, PANEL_END_SLOT(sp)
  slli X_VALUE, a4, 1
  sw PRODUCT, OUT_SLOT(sp)
  sw X_VALUE, OUT_PITCH_SLOT(sp)
  slli t0, a3, 1
  add a3, a1, t0
  add a4, a3, t0
  add a5, a4, t0
  tile_sums lhu
  passes 24
  passes 4
  passes 1
  lw PRODUCT, OUT_SLOT(sp)
  lw X_VALUE, OUT_PITCH_SLOT(sp)
  tile_sums sh
  saved_registers lw
  addi sp, sp, FRAME_BYTES
  ret
  .size lwe_opt_tile, . - lwe_opt_tile
