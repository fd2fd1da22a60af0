// c = a b on the tile, for matrices of signed bytes and 32-bit results. All three are in the array,
// packed and row-major, and the measured region includes all the rearranging.
//
//   csram run examples/int8_matmul.c --hw tile
#include <stdio.h>

#include "csram.h"

#ifndef M
#define M 16
#endif
#ifndef K
#define K 256
#endif
#ifndef N
#define N 64
#endif

// The tile holds SIDE x WIDTH results, and a line of `a` is SIDE pairs of bytes.
enum { SIDE = 8, WIDTH = 4, A_ROW = K / 16, C_ROW = N / WIDTH, PAIRS = K / 2 };
_Static_assert(CSRAM_LINE_BITS == 128, "this example is for lines of 128 bits");
_Static_assert(M % SIDE == 0 && K % 16 == 0 && N % WIDTH == 0, "M, K, N: multiples of 8, 16, 4");

// No command below has two operands in one bank.
CSRAM_BANK(0) int8_t a[M][K];
CSRAM_BANK(1) int8_t b[K][N];
CSRAM_BANK(0) int32_t c[M][N];

// The columns of SIDE rows of `a`, a line each, in the low bytes of its 16-bit lanes. The
// transposer first gives SIDE lines of no use, which land before the even columns.
CSRAM_BANK(2) static csram_line_t transposed[SIDE + PAIRS];
CSRAM_BANK(3) static csram_line_t odd_columns[PAIRS];
static csram_line_t *const even_columns = transposed + SIDE;

static void make_columns(const int8_t *rows) {
  // csram_loop(level, count, then the strides of the destination, source 1 and source 2)
  csram_loop(0, SIDE, 1, A_ROW, 0);
  csram_loop(1, A_ROW, SIDE, 1, 0);
  csram_repeat(2);
  _cm_transpose16_mm(transposed, rows);
  csram_repeat(1);
  _cm_transpose16_mr(transposed + PAIRS);  // pushes the last square out
  csram_loop(0, PAIRS, 1, 1, 0);
  csram_repeat(1);
  _cm_srli16_mm(odd_columns, even_columns, 8);
}

// Each column of `a` meets WIDTH bytes of the same row of `b`. Their stride counts 32-bit lanes.
static void multiply_strip(int32_t *out, int column) {
  csram_loop(0, PAIRS, 0, 1, 2 * N / WIDTH);
  csram_repeat(1);
  _cm_louter32_mm(even_columns, &b[0][column]);
  csram_repeat(1);
  _cm_louter32_mm(odd_columns, &b[1][column]);
  csram_loop(0, SIDE, C_ROW, 0, 0);
  csram_repeat(1);
  _cm_tile_shift_mr(out + column);  // the register's zeros take the results' place
}

static void multiply(void) {
  _cm_clear_state();
  _cm_bcast8_r(0);
  for (int row = 0; row < M; row += SIDE) {
    make_columns(a[row]);
    for (int column = 0; column < N; column += WIDTH) multiply_strip(c[row], column);
  }
}

// What follows gives the inputs, checks the result and prints the rate.

static void fill_unless_loaded(int8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (bytes[i]) return;
  }
  static uint32_t state = 1;
  for (size_t i = 0; i < count; i++) bytes[i] = (int8_t)((state = state * 1664525 + 1) >> 24);
}

static int wrong_entries(void) {
  int wrong = 0;
  for (int i = 0; i < M; i++) {
    for (int j = 0; j < N; j++) {
      int32_t sum = 0;
#pragma GCC unroll 16
      for (int k = 0; k < K; k++) sum += a[i][k] * b[k][j];
      wrong += sum != c[i][j];
    }
  }
  return wrong;
}

#define COUNTER(name)                                           \
  ({                                                            \
    uint32_t count;                                             \
    __asm__ volatile("csrr %0, " name : "=r"(count)::"memory"); \
    count;                                                      \
  })

int main(void) {
  fill_unless_loaded((int8_t *)a, sizeof a);
  fill_unless_loaded((int8_t *)b, sizeof b);

  csram_region_begin("csram");
  const uint32_t first_cycle = COUNTER("mcycle");
  multiply();
  _cm_sync();
  const uint32_t last_cycle = COUNTER("mcycle"), cycles = last_cycle - first_cycle;
  csram_region_end();

  if (last_cycle > COUNTER("minstret")) {  // Spike counts instructions in place of cycles
    const unsigned tenths = 10ull * M * K * N / cycles;
    printf("%u.%u multiply-accumulates a cycle\n", tenths / 10, tenths % 10);
  }
  const int wrong = wrong_entries();
  if (wrong) printf("%d entries differ from the CPU's\n", wrong);
  return wrong != 0;
}
