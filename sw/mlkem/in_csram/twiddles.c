// Makes the NTT's factors from 128 numbers for each direction. The DMA moves only two numbers a
// cycle, so it is quicker to square one layer's factors into the next's than to fetch them.
#include "twiddles.h"

#include "../poly.h"
#include "commands.h"
#include "csram_dma.h"
#include "modular.h"

#define SQUARES_OF(x)                                                                     \
  x##_2 = x * x % Q, x##_4 = x##_2 * x##_2 % Q, x##_8 = x##_4 * x##_4 % Q,                \
  x##_16 = x##_8 * x##_8 % Q, x##_32 = x##_16 * x##_16 % Q, x##_64 = x##_32 * x##_32 % Q, \
  x##_128 = x##_64 * x##_64 % Q
enum { ZETA = 17, SQUARES_OF(ZETA), UNZETA = 1175, SQUARES_OF(UNZETA) };
_Static_assert(ZETA *UNZETA % Q == 1, "not the inverse of zeta");

// Entry i is x times the factors that the set bits of i select: `a` for bit 0, and so on.
#define POWERS2(x, a) (x), (x) * (a) % Q
#define POWERS4(x, a, b) POWERS2(x, a), POWERS2((x) * (b) % Q, a)
#define POWERS8(x, a, b, c) POWERS4(x, a, b), POWERS4((x) * (c) % Q, a, b)
#define POWERS16(x, a, b, c, d) POWERS8(x, a, b, c), POWERS8((x) * (d) % Q, a, b, c)
#define POWERS32(x, a, b, c, d, e) POWERS16(x, a, b, c, d), POWERS16((x) * (e) % Q, a, b, c, d)
#define POWERS64(x, a, b, c, d, e, f) \
  POWERS32(x, a, b, c, d, e), POWERS32((x) * (f) % Q, a, b, c, d, e)
#define POWERS128(x, a, b, c, d, e, f, g) \
  POWERS64(x, a, b, c, d, e, f), POWERS64((x) * (g) % Q, a, b, c, d, e, f)

// zeta^(2 BitRev7(i) + 1), and zeta^-i.
static const uint16_t kGammas[] __attribute__((aligned(4))) = {
    POWERS128(TIMES(ZETA), ZETA_128, ZETA_64, ZETA_32, ZETA_16, ZETA_8, ZETA_4, ZETA_2)};
static const uint16_t kInversePowers[] __attribute__((aligned(4))) = {
    POWERS128(TIMES(1), UNZETA, UNZETA_2, UNZETA_4, UNZETA_8, UNZETA_16, UNZETA_32, UNZETA_64)};

#define INVERSE_POWERS factors(1, 1)

static void square(loops_t *loops, uint32_t count, uint32_t dest, walk_t source) {
  run(loops, CM_MULREDC16_MMM, lines(count), from(dest), source, source);
}

// A block splits into two blocks in the layer below it. Its factor is the square of the first
// one's.
static void make_forward_factors(loops_t *loops) {
  const walk_t gammas = from(GAMMAS);
  run(loops, CM_UNZIPLO16_MMM, lines(HALF_LINES), from(forward_factors(1)), gammas, gammas);
#pragma GCC unroll 7
  for (unsigned layer = 2; layer <= 7; layer++) {
    const uint32_t below = forward_factors(layer - 1), dest = forward_factors(layer);
    if (layer <= LANE_BITS) {
      run(loops, CM_UNZIPLO16_MMM, lines(HALF_LINES), from(factors(0, 0)), from(below),
          from(below));
      square(loops, HALF_LINES, dest, from(factors(0, 0)));
    } else {
      square(loops, 128 >> layer, dest, every(2, below));
    }
  }
}

// Each layer's factors are the squares of the first half of those above.
static void make_inverse_factors(loops_t *loops) {
  const walk_t powers = from(INVERSE_POWERS);
  run(loops, CM_ZIPLO16_MMM, lines(HALF_LINES), every(2, TWIST), powers, powers);
  run(loops, CM_ZIPHI16_MMM, lines(HALF_LINES), every(2, TWIST + 1), powers, powers);
#pragma GCC unroll 7
  for (unsigned layer = 7; layer >= 2; layer--) {
    const uint32_t above = layer == 7 ? TWIST : inverse_factors(layer + 1);
    if (layer >= LANE_BITS) {
      square(loops, 1 << (layer - LANE_BITS), inverse_factors(layer), from(above));
    } else {
      _cm_ziplo16_rmm_raw(CSRAM_SOURCES(above, above));
      _cm_mulredc16_mrr_raw(inverse_factors(layer));
    }
  }
}

static void fetch(uint32_t line, const uint16_t *table) {
  csram_dma_in((csram_line_t *)CSRAM_BASE_ADDR + line, table, sizeof kGammas);
}

void mlkem_prepare_ntt(bool inverse_too) {
  csram_phase("ntt");
  loops_t loops = UNKNOWN_LOOPS;
  fetch(GAMMAS, kGammas);
  if (inverse_too) fetch(INVERSE_POWERS, kInversePowers);
  make_forward_factors(&loops);
  if (inverse_too) make_inverse_factors(&loops);
}
