// The CORE-V instructions that the firmware uses, which GNU as does not know by name.

// Loads and stores that then add the register `step` to their pointer.
.macro cv.lw rd, pointer, step
  .insn r 0x2B, 3, 0x02, \rd, \pointer, \step
.endm
.macro cv.lhu rd, pointer, step
  .insn r 0x2B, 3, 0x09, \rd, \pointer, \step
.endm
.macro cv.sw value, pointer, step
  .insn r 0x2B, 3, 0x12, \step, \pointer, \value
.endm

// sum += the product of the low halves + the product of the high halves
.macro cv.sdotup.h sum, a, b
  .insn r 0x7B, 0, 0x4C, \sum, \a, \b
.endm

// Two low halves side by side, and two high halves.
.macro cv.pack rd, high, low
  .insn r 0x7B, 0, 0x78, \rd, \high, \low
.endm
.macro cv.pack.h rd, high, low
  .insn r 0x7B, 0, 0x79, \rd, \high, \low
.endm

.macro cv.ror rd, rs, amount
  .insn r 0x2B, 3, 0x20, \rd, \rs, \amount
.endm

// Runs the next `length` instructions `count` times, at least once, with no cycle between turns.
// They are three or more, word-aligned, uncompressed, and none is a jump.
.macro cv.setup count, length
  .insn i 0x2B, 4, x14, \count, \length + 1
.endm
