// One short job for each extension of `vector`, each in a region of its name, checked by the CPU.
//
//   csram run examples/vector.c --hw vector
#include <stdio.h>

#include "csram.h"
#include "csram_dma.h"

enum { LINES = 256, BYTES = LINES * CSRAM_LINE_BYTES, ROWS = 8, ROW = LINES / ROWS };

CSRAM_BANK(0) static csram_line_t x[LINES + 1];
CSRAM_BANK(1) static csram_line_t y[LINES];
CSRAM_BANK(2) static csram_line_t out[2 * LINES];
static csram_line_t in_ram[LINES];

// Repeats the next instruction. The strides are those of the destination and the two sources.
static void each_line(uint32_t count, uint32_t dest, uint32_t source1, uint32_t source2) {
  csram_loop(0, count, dest, source1, source2);
  csram_repeat(1);
}

static void alu(void) {  // out = x + y, for comparison
  each_line(LINES, 1, 1, 1);
  _cm_add8_mmm(out, x, y);
}

static void minmax(void) {  // out = the greater of x and y
  each_line(LINES, 1, 1, 1);
  _cm_max8_mmm(out, x, y);
}

static void sra(void) {  // out = x / 8, rounded down
  each_line(LINES, 1, 1, 0);
  _cm_srai8_mm(out, x, 3);
}

static void saturate(void) {  // out = x + y, held within -128 to 127
  each_line(LINES, 1, 1, 1);
  _cm_addsat8_mmm(out, x, y);
}

static void mul32(void) {  // out = x * y
  each_line(LINES, 1, 1, 1);
  _cm_mullo32_mmm(out, x, y);
}

static void dot8(void) {  // out[0], of 32 bits, = the dot product of all the bytes of x and y
  csram_loop(0, LINES, 0, 1, 1);
  csram_reduce(1, CSRAM_REDUCE_FROM_ZERO);
  _cm_qsum32_mmm(out, x, y);
}

static void zip(void) {  // out = x[0], y[0], x[1], y[1], ...
  each_line(LINES, 2, 1, 1);
  _cm_ziplo8_mmm(out, x, y);
  each_line(LINES, 2, 1, 1);
  _cm_ziphi8_mmm(out + 1, x, y);
}

static void unzip(void) {  // out = x[0], x[2], x[4], ...
  each_line(LINES / 2, 1, 2, 2);
  _cm_unziplo8_mmm(out, x, x + 1);
}

static void lanes8(void) {  // out = the sum over k of y[k] * (row k of x)
  csram_loop(0, ROWS, 0, ROW, 1);
  csram_loop(1, ROW, 1, 1, 0);
  csram_reduce(2, CSRAM_REDUCE_FROM_ZERO);
  _cm_lmac8_mmm(out, x, y);
}

static void lanes32(void) {  // out[0] = the dot product of x and y
  csram_loop(0, LINES, 0, 1, 1);
  csram_reduce(1, CSRAM_REDUCE_FROM_ZERO);
  _cm_dot32_mmm(out, x, y);
}

static void slide(void) {  // out = x[3], x[4], x[5], ...
  _cm_param(CSRAM_PARAM_SLIDE_BYTES, 3);
  _cm_slide_first_m(x);
  each_line(LINES, 1, 1, 0);
  _cm_slide_next_mm(out, x + 1);
}

static void dma(void) {  // in_ram = x
  csram_dma_out(in_ram, x, sizeof in_ram);
  csram_dma_wait();
}

// What follows checks the jobs.

enum { WORDS = CSRAM_LINE_BYTES / 4 };

#define BYTE(lines, i) ((const int8_t *)(lines))[i]
#define WORD(lines, i) (lines)[(i) / WORDS].u32[(i) % WORDS]

static int greater(int a, int b) { return a > b ? a : b; }

static int clamped(int value) { return value > INT8_MAX ? INT8_MAX : greater(value, INT8_MIN); }

static uint32_t dot_of_bytes(void) {
  uint32_t sum = 0;
  for (int i = 0; i < BYTES; i++) sum += BYTE(x, i) * BYTE(y, i);
  return sum;
}

static uint32_t dot_of_words(void) {
  uint32_t sum = 0;
  for (int i = 0; i < BYTES / 4; i++) sum += WORD(x, i) * WORD(y, i);
  return sum;
}

static int8_t weighted_column(int i) {
  int sum = 0;
  for (int k = 0; k < ROWS; k++) sum += BYTE(y, k) * BYTE(x + k * ROW, i);
  return (int8_t)sum;
}

// Runs a job in a region, and fails unless `holds` for each i below `count`.
#define CHECK(job, count, holds)                \
  do {                                          \
    csram_region_begin(#job);                   \
    job();                                      \
    csram_region_end();                         \
    for (int i = 0; i < (count); i++) {         \
      if (holds) continue;                      \
      printf(#job ": output %d is wrong\n", i); \
      return 1;                                 \
    }                                           \
  } while (0)

static void randomize(csram_line_t *lines, int bytes) {
  static uint32_t state = 2463534242u;
  for (int i = 0; i < bytes / 4; i++) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    WORD(lines, i) = state;
  }
}

int main(void) {
  randomize(x, sizeof x);
  randomize(y, sizeof y);
  CHECK(alu, BYTES, BYTE(out, i) == (int8_t)(BYTE(x, i) + BYTE(y, i)));
  CHECK(minmax, BYTES, BYTE(out, i) == greater(BYTE(x, i), BYTE(y, i)));
  CHECK(sra, BYTES, BYTE(out, i) == BYTE(x, i) >> 3);
  CHECK(saturate, BYTES, BYTE(out, i) == clamped(BYTE(x, i) + BYTE(y, i)));
  CHECK(mul32, BYTES / 4, WORD(out, i) == WORD(x, i) * WORD(y, i));
  CHECK(dot8, 1, WORD(out, i) == dot_of_bytes());
  CHECK(zip, 2 * BYTES, BYTE(out, i) == BYTE(i % 2 ? y : x, i / 2));
  CHECK(unzip, BYTES / 2, BYTE(out, i) == BYTE(x, 2 * i));
  CHECK(lanes8, BYTES / ROWS, BYTE(out, i) == weighted_column(i));
  CHECK(lanes32, 1, WORD(out, i) == dot_of_words());
  CHECK(slide, BYTES, BYTE(out, i) == BYTE(x, i + 3));
  CHECK(dma, BYTES, BYTE(in_ram, i) == BYTE(x, i));
  return 0;
}
