// The Keccak-f[1600] permutation for RV32I.
//
// Lanes are bit-interleaved (see keccak_f1600.h), so a 64-bit rotation is two 32-bit ones and chi
// can take half a plane at a time. That leaves registers for all of theta: each word is loaded once
// and stored once per round. Rounds go from the state to the stack and back.
//
// RV32I has no and-not. Holding some lanes complemented turns most of chi's into a plain `and` or
// `or`; the macros track which values are complemented and choose the instructions.
#include "csram_config.h"

// Bit x + 5y is set for each lane held complemented. This choice leaves 6 NOTs of chi's 25.
.set COMPLEMENTED, 0x424182

// Registers by number, so that the macros can index them. a0 is the state, a1 the round constant.
.set TEMP, 1     // ra
.set PLANE, 5    // x5 to x9: half of each of the five lanes that enter chi
.set EFFECT, 12  // x12 to x21: what theta adds to column x, at 2x + half
.set PARITY, 22  // x22 to x31: the parity of column x, at 2x + half

.set STATE_BYTES, 200
.set FRAME_BYTES, 256 + 16 * CSRAM_HAS_COREV

// Instructions whose register operands are expressions.
.macro numbered op, rd, rs1, prefix, last
  \op x\rd, x\rs1, \prefix\last
.endm
.macro numbered_access op, register, offset, base
  \op x\register, \offset(\base)
.endm
.macro alu op, rd, rs1, rs2
  .altmacro
  numbered \op, %(\rd), %(\rs1), x, %(\rs2)
  .noaltmacro
.endm
.macro alu_immediate op, rd, rs1, immediate
  .altmacro
  numbered \op, %(\rd), %(\rs1), +, %(\immediate)
  .noaltmacro
.endm
.macro access op, register, word, base
  .altmacro
  numbered_access \op, %(\register), %(4*(\word)), \base
  .noaltmacro
.endm
.macro invert rd, rs
  alu_immediate xori, \rd, \rs, -1
.endm

// `rotate` goes left, and uses TEMP.
#if CSRAM_HAS_COREV
#include "corev.inc"

// cv.ror takes its amount from a register. The two commonest amounts borrow gp and tp, so the
// linker must not address anything through gp here.
.option norelax
#define BORROWED gp, tp,

.macro prepare_rotations
  li gp, 32 - 1
  li tp, 32 - 22
.endm

.macro rotate rd, rs, amount
  .if \amount == 1
    alu cv.ror, \rd, \rs, 3
  .elseif \amount == 22
    alu cv.ror, \rd, \rs, 4
  .else
    alu_immediate addi, TEMP, 0, 32-(\amount)
    alu cv.ror, \rd, \rs, TEMP
  .endif
.endm
#else
#define BORROWED

.macro prepare_rotations
.endm

.macro rotate rd, rs, amount
  alu_immediate srli, TEMP, \rs, 32-(\amount)
  alu_immediate slli, \rd, \rs, \amount
  alu or, \rd, \rd, TEMP
.endm
#endif

// Sets `flag` to whether the parity of column x is complemented.
.macro parity_flag flag, x
  .set column, COMPLEMENTED >> ((\x) % 5)
  .set \flag, (column ^ (column >> 5) ^ (column >> 10) ^ (column >> 15) ^ (column >> 20)) & 1
.endm

.macro theta_effects
  .irp x, 0, 1, 2, 3, 4
    .set left, PARITY + 2 * ((\x + 4) % 5)
    .set right, PARITY + 2 * ((\x + 1) % 5)
    rotate EFFECT+2*\x, right+1, 1
    alu xor, EFFECT+2*\x, EFFECT+2*\x, left
    alu xor, EFFECT+2*\x+1, left+1, right
  .endr
.endm

// Pi brings lane (x + 3y, x) to (x, y). An odd rotation also swaps a lane's halves.
.macro locate_source x, y, half, rho
  .set source_x, (\x + 3 * \y) % 5
  .set source_lane, source_x + 5 * \x
  .set source_half, \half ^ (\rho & 1)
.endm

// Theta, rho and pi for half of plane y. Sets bit x of `flags` if PLANE + x ends up complemented.
.macro gather from, y, half, rhos:vararg
  .set x, 0
  .irp rho, \rhos
    locate_source x, \y, \half, \rho
    access lw, PLANE+x, 2*source_lane+source_half, \from
    .set x, x + 1
  .endr
  .set x, 0
  .set flags, 0
  .irp rho, \rhos
    locate_source x, \y, \half, \rho
    alu xor, PLANE+x, PLANE+x, EFFECT+2*source_x+source_half
    .set amount, (\rho + 1 - \half) / 2
    .if amount
      rotate PLANE+x, PLANE+x, amount
    .endif
    parity_flag left_flag, source_x+4
    parity_flag right_flag, source_x+1
    .set flags, flags | ((((COMPLEMENTED >> source_lane) & 1) ^ left_flag ^ right_flag) << x)
    .set x, x + 1
  .endr
.endm

.macro and_or is_or, rd, rs1, rs2
  .if \is_or
    alu or, \rd, \rs1, \rs2
  .else
    alu and, \rd, \rs1, \rs2
  .endif
.endm

// rd = lane x ^ (~lane x+1 & lane x+2), complemented if lane (x, y) is held so.
//
//   x+1 held       x+2 held       instruction   gives the product
//   complemented   as it is       and           as it is
//   as it is       complemented   or            complemented
.macro chi rd, x, y
  .set first, (\x + 1) % 5
  .set second, (\x + 2) % 5
  .set wanted, ((COMPLEMENTED >> (\x + 5 * \y)) ^ (flags >> \x)) & 1
  .set first_fits, ((flags >> first) & 1) ^ wanted
  .set second_fits, ((flags >> second) & 1) ^ wanted ^ 1
  .if first_fits & second_fits
    and_or wanted, \rd, PLANE+first, PLANE+second
  .elseif first_fits
    invert \rd, PLANE+second
    and_or wanted, \rd, \rd, PLANE+first
  .elseif second_fits
    invert \rd, PLANE+first
    and_or wanted, \rd, \rd, PLANE+second
  .else
    and_or wanted^1, \rd, PLANE+first, PLANE+second
    invert \rd, \rd
  .endif
  alu xor, \rd, \rd, PLANE+\x
.endm

// Computes and stores plane y, and folds it into the next round's parities.
.macro plane from, to, round, y, rhos:vararg
  .irp half, 0, 1
    gather \from, \y, \half, \rhos
    .irp x, 0, 1, 2, 3, 4
      .set parity, PARITY + 2 * \x + \half
      .set word, 2 * (\x + 5 * \y) + \half
      .if \y
        chi TEMP, \x, \y
        access sw, TEMP, word, \to
        alu xor, parity, parity, TEMP
      .elseif \x
        chi parity, \x, \y
        access sw, parity, word, \to
      .else
        access lw, TEMP, 2*\round+\half, a1
        chi parity, \x, \y
        alu xor, parity, parity, TEMP  // iota
        access sw, parity, word, \to
      .endif
    .endr
  .endr
.endm

.macro one_round from, to, round
  theta_effects
  //                        y  the rho offsets of the lanes that pi brings to this plane
  plane \from, \to, \round, 0,  0, 44, 43, 21, 14
  plane \from, \to, \round, 1, 28, 20,  3, 45, 61
  plane \from, \to, \round, 2,  1,  6, 25,  8, 18
  plane \from, \to, \round, 3, 27, 36, 10, 15, 56
  plane \from, \to, \round, 4, 62, 55, 39, 41,  2
.endm

// Complements the chosen lanes. On entry it loads the other lanes too, to form the first parities.
.macro toggle_lanes entering
  .set lane, 0
  .rept 25
    .set chosen, (COMPLEMENTED >> lane) & 1
    .set pair, PLANE
    .if lane < 5
      .set pair, PARITY + 2 * lane
    .endif
    .if chosen | \entering
      access lw, pair, 2*lane, a0
      access lw, pair+1, 2*lane+1, a0
    .endif
    .irp half, 0, 1
      .if chosen
        invert pair+\half, pair+\half
        access sw, pair+\half, 2*lane+\half, a0
      .endif
      .if \entering && lane >= 5
        .set parity, PARITY + 2 * (lane % 5) + \half
        alu xor, parity, parity, pair+\half
      .endif
    .endr
    .set lane, lane + 1
  .endr
.endm

.macro saved_registers op
  .set at, STATE_BYTES
  .irp register, BORROWED ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \op \register, at(sp)
    .set at, at + 4
  .endr
.endm

  .section .text.cslib_keccak_f1600, "ax"
  .globl cslib_keccak_f1600
  .type cslib_keccak_f1600, @function
cslib_keccak_f1600:
  addi sp, sp, -FRAME_BYTES
  saved_registers sw
  prepare_rotations
  toggle_lanes 1
  la a1, round_constants
  .balign 4  // a jump to a misaligned instruction costs a cycle
1:
  one_round a0, sp, 0
  one_round sp, a0, 1
  addi a1, a1, 16
  la t0, round_constants_end
  bne a1, t0, 1b
  toggle_lanes 0
  saved_registers lw
  addi sp, sp, FRAME_BYTES
  ret
  .size cslib_keccak_f1600, . - cslib_keccak_f1600

// Bit 2^j - 1 of each constant comes from the shift register x^8 + x^6 + x^5 + x^4 + 1 (FIPS 202).
// Of those positions only bit 0 is even; the others are bit 2^(j-1) - 1 of the odd half.
.macro next_constant_bit
  .set bit, lfsr & 1
  .set lfsr, (lfsr << 1) ^ ((lfsr >> 7) * 0x171)
.endm

  .section .rodata.keccak_round_constants, "a"
  .balign 4
round_constants:
  .set lfsr, 1
  .rept 24
    next_constant_bit
    .word bit
    .set odd, 0
    .irp position, 0, 1, 3, 7, 15, 31
      next_constant_bit
      .set odd, odd | (bit << \position)
    .endr
    .word odd
  .endr
round_constants_end:
