// A matrix of the back end in RAM: its entries, row by row.
#ifndef FRODO_IN_RAM_H
#define FRODO_IN_RAM_H

#include "matrix.h"

struct frodo_matrix {
  uint16_t *entries;
  size_t count;
};

#endif
