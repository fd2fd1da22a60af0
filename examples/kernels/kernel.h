// What the eight kernels share: their element, their row and their inputs.
#ifndef KERNEL_H
#define KERNEL_H

#include "csram.h"

#if CSRAM_HAS_ALU
#include "csram_dma.h"
#endif

#ifndef BITS
#define BITS 8
#endif
#if BITS != 8 && BITS != 16 && BITS != 32
#error "BITS is 8, 16 or 32"
#endif

// A name with the element's width in it: at 8 bits, SIZED(_cm_add, _mmm) is _cm_add8_mmm.
#define SIZED(before, after) SIZED_(before, BITS, after)
#define SIZED_(before, bits, after) JOINED(before, bits, after)
#define JOINED(before, bits, after) before##bits##after

typedef SIZED(int, _t) element_t;

// A row has W elements, which take 1 KiB at any width.
enum { W = 8192 / BITS, ROW_BYTES = 1024 };
enum { ROW_LINES = ROW_BYTES / CSRAM_LINE_BYTES, LANES = CSRAM_LINE_BITS / BITS };

#define WORD_ALIGNED __attribute__((aligned(4)))

// The compiler makes the inputs, so that `--load` can replace them. Each RANDOM is a new element.
#define RANDOM SCRAMBLED((__COUNTER__ + 1) * 0x9E3779B9u)
#define SCRAMBLED(x) (element_t)((x ^ x >> 15) * 0x85EBCA6Bu >> (32 - BITS))
#define RANDOM_8 RANDOM, RANDOM, RANDOM, RANDOM, RANDOM, RANDOM, RANDOM, RANDOM
#define RANDOM_32 RANDOM_8, RANDOM_8, RANDOM_8, RANDOM_8
#define RANDOM_128 RANDOM_32, RANDOM_32, RANDOM_32, RANDOM_32
#define RANDOM_ROW_32 RANDOM_128, RANDOM_128
#define RANDOM_ROW_16 RANDOM_ROW_32, RANDOM_ROW_32
#define RANDOM_ROW_8 RANDOM_ROW_16, RANDOM_ROW_16
// clang-format off
#define RANDOM_2W SIZED(RANDOM_ROW_, ), SIZED(RANDOM_ROW_, )
#define RANDOM_10W RANDOM_2W, RANDOM_2W, RANDOM_2W, RANDOM_2W, RANDOM_2W
#define RANDOM_16W RANDOM_10W, RANDOM_2W, RANDOM_2W, RANDOM_2W
#define RANDOM_2_ROWS {SIZED(RANDOM_ROW_, )}, {SIZED(RANDOM_ROW_, )}
#define RANDOM_8_ROWS RANDOM_2_ROWS, RANDOM_2_ROWS, RANDOM_2_ROWS, RANDOM_2_ROWS
// clang-format on

// A measured function is compiled alone, so that none of its work can move out of its region.
#define MEASURED static __attribute__((noipa))

#endif
