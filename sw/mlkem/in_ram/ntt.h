// The inverse NTT, which follows a product.
#ifndef MLKEM_IN_RAM_NTT_H
#define MLKEM_IN_RAM_NTT_H

#include "poly.h"

// In place, and times -2^32. Takes and leaves numbers from 0 to q, by slot.
void mlkem_inverse_ntt(mlkem_poly *f, unsigned count);

#endif
