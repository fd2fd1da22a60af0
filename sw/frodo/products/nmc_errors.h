// How the thesis's products add their error matrix: all that `nmc` and `nmc-add` differ in.
#ifndef FRODO_NMC_ERRORS_H
#define FRODO_NMC_ERRORS_H

#include <stdint.h>

#include "params.h"

// Called before a product, with its error matrix of at most n rows of 8.
void frodo_errors_load(const uint16_t *errors, int rows);

// Adds `sums` to one row of that matrix.
void frodo_errors_add(uint16_t *errors, int row, const uint16_t sums[FRODO_NBAR]);

void frodo_errors_wipe(void);

#endif
