// Both directions use one butterfly: (low, high) becomes (low + w high, low - w high).
//
// While the two of a pair are in different lines, the loops' strides find them. For the other
// layers, a zip or unzip of each two lines moves the index's next bit out of the lanes.
#include "ntt.h"

#include "twiddles.h"

// Half of the polynomials' lines: `inner` adjacent ones for each block, in each polynomial.
CSRAM_INLINE shape_t pairs_of(unsigned layer, unsigned count) {
  const uint32_t distance = layer > LANE_BITS ? 1 << (layer - LANE_BITS) : 1;
  return (shape_t){distance, HALF_LINES / distance, count};
}

// The low lines of whole polynomials, and the high ones.
CSRAM_INLINE walk_t lows(uint32_t first, shape_t pairs) {
  return (walk_t){first, 1, 2 * pairs.inner, POLY_LINES};
}

CSRAM_INLINE walk_t highs(uint32_t first, shape_t pairs) {
  return lows(first + pairs.inner, pairs);
}

CSRAM_INLINE void add_and_subtract(loops_t *loops, shape_t pairs, walk_t sum, walk_t difference,
                                   walk_t a, walk_t b) {
  run(loops, CM_ADDMOD16_MMM, pairs, sum, a, b);
  run(loops, CM_SUBMOD16_MMM, pairs, difference, a, b);
}

// From the whole polynomials at `source`, by way of the lines at `spare`.
CSRAM_INLINE void butterflies(loops_t *loops, shape_t pairs, walk_t sum, walk_t difference,
                              uint32_t source, walk_t factor, uint32_t spare) {
  run(loops, CM_MULREDC16_MMM, pairs, dense(spare, pairs), highs(source, pairs), factor);
  add_and_subtract(loops, pairs, sum, difference, lows(source, pairs), dense(spare, pairs));
}

void mlkem_transform(loops_t *loops, uint32_t f, unsigned count, unsigned from_area) {
  const uint32_t room[] = {f, work(1), work(2)};
  unsigned source = from_area;
#pragma GCC unroll 7
  for (unsigned layer = 7; layer >= 1; layer--) {
    const shape_t pairs = pairs_of(layer, count);
    const walk_t by_block = {forward_factors(layer), 0, 1, 0};
    if (layer > LANE_BITS) {
      const unsigned dest = forward_area(layer);
      butterflies(loops, pairs, lows(room[dest], pairs), highs(room[dest], pairs), room[source],
                  by_block, room[3 - source - dest]);
      source = dest;
    } else {
      const walk_t sum = dense(work(2), pairs);
      const walk_t difference = dense(SPARES_AREA3 ? LINE(AREA1->work[K]) : work(3), pairs);
      const walk_t odds = {f, 0, 1, POLY_LINES}, evens = {f + HALF_LINES, 0, 1, POLY_LINES};
      butterflies(loops, pairs, sum, difference, room[source], by_block, room[1 - source]);
      run(loops, CM_ZIPLO16_MMM, pairs, layer > 1 ? lows(f, pairs) : evens, sum, difference);
      run(loops, CM_ZIPHI16_MMM, pairs, layer > 1 ? highs(f, pairs) : odds, sum, difference);
      source = 0;
    }
  }
}

// A decimation in time, and then a twist. Its first layer's factors are all 1.
void mlkem_transform_back(loops_t *loops, unsigned count) {
  csram_phase("ntt");
  uint32_t source = work(2);
#pragma GCC unroll 7
  for (unsigned layer = 1; layer <= 7; layer++) {
    const shape_t pairs = pairs_of(layer, count);
    const walk_t sum = dense(work(0), pairs), difference = dense(work(1), pairs);
    const walk_t by_place = {inverse_factors(layer), 1, 0, 0};
    const walk_t high = layer > 1 ? highs(source, pairs) : dense(work(3), pairs);
    if (layer <= LANE_BITS) {
      run(loops, CM_UNZIPHI16_MMM, pairs, high, sum, difference);
      run(loops, CM_UNZIPLO16_MMM, pairs, lows(source, pairs), sum, difference);
    }
    if (layer == 1) {
      add_and_subtract(loops, pairs, sum, difference, lows(source, pairs), high);
    } else if (layer < LANE_BITS) {
      butterflies(loops, pairs, sum, difference, source, by_place, work(3));
    } else {
      const uint32_t dest = work(inverse_area(layer));
      butterflies(loops, pairs, lows(dest, pairs), highs(dest, pairs), source, by_place, work(0));
      source = dest;
    }
  }
  const shape_t whole = {POLY_LINES, count, 1};
  run(loops, CM_MULREDC16_MMM, whole, dense(work(0), whole), dense(source, whole), from(TWIST));
}
