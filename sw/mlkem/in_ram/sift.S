// mlkem_sift of symmetric.h: the rejection in SampleNTT (FIPS 203, Algorithm 7).
//
// A turn takes 16 numbers from six words. Its code is there once for each count of numbers that
// have been rejected so far, and a rejection branches to the next copy. So every store has a
// constant offset, and no pointer moves within a turn.
#include "params.h"

#define TO a0
#define FULL a1
#define FROM a2
#define END a3
#define NUMBER a4
#define BOUND a5
#define MASK t6

.set TURN, 16

// NUMBER = the 12 bits of `word` from `at` up, which may run on into `next`.
#ifdef MLKEM_COREV
.macro take word, next, at
  .if \at <= 20
    .insn i 0x5B, 0, NUMBER, \word, 1024 + 32 * 11 + \at  // cv.extractu
  .else
    srli NUMBER, \word, \at
    .insn i 0x5B, 0, NUMBER, \next, -2048 + 32 * (\at - 21) + 32 - \at  // cv.insert
  .endif
.endm
#else
.macro take word, next, at
  .if \at == 0
    and NUMBER, \word, MASK
  .else
    srli NUMBER, \word, \at
    .if \at > 20
      slli a6, \next, 32 - \at
      or NUMBER, NUMBER, a6
    .endif
    .if \at != 20
      and NUMBER, NUMBER, MASK
    .endif
  .endif
.endm
#endif

.macro take_from_six index, word, next, rest:vararg
  .if \index < 32
    take \word, \next, (\index)
  .else
    take_from_six (\index-32), \next, \rest
  .endif
.endm

// Number i, when `rejected` of those before it were not below q.
.macro step i, rejected, next_i, one_more
.Lstep_\i\()_\rejected:
  .if \i < TURN
    take_from_six (12*\i), t0, t1, t2, t3, t4, t5, zero
    bgeu NUMBER, BOUND, .Lstep_\next_i\()_\one_more
    sh NUMBER, 2 * (\i - \rejected)(TO)
  .else
    addi TO, TO, 2 * (TURN - \rejected)
    bgeu TO, FULL, 1f
    bne FROM, END, .Lturn
1:
    ret
  .endif
.endm

  .section .text.mlkem_sift, "ax"
  .balign 4
  .option norvc  // a branch to a misaligned instruction costs a cycle
  .globl mlkem_sift
  .type mlkem_sift, @function
mlkem_sift:
  li BOUND, MLKEM_Q
  li MASK, 0xFFF
.Lturn:
  .set at, 0
  .irp word, t0, t1, t2, t3, t4, t5
    lw \word, at(FROM)
    .set at, at + 4
  .endr
  addi FROM, FROM, at

  .altmacro
  .set rejected, 0
  .rept TURN + 1
    .set i, rejected
    .rept TURN + 1 - rejected
      step %i, %rejected, %(i + 1), %(rejected + 1)
      .set i, i + 1
    .endr
    .set rejected, rejected + 1
  .endr
  .size mlkem_sift, . - mlkem_sift
