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

// One term, with a column of x in Y_VALUES. X_VALUE holds the first of a row of y, and takes the
// others in turn, and then the next row's first if `next_row` is given.
.macro column_term next_row
  .set x_offset, x_offset + 2
  tile_row Y_VALUES, s0, s4, s8, t3, Y_POINTER
  .set x_offset, x_offset + 2
  tile_row Y_VALUES, s1, s5, s9, t4, Y_POINTER
  .set x_offset, x_offset + 2
  tile_row Y_VALUES, s2, s6, s10, t5, Y_POINTER
  .set x_offset, x_offset + pitch - 6
  tile_row Y_VALUES, s3, s7, s11, t6, \next_row
.endm

.macro x_words offset, value0, value1, value2, value3, row0, row1, row2, row3
  lw \value0, \offset(\row0)
  lw \value1, \offset(\row1)
  lw \value2, \offset(\row2)
  lw \value3, \offset(\row3)
.endm

// Like `terms`, but it is x that is read by words, two terms at a time.
.macro paired_terms count, pitch, rows:vararg
  .set x_offset, 0
  .set word_offset, 0
  .rept \count / 2
    lhu X_VALUE, x_offset(Y_POINTER)
    x_words word_offset, Y_VALUES, \rows
    column_term Y_POINTER
    .irp value, Y_VALUES
      srli \value, \value, 16
    .endr
    column_term
    .set word_offset, word_offset + 4
  .endr
  advance Y_POINTER, Y_POINTER, x_offset
.endm

// void name(out, x, y): out (4 x columns) += x (4 x depth, rows n apart) y (depth x columns).
// `unrolled` terms, a divisor of `depth`, make one pass of the inner loop, by the macro `kernel`.
.macro strip name, kernel, columns, depth, unrolled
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
    \kernel \depth, pitch, X_ROWS
  .else
    advance Y_END, Y_POINTER, \depth*pitch
    .balign 4  // a jump to a misaligned instruction costs a cycle
2:
    \kernel \unrolled, pitch, X_ROWS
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

// Each reads A by words, in pairs: see blocks_of_a.h.
.set EVEN_BLOCK_ROWS, FRODO_BLOCK_ROWS << (FRODO_BLOCK_ROWS % 2)
strip frodo_strip_narrow, paired_terms, FRODO_NBAR, FRODO_N, EVEN_BLOCK_ROWS
strip frodo_strip_wide, terms, FRODO_N, FRODO_BLOCK_ROWS, FRODO_BLOCK_ROWS
