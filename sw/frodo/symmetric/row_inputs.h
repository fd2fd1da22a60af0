// The inputs from which an engine expands rows of A, one for each row. They differ only in their
// first two bytes, which hold the row's number.
#ifndef FRODO_ROW_INPUTS_H
#define FRODO_ROW_INPUTS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint16_t row;
  uint8_t rest[22];
} frodo_row_input;

// What follows the number: these bytes, then zeros.
void frodo_row_inputs_begin(const uint8_t *rest, size_t length);

// Makes the next engine instruction run once for each row, with its destinations `pitch` entries
// apart. Returns its source.
const frodo_row_input *frodo_repeat_for_rows(size_t pitch, unsigned first, unsigned count);

#endif
