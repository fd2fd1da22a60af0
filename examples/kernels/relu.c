// ReLU: each negative element becomes zero.
//
//   csram run examples/kernels/relu.c --hw vector --define BITS=8
#include "cpu/elementwise.h"
#include "kernel.h"

enum { N = 16 * W };

WORD_ALIGNED element_t a[N] = {RANDOM_16W};
WORD_ALIGNED element_t out_plain[N], out_cpu[N], out_csram[N], out_csram_copies[N];

MEASURED void plain(void) {
  for (int i = 0; i < N; i++) out_plain[i] = a[i] < 0 ? 0 : a[i];
}

MEASURED void cpu(void) { map_words(relu_word, out_cpu, a, NULL, N); }

#if CSRAM_HAS_ALU
#include "stream.h"

static void relu_lines(element_t *z, const element_t *x, element_t *y, int lines) {
  (void)y;
  _cm_bcast8_r(0);
  csram_loop(0, lines, 1, 1, 0);  // level, count, then the strides of z, x and the register
  csram_repeat(1);
  SIZED(_cm_max, _mmr)(z, x);
}

// With each operand in a bank of its own, the ALU takes a line a cycle.
CSRAM_BANK(0) static element_t x[N];
CSRAM_BANK(2) static element_t z[N];

static void place_operands(void) { csram_dma_in(x, a, sizeof a); }

static void fetch_result(void) { csram_dma_out(out_csram, z, sizeof z); }

MEASURED void csram(void) { relu_lines(z, x, NULL, N / W * ROW_LINES); }

MEASURED void csram_copies(void) { stream(relu_lines, out_csram_copies, a, NULL, N); }
#endif

#include "main.h"
