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
CSRAM_INLINE walk_t lows(unsigned area, shape_t pairs) {
  return (walk_t){work(area), 1, 2 * pairs.inner, POLY_LINES};
}

CSRAM_INLINE walk_t highs(unsigned area, shape_t pairs) {
  return (walk_t){work(area) + pairs.inner, 1, 2 * pairs.inner, POLY_LINES};
}

CSRAM_INLINE walk_t half(unsigned area, shape_t pairs) { return dense(work(area), pairs); }

CSRAM_INLINE void add_and_subtract(loops_t *loops, shape_t pairs, walk_t sum, walk_t difference,
                                   walk_t a, walk_t b) {
  run(loops, CM_ADDMOD16_MMM, pairs, sum, a, b);
  run(loops, CM_SUBMOD16_MMM, pairs, difference, a, b);
}

// From the whole lines of area `source`, by way of area `spare`.
CSRAM_INLINE void butterflies(loops_t *loops, shape_t pairs, walk_t sum, walk_t difference,
                              unsigned source, walk_t factor, unsigned spare) {
  run(loops, CM_MULREDC16_MMM, pairs, half(spare, pairs), highs(source, pairs), factor);
  add_and_subtract(loops, pairs, sum, difference, lows(source, pairs), half(spare, pairs));
}

void mlkem_transform(loops_t *loops, unsigned count, unsigned from_area) {
  unsigned source = from_area;
#pragma GCC unroll 7
  for (unsigned layer = 7; layer >= 1; layer--) {
    const shape_t pairs = pairs_of(layer, count);
    const walk_t by_block = {forward_factors(layer), 0, 1, 0};
    if (layer > LANE_BITS) {
      const unsigned dest = forward_area(layer);
      butterflies(loops, pairs, lows(dest, pairs), highs(dest, pairs), source, by_block,
                  3 - source - dest);
      source = dest;
    } else {
      const walk_t sum = half(2, pairs), difference = half(3, pairs);
      const walk_t evens = {work(0) + HALF_LINES, 0, 1, POLY_LINES};
      const walk_t odds = {work(0), 0, 1, POLY_LINES};
      butterflies(loops, pairs, sum, difference, source, by_block, 1 - source);
      run(loops, CM_ZIPLO16_MMM, pairs, layer > 1 ? lows(0, pairs) : evens, sum, difference);
      run(loops, CM_ZIPHI16_MMM, pairs, layer > 1 ? highs(0, pairs) : odds, sum, difference);
      source = 0;
    }
  }
}

// A decimation in time, and then a twist. Its first layer's factors are all 1.
void mlkem_transform_back(loops_t *loops, unsigned count) {
  unsigned source = 2;
#pragma GCC unroll 7
  for (unsigned layer = 1; layer <= 7; layer++) {
    const shape_t pairs = pairs_of(layer, count);
    const walk_t sum = half(0, pairs), difference = half(1, pairs);
    const walk_t by_place = {inverse_factors(layer), 1, 0, 0};
    if (layer <= LANE_BITS) {
      const walk_t high = layer > 1 ? highs(2, pairs) : half(3, pairs);
      run(loops, CM_UNZIPHI16_MMM, pairs, high, sum, difference);
      run(loops, CM_UNZIPLO16_MMM, pairs, lows(2, pairs), sum, difference);
    }
    if (layer == 1) {
      add_and_subtract(loops, pairs, sum, difference, lows(2, pairs), half(3, pairs));
    } else if (layer < LANE_BITS) {
      butterflies(loops, pairs, sum, difference, 2, by_place, 3);
    } else {
      const unsigned dest = inverse_area(layer);
      butterflies(loops, pairs, lows(dest, pairs), highs(dest, pairs), source, by_place, 0);
      source = dest;
    }
  }
  const shape_t whole = {POLY_LINES, count, 1};
  run(loops, CM_MULREDC16_MMM, whole, dense(work(0), whole), dense(work(source), whole),
      from(TWIST));
}
