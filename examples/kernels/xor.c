// The exclusive or of two vectors.
//
//   csram run examples/kernels/xor.c --hw vector --define BITS=8
#include "cpu/elementwise.h"
#include "kernel.h"

enum { N = 10 * W };

WORD_ALIGNED element_t a[N] = {RANDOM_10W}, b[N] = {RANDOM_10W};
WORD_ALIGNED element_t out_plain[N], out_cpu[N], out_csram[N], out_csram_copies[N];

MEASURED void plain(void) {
  for (int i = 0; i < N; i++) out_plain[i] = a[i] ^ b[i];
}

MEASURED void cpu(void) { map_words(xor_word, out_cpu, a, b, N); }

#if CSRAM_HAS_ALU
#include "stream.h"

static void xor_lines(element_t *z, const element_t *x, element_t *y, int lines) {
  csram_loop(0, lines, 1, 1, 1);  // level, count, then the strides of z, x and y
  csram_repeat(1);
  _cm_xor_mmm(z, x, y);
}

// With each operand in a bank of its own, the ALU takes a line a cycle.
CSRAM_BANK(0) static element_t x[N];
CSRAM_BANK(1) static element_t y[N];
CSRAM_BANK(2) static element_t z[N];

static void place_operands(void) {
  csram_dma_in(x, a, sizeof a);
  csram_dma_in(y, b, sizeof b);
}

static void fetch_result(void) { csram_dma_out(out_csram, z, sizeof z); }

MEASURED void csram(void) { xor_lines(z, x, y, N / W * ROW_LINES); }

MEASURED void csram_copies(void) { stream(xor_lines, out_csram_copies, a, b, N); }
#endif

#include "main.h"
