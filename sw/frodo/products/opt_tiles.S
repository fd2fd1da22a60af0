// The kernels of opt.c: four rows of a matrix product, a 4 x 4 tile at a time.
#include "params.h"
#include "products/opt_tile.inc"

.set OUT_SLOT, 52
.set OUT_END_SLOT, 56

.macro tile_sums op, pitch
  entries \op, 0, PRODUCT, SUMS_0
  advance PRODUCT, PRODUCT, \pitch
  entries \op, 0, PRODUCT, SUMS_1
  advance PRODUCT, PRODUCT, \pitch
  entries \op, 0, PRODUCT, SUMS_2
  advance PRODUCT, PRODUCT, \pitch
  entries \op, 0, PRODUCT, SUMS_3
.endm

.macro point_at_x_rows row0, row1, row2, row3
  advance \row1, \row0, 2*FRODO_N
  advance \row2, \row1, 2*FRODO_N
  advance \row3, \row2, 2*FRODO_N
.endm

// void name(out, x, y): out (4 x columns) += x (4 x depth, rows n apart) y (depth x columns).
// `unrolled` terms, a divisor of `depth`, make one pass of the inner loop.
.macro strip name, columns, depth, unrolled
  .set pitch, 2 * \columns
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
\name:
  addi sp, sp, -FRAME_BYTES
  saved_registers sw
  point_at_x_rows X_ROWS
  advance t0, PRODUCT, pitch
  sw t0, OUT_END_SLOT(sp)
1:
  sw PRODUCT, OUT_SLOT(sp)
  tile_sums lhu, pitch
  .if \unrolled == \depth
    terms \depth, pitch, X_ROWS
  .else
    advance Y_END, Y_POINTER, \depth*pitch
    .balign 4  // a jump to a misaligned instruction costs a cycle
2:
    terms \unrolled, pitch, X_ROWS
    advance_x_rows 2*\unrolled
    bne Y_POINTER, Y_END, 2b
    advance_x_rows -2*\depth
  .endif
  lw PRODUCT, OUT_SLOT(sp)
  lw t0, OUT_END_SLOT(sp)
  tile_sums sh, pitch
  advance PRODUCT, PRODUCT, 8-3*pitch
  advance Y_POINTER, Y_POINTER, 8-\depth*pitch
  bne PRODUCT, t0, 1b
  saved_registers lw
  addi sp, sp, FRAME_BYTES
  ret
  .size \name, . - \name
.endm

strip frodo_strip_narrow, FRODO_NBAR, FRODO_N, FRODO_BLOCK_ROWS
strip frodo_strip_wide, FRODO_N, FRODO_BLOCK_ROWS, FRODO_BLOCK_ROWS
