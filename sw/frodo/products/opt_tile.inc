// Macros for a 4 x 4 tile of a matrix product in RV32IM.
//
// A term of a tile is 8 loads or shifts, 16 multiplies and 16 adds, with no stall: 2.5 cycles for each
// multiply-accumulate. Sixteen sums, their operands and the pointers fill the register file.

#define SUMS_0 s0, s1, s2, s3
#define SUMS_1 s4, s5, s6, s7
#define SUMS_2 s8, s9, s10, s11
#define SUMS_3 t3, t4, t5, t6
#define X_ROWS a1, a3, a4, a5  // pointers into the four rows of x
#define Y_POINTER a2
#define Y_END ra
#define Y_VALUES t0, t1, t2, a6
#define X_VALUE a7
#define PRODUCT a0  // between tiles, the pointer into `out`

.set FRAME_BYTES, 64
.set LARGEST_OFFSET, 2040  // leaves room for the four columns of a tile

// Uses X_VALUE when the distance is too far for an immediate.
.macro advance pointer, from, bytes
  .if (\bytes) >= -2048 && (\bytes) < 2048
    addi \pointer, \from, \bytes
  .else
    li X_VALUE, \bytes
    add \pointer, \from, X_VALUE
  .endif
.endm

// Loads or stores four neighbouring entries.
.macro entries op, offset, pointer, first, second, third, fourth
  \op \first, \offset(\pointer)
  \op \second, \offset+2(\pointer)
  \op \third, \offset+4(\pointer)
  \op \fourth, \offset+6(\pointer)
.endm

// Adds X_VALUE times four values to four sums. The next X_VALUE is loaded an instruction early.
.macro tile_row y0, y1, y2, y3, sum0, sum1, sum2, sum3, next_row
  mul PRODUCT, X_VALUE, \y0
  add \sum0, \sum0, PRODUCT
  mul PRODUCT, X_VALUE, \y1
  add \sum1, \sum1, PRODUCT
  mul PRODUCT, X_VALUE, \y2
  add \sum2, \sum2, PRODUCT
  mul PRODUCT, X_VALUE, \y3
  .ifnb \next_row
    lhu X_VALUE, x_offset(\next_row)
  .endif
  add \sum3, \sum3, PRODUCT
.endm

// Four entries as two words. Only the low half of an operand matters, so it needs no mask.
.macro y_entries offset, first, second, third, fourth
  lw \first, \offset(Y_POINTER)
  lw \third, \offset+4(Y_POINTER)
  srli \second, \first, 16
  srli \fourth, \third, 16
.endm

// Adds `count` terms to the tile, and moves Y_POINTER past them. The rows of y are word-aligned.
.macro terms count, pitch, row0, row1, row2, row3
  .set x_offset, 0
  .set y_offset, 0
  .rept \count
    .if y_offset > LARGEST_OFFSET
      // Overshoot, so that negative offsets serve the next terms too.
      advance Y_POINTER, Y_POINTER, y_offset+LARGEST_OFFSET
      .set y_offset, -LARGEST_OFFSET
    .endif
    lhu X_VALUE, x_offset(\row0)
    y_entries y_offset, Y_VALUES
    tile_row Y_VALUES, SUMS_0, \row1
    tile_row Y_VALUES, SUMS_1, \row2
    tile_row Y_VALUES, SUMS_2, \row3
    tile_row Y_VALUES, SUMS_3
    .set x_offset, x_offset + 2
    .set y_offset, y_offset + \pitch
  .endr
  advance Y_POINTER, Y_POINTER, y_offset
.endm

.macro advance_x_rows bytes
  .irp row, X_ROWS
    advance \row, \row, \bytes
  .endr
.endm

.macro saved_registers op
  .set at, 0
  .irp register, ra, SUMS_0, SUMS_1, SUMS_2
    \op \register, at(sp)
    .set at, at + 4
  .endr
.endm
