// c = a * b in Z_Q[x] / (x^N + 1), by number-theoretic transforms in the memory. The coefficients
// of a and b are below Q. A schoolbook product on the CPU checks the result, and is not a rival.
//
//   csram run examples/negacyclic.c --hw lattice --sim fast
//
// For another ring, add --cflags '-DQ=7681 -DN=256'. For your own factors, --load a and b.
#include <stdbool.h>

#include "csram.h"
#include "csram_dma.h"

#ifndef Q
#define Q 12289
#endif
#ifndef N
#define N 512
#endif

enum { LAYERS = __builtin_ctz(N), LINES = N / CSRAM_LANES16, HALF = LINES / 2, R = 65536 % Q };
_Static_assert(N == 1 << LAYERS && HALF > 0, "N must be a power of two, and fill two lines");
_Static_assert(Q < 65536 && Q % (2 * N) == 1, "Q must be a prime of 16 bits that is 1 modulo 2N");

uint16_t a[N], b[N], c[N];

// The sources and the destination of a butterfly's instructions are in three different banks.
CSRAM_BANK(0) static csram_line_t f[LINES], g[LINES];
CSRAM_BANK(1) static uint16_t twiddles[LAYERS][N / 2], inverse_twiddles[LAYERS][N / 2];
CSRAM_BANK(1) static csram_line_t sums[HALF];
CSRAM_BANK(2) static csram_line_t twisted[HALF], scale;
CSRAM_BANK(3) static csram_line_t differences[HALF];

static uint32_t power(uint32_t base, uint32_t exponent) {
  uint32_t result = 1;
  for (; exponent; exponent /= 2, base = base * base % Q)
    if (exponent % 2) result = result * base % Q;
  return result;
}

// mulredc16 divides by R, so each constant is multiplied by R first. Fails if Q has no 2N-th root.
static bool make_tables(void) {
  uint32_t root = 0;
  for (uint32_t x = 2; power(root, N) != Q - 1; x++) {
    if (x == Q) return false;
    root = power(x, (Q - 1) / (2 * N));
  }
  for (int layer = 0; layer < LAYERS; layer++) {
    for (int block = 0; block < 1 << layer; block++) {
      uint32_t exponent = 0;  // the bits of 2^layer + block, in reverse
      for (int bit = 0; bit < LAYERS; bit++)
        exponent = 2 * exponent + (((1 << layer) + block) >> bit & 1);
      const uint16_t forward = power(root, exponent) * R % Q;
      const uint16_t backward = power(root, 2 * N - exponent) * R % Q;
      for (int i = block; i < N / 2; i += 1 << layer)
        twiddles[layer][i] = forward, inverse_twiddles[layer][i] = backward;
    }
  }
  // 1 / N, with one R for the product by it and one for the product of the transforms
  _cm_bcast16_m(&scale, power(N, Q - 2) * R % Q * R % Q);
  return true;
}

// Repeats the next instruction, with these strides in lines.
CSRAM_INLINE void for_lines(int count, int dest, int source1, int source2) {
  csram_loop(0, count, dest, source1, source2);
  csram_repeat(1);
}

// Every layer pairs coefficient i with i + N / 2, and zips the results into places 2i and 2i + 1.
// So a pair never shares a line, whatever its width.
static void transform(csram_line_t *p) {
  for (int layer = 0; layer < LAYERS; layer++) {
    for_lines(HALF, 1, 1, 1), _cm_mulredc16_mmm(twisted, p + HALF, twiddles[layer]);
    for_lines(HALF, 1, 1, 1), _cm_addmod16_mmm(sums, p, twisted);
    for_lines(HALF, 1, 1, 1), _cm_submod16_mmm(differences, p, twisted);
    for_lines(HALF, 2, 1, 1), _cm_ziplo16_mmm(p, sums, differences);
    for_lines(HALF, 2, 1, 1), _cm_ziphi16_mmm(p + 1, sums, differences);
  }
}

// Undoes each layer, and leaves a factor of 2 for each, which `scale` removes.
static void transform_back(csram_line_t *p) {
  for (int layer = LAYERS - 1; layer >= 0; layer--) {
    for_lines(HALF, 1, 2, 2), _cm_unziplo16_mmm(sums, p, p + 1);
    for_lines(HALF, 1, 2, 2), _cm_unziphi16_mmm(differences, p, p + 1);
    for_lines(HALF, 1, 1, 1), _cm_addmod16_mmm(p, sums, differences);
    for_lines(HALF, 1, 1, 1), _cm_submod16_mmm(twisted, sums, differences);
    for_lines(HALF, 1, 1, 1), _cm_mulredc16_mmm(p + HALF, twisted, inverse_twiddles[layer]);
  }
}

static void multiply(void) {
  _cm_param(CSRAM_PARAM_MODULUS16, Q);
  csram_dma_in(f, a, sizeof a);
  csram_dma_in(g, b, sizeof b);
  transform(f);
  transform(g);
  for_lines(LINES, 1, 1, 1), _cm_mulredc16_mmm(f, f, g);
  transform_back(f);
  for_lines(LINES, 1, 1, 0), _cm_mulredc16_mmm(f, f, &scale);
  csram_dma_out(c, f, sizeof c);
  csram_dma_wait();
}

static bool is_right(void) {
  for (int k = 0; k < N; k++) {
    uint64_t sum = 0;
    for (int i = 0; i <= k; i++) sum += (uint32_t)a[i] * b[k - i];
    for (int i = k + 1; i < N; i++) sum += (uint32_t)a[i] * (Q - b[N + k - i]);  // x^N = -1
    if (c[k] != sum % Q) return false;
  }
  return true;
}

int main(void) {
  bool loaded = false;
  for (int i = 0; i < N; i++) loaded |= a[i] || b[i];
  for (uint32_t i = 0; i < N && !loaded; i++)
    a[i] = (i + 1) * 2654435761u % Q, b[i] = (i + 1) * 2246822519u % Q;

  csram_region_begin("tables");
  if (!make_tables()) return 2;
  csram_region_end();

  csram_region_begin("product");
  multiply();
  csram_region_end();

  return !is_right();
}
