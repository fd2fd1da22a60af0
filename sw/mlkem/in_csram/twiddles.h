// The lines that the NTT's layers multiply by. Each is a power of zeta, as TIMES gives it.
//
// Layer b, from 1 to 7, pairs the coefficients whose indices differ in bit b. A layer's factors are
// in the area that its multiplication neither reads its data from nor writes.
#ifndef MLKEM_TWIDDLES_H
#define MLKEM_TWIDDLES_H

#include "layout.h"

// The area that a layer above LANE_BITS writes its results to.
CSRAM_INLINE unsigned forward_area(unsigned layer) { return layer % 2; }
CSRAM_INLINE unsigned inverse_area(unsigned layer) { return 1 + (layer - LANE_BITS) % 2; }

// Slots 1 to 7 are the forward layers', 9 to 15 the inverse's, and the last two the twist's.
CSRAM_INLINE uint32_t factors(unsigned area, unsigned slot) {
  const uint32_t first = area == 0   ? LINE(AREA0->factors)
                         : area == 1 ? LINE(AREA1->factors)
                                     : LINE(AREA2->factors);
  return first + slot * HALF_LINES;
}

// Layers up to LANE_BITS have a factor for each of their 128 pairs, in the order that the zips
// leave them. The others have a line for each block of pairs.
CSRAM_INLINE uint32_t forward_factors(unsigned layer) {
  return factors(layer > LANE_BITS ? forward_area(layer) : 2, layer);
}

// The inverse's factors are the same for every block: a line for each of a block's lines of pairs.
CSRAM_INLINE uint32_t inverse_factors(unsigned layer) {
  const unsigned area = layer < LANE_BITS ? 0 : inverse_area(layer);
  return factors(area, 8 + layer);
}

// The 128 gammas of MultiplyNTTs.
#define GAMMAS factors(1, 0)

// What the inverse ends with: coefficient i is multiplied by zeta^-(i / 2).
#define TWIST factors(3 - inverse_area(7), 16)

#endif
