// The product on the thesis's hardware. A panel of S stays in the C-SRAM while every row of A goes
// by. Each entry of A is broadcast to a line and scales a row of the panel, so no lanes are summed.
// The CPU is the limit: a multiply-accumulate costs it an add and a store.
#include "blocks.h"
#include "csram.h"
#include "lwe.h"

// The panel's rows, and the lines in each. Both spread a cost: of copying B, and of broadcasting A.
#define LINES LESSER(CSRAM_LINES, 16384)
#define DEPTH (LINES >= 8192 ? 256 : 64)
#define WIDTH ((LINES - DEPTH) / (DEPTH + 1))

CSRAM_DATA static struct {
  csram_line_t panel[DEPTH][WIDTH], factors[DEPTH], sums[WIDTH];
} held;

// register += `count` products of lines, at most DEPTH, each a row of the panel and a factor
// further on. It jumps into an unrolled run of stores and adds, so that any count is free of loop
// overhead.
static inline void accumulate(uint32_t operands, size_t count) {
  uintptr_t entry;
  __asm__ volatile(
      "lla %[entry], 1f\n"
      "sub %[entry], %[entry], %[bytes]\n"
      "jr %[entry]\n"
      ".balign 4\n"
      ".option push\n"
      ".option norvc\n"
      ".rept %[most]\n"
      "sw %[operands], 0(%[ffmac])\n"
      "add %[operands], %[operands], %[step]\n"
      ".endr\n"
      ".option pop\n"
      "1:"
      : [entry] "=&r"(entry), [operands] "+&r"(operands)
      : [bytes] "r"(8 * count), [ffmac] "r"(CM_FFMAC16_RMM), [step] "r"(CSRAM_SOURCES(WIDTH, 1)),
        [most] "i"(DEPTH)
      : "memory");
}

static void broadcast(const uint16_t *a, size_t depth) {
  uint32_t line = CSRAM_LINE_INDEX(held.factors);
  for (; depth >= 16; depth -= 16, a += 16, line += 16) {
#pragma GCC unroll 8
    for (int j = 0; j < 16; j += 2) {
      const uint32_t first = a[j], second = a[j + 1];
      _cm_bcast16_m_raw(line + j, first);
      _cm_bcast16_m_raw(line + j + 1, second);
    }
  }
  while (depth--) _cm_bcast16_m_raw(line++, *a++);
}

// b (1 x columns) += a (1 x depth) times the panel.
static void add_row(uint16_t *b, const uint16_t *a, size_t depth, size_t columns) {
  lwe_copy_block(held.sums, 0, b, 0, 1, columns);
  broadcast(a, depth);
  const uint32_t sums = CSRAM_LINE_INDEX(held.sums);
  const uint32_t operands =
      CSRAM_SOURCES(CSRAM_LINE_INDEX(held.panel), CSRAM_LINE_INDEX(held.factors));
  for (uint32_t k = 0; k < CSRAM_LINES_FOR(2 * columns); k++) {
    _cm_copy_rm_raw(sums + k);
    accumulate(operands + k + CSRAM_SOURCES(WIDTH, 1), depth - 1);
    _cm_ffmac16_mmm_raw(sums + k, operands + k);
  }
  lwe_copy_block(b, 0, held.sums, 0, 1, columns);
}

void lwe_mul_add(uint16_t *b, const uint16_t *a, const uint16_t *s, size_t m, size_t n, size_t l) {
  const size_t panel_columns = WIDTH * CSRAM_LANES16;
  for (size_t k = 0; k < l; k += panel_columns) {
    for (size_t j = 0; j < n; j += DEPTH) {
      const size_t columns = LESSER(l - k, panel_columns), depth = LESSER(n - j, DEPTH);
      lwe_copy_block(held.panel, panel_columns, &s[j * l + k], l, depth, columns);
      for (size_t i = 0; i < m; i++) add_row(&b[i * l + k], &a[i * n + j], depth, columns);
    }
  }
  _cm_sync();
}
