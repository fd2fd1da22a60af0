// The NTT and its inverse, on the `count` polynomials of area 0.
//
// A transform has its 128 odd coefficients first, and then its even ones. All are below q.
#ifndef MLKEM_NTT_H
#define MLKEM_NTT_H

#include "commands.h"

// Leaves them from line `f` on. It takes them from there too if `from_area` is 0, and else from
// area 2.
void mlkem_transform(loops_t *loops, uint32_t f, unsigned count, unsigned from_area);

// Takes the even coefficients from area 0 and the odd ones from area 1, and gives 128 times the
// inverse NTT.
void mlkem_transform_back(loops_t *loops, unsigned count);

#endif
