// Constants for mulredc16, which divides each product by R = 2^16 modulo q.
#ifndef MLKEM_MODULAR_H
#define MLKEM_MODULAR_H

#include "../params.h"

enum {
  Q = MLKEM_Q,
  R = (1 << 16) % Q,
  INVERSE_OF_2 = (Q + 1) / 2,
  INVERSE_OF_128 = Q - (Q - 1) / 128,
  INVERSE_OF_Q = 62209,  // modulo 2^16
};
_Static_assert((uint16_t)(Q * INVERSE_OF_Q) == 1, "not the inverse of q");

// The operand with which mulredc16 multiplies by x.
#define TIMES(x) ((x) % Q * R % Q)

#endif
