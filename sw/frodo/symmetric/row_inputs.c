// Two tables of inputs take turns, so that the CPU fills one while the engine reads the other.
#include "symmetric/row_inputs.h"

#include "../../lib/bytes.h"
#include "csram.h"
#include "gen_a.h"

enum { WORDS = sizeof(frodo_row_input) / 4 };

CSRAM_BANK(CSRAM_QUARTER2)
static union {
  frodo_row_input inputs[FRODO_MAX_BLOCK_ROWS];
  csram_line_t alignment;
} tables[2];

static frodo_row_input pattern CSLIB_WORD_ALIGNED;
static unsigned turn, patterned[2];  // how many of each table's inputs hold the pattern

void frodo_row_inputs_begin(const uint8_t *rest, size_t length) {
  cslib_wipe(&pattern, sizeof pattern);
  cslib_copy(pattern.rest, rest, length);
  turn = patterned[0] = patterned[1] = 0;
}

const frodo_row_input *frodo_repeat_for_rows(size_t pitch, unsigned first, unsigned count) {
  frodo_row_input *const inputs = tables[turn].inputs;
  uint32_t words[WORDS];
#pragma GCC unroll 8
  for (int w = 0; w < WORDS; w++) words[w] = cslib_load32((uint8_t *)&pattern + 4 * w);
  for (unsigned i = patterned[turn]; i < count; i++) {
#pragma GCC unroll 8
    for (int w = 0; w < WORDS; w++) cslib_store32((uint8_t *)&inputs[i] + 4 * w, words[w]);
  }
  if (patterned[turn] < count) patterned[turn] = count;
#pragma GCC unroll 4
  for (unsigned i = 0; i < count; i++) inputs[i].row = first + i;
  turn ^= 1;

  csram_loop(0, count, 2 * pitch / 8, sizeof *inputs / 8, 0);
  csram_repeat(1);
  return inputs;
}
