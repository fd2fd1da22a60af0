// The kernels of simd_tiles.h. Each keeps sixteen sums in registers, and its inner loop is a
// hardware loop with no stall. The loads step the pointers: down a column, then back to the top.
// An even number of instructions lies between each `.balign 8` and its loop, which spares the RAM a
// read in every turn.
#include "corev.inc"

#define SUMS_0 s0, s1, s2, s3
#define SUMS_1 s4, s5, s6, s7
#define SUMS_2 s8, s9, s10, s11
#define SUMS_3 t3, t4, t5, t6

.set FRAME_BYTES, 64

.macro saved_registers op
  .set at, 0
  .irp register, ra, SUMS_0, SUMS_1, SUMS_2
    \op \register, at(sp)
    .set at, at + 4
  .endr
.endm

.macro begin name
  .section .text.\name, "ax"
  .balign 4
  .option push
  .option norvc
  .globl \name
  .type \name, @function
\name:
  addi sp, sp, -FRAME_BYTES
  saved_registers sw
.endm

.macro end name
  saved_registers lw
  addi sp, sp, FRAME_BYTES
  ret
  .option pop
  .size \name, . - \name
.endm

// ------------------------------------------------------------------------------------------------
// simd_dot_tile: 8 loads and 16 dot products for 32 multiply-accumulates, or 0.75 cycles each.

#define X a2
#define X_PITCH a3
#define X_BACK a0
#define Y a4
#define Y_PITCH a5
#define Y_BACK a1
.set OUT_SLOT, 52
.set OUT_PITCH_SLOT, 56
.set DEPTH_SLOT, 60

.macro tile_row_sums op, sum0, sum1, sum2, sum3
  \op \sum0, 0(a0)
  \op \sum1, 2(a0)
  \op \sum2, 4(a0)
  \op \sum3, 6(a0)
.endm

.macro tile_sums op
  tile_row_sums \op, SUMS_0
  add a0, a0, a1
  tile_row_sums \op, SUMS_1
  add a0, a0, a1
  tile_row_sums \op, SUMS_2
  add a0, a0, a1
  tile_row_sums \op, SUMS_3
.endm

// From the fourth row to the next word of the first.
.macro step_back back, pitch
  li \back, 4
  .rept 3
    sub \back, \back, \pitch
  .endr
.endm

.macro dot_row x, sum0, sum1, sum2, sum3
  cv.sdotup.h \sum0, \x, t0
  cv.sdotup.h \sum1, \x, t1
  cv.sdotup.h \sum2, \x, t2
  cv.sdotup.h \sum3, \x, a7
.endm

// Two terms with cv.lw, or one with cv.lhu. The loads of x come in pairs: see blocks_of_a.h.
.macro dot_terms load
  \load t0, Y, Y_PITCH
  \load t1, Y, Y_PITCH
  \load t2, Y, Y_PITCH
  \load a7, Y, Y_BACK
  \load ra, X, X_PITCH
  \load a6, X, X_PITCH
  dot_row ra, SUMS_0
  dot_row a6, SUMS_1
  \load ra, X, X_PITCH
  \load a6, X, X_BACK
  dot_row ra, SUMS_2
  dot_row a6, SUMS_3
.endm

begin simd_dot_tile
  sw a0, OUT_SLOT(sp)
  sw a1, OUT_PITCH_SLOT(sp)
  sw a6, DEPTH_SLOT(sp)
  srli a6, a6, 1
  tile_sums lhu
  step_back X_BACK, X_PITCH
  step_back Y_BACK, Y_PITCH
  .balign 8
  beqz a6, 1f
  cv.setup a6, 24
  dot_terms cv.lw
  lw a6, DEPTH_SLOT(sp)
  andi a6, a6, 1
  beqz a6, 2f
1:
  dot_terms cv.lhu
2:
  lw a0, OUT_SLOT(sp)
  lw a1, OUT_PITCH_SLOT(sp)
  tile_sums sh
end simd_dot_tile

// ------------------------------------------------------------------------------------------------
// simd_scaled_rows: a word of y holds two columns, and a dot product needs two rows of one. So a
// tile is two columns of all eight rows, which regroups each 2 x 2 of y only once: 10 loads, 2 packs
// and 16 dot products for 32 multiply-accumulates, or 0.875 cycles each.

#undef X
#undef X_PITCH
#undef X_BACK
#undef Y
#define OUT a0
#define X a1
#define X_PITCH a2
#define X_BACK a6
#define Y a3
#define PITCH a4  // of y and of out
#define PAIRS a5
#define OUT_END a7
#define LEFT_COLUMN t0
#define RIGHT_COLUMN t1
.set X_SLOT, 52
.set Y_SLOT, 56

// Two rows of the tile. Only the low half of a sum matters, so a left sum starts as the whole word.
.macro load_sums left0, right0, left1, right1
  cv.lw \left0, t0, PITCH
  cv.lw \left1, t0, PITCH
  srli \right0, \left0, 16
  srli \right1, \left1, 16
.endm

.macro store_sums left0, right0, left1, right1
  cv.pack \left0, \right0, \left0
  cv.pack \left1, \right1, \left1
  cv.sw \left0, t0, PITCH
  cv.sw \left1, t0, PITCH
.endm

.macro all_sums action
  mv t0, OUT
  \action SUMS_0
  \action SUMS_1
  \action SUMS_2
  \action SUMS_3
.endm

.macro scale_two_rows step, left0, right0, left1, right1
  cv.lw t2, X, X_PITCH
  cv.lw ra, X, \step
  cv.sdotup.h \left0, t2, LEFT_COLUMN
  cv.sdotup.h \right0, t2, RIGHT_COLUMN
  cv.sdotup.h \left1, ra, LEFT_COLUMN
  cv.sdotup.h \right1, ra, RIGHT_COLUMN
.endm

begin simd_scaled_rows
  slli PITCH, PITCH, 1
  srli PAIRS, PAIRS, 1
  add OUT_END, OUT, PITCH
  slli t0, X_PITCH, 3
  sub X_BACK, X_PITCH, t0
  addi X_BACK, X_BACK, 4
  .balign 8
  sw X, X_SLOT(sp)
1:
  sw Y, Y_SLOT(sp)
  all_sums load_sums
  cv.setup PAIRS, 28
  cv.lw t2, Y, PITCH
  cv.lw RIGHT_COLUMN, Y, PITCH
  cv.lw ra, X, X_PITCH
  cv.pack LEFT_COLUMN, RIGHT_COLUMN, t2
  cv.pack.h RIGHT_COLUMN, RIGHT_COLUMN, t2
  cv.lw t2, X, X_PITCH
  cv.sdotup.h s0, ra, LEFT_COLUMN
  cv.sdotup.h s1, ra, RIGHT_COLUMN
  cv.sdotup.h s2, t2, LEFT_COLUMN
  cv.sdotup.h s3, t2, RIGHT_COLUMN
  scale_two_rows X_PITCH, SUMS_1
  scale_two_rows X_PITCH, SUMS_2
  scale_two_rows X_BACK, SUMS_3
  lw X, X_SLOT(sp)
  lw Y, Y_SLOT(sp)
  all_sums store_sums
  addi OUT, OUT, 4
  addi Y, Y, 4
  bne OUT, OUT_END, 1b
end simd_scaled_rows
