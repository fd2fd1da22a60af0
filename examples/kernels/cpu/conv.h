// The tuned CPU code of conv. It walks along several rows at once with the taps in registers, and
// uses each value that it loads for every result that needs it.
#ifndef CPU_CONV_H
#define CPU_CONV_H

#include "instructions.h"

enum { OUT_W = W - 2 };

// A load or store reaches 2 KiB either way, so a pointer to the third of four rows serves them all.
typedef struct {
  const element_t *in[2];
  element_t *out[2];
} cursor_t;

INLINE const element_t *input(const cursor_t *at, int row, int column) {
  return at->in[row / 4] + (row % 4 - 2) * W + column;
}

INLINE element_t *output(const cursor_t *at, int row, int column) {
  return at->out[row / 4] + (row % 4 - 2) * OUT_W + column;
}

#if CSRAM_HAS_COREV && BITS < 32
// A step makes two results in each row, by packed dot products with a window of four inputs.
enum { STEP = 2, PARTS = 4 / PER_WORD, ROWS = 6 / PARTS, TURN = 32 };

// By default GCC moves the windows from register to register, which costs 2%.
#define FEWER_MOVES __attribute__((optimize("no-tree-coalesce-vars", "ira-region=one")))

typedef struct {
  uint32_t taps[3][STEP][PARTS];  // a row of taps with a zero after it, and with one before it
  uint32_t held[ROWS + 2];        // the word of each row in which the window starts
} state_t;

INLINE void load_taps(state_t *state, const element_t b[3][3]) {
  UNROLLED for (int i = 0; i < 3; i++) {
    uint64_t row = 0;
    UNROLLED for (int j = 0; j < 3; j++) row |= (uint64_t)(SIZED(uint, _t))b[i][j] << j * BITS;
    UNROLLED for (int k = 0; k < STEP * PARTS; k++) {
      state->taps[i][k / PARTS][k % PARTS] =
          HIDDEN((uint32_t)(row << k / PARTS * BITS >> k % PARTS * 32));
    }
  }
}

INLINE void start(state_t *state, const cursor_t *at) {
  UNROLLED for (int row = 0; row < ROWS + 2; row++) state->held[row] = load_word(input(at, row, 0));
}

INLINE void step(state_t *state, const cursor_t *at, int column) {
  uint32_t sums[ROWS][STEP];
  const int moves_on = (column + STEP) % PER_WORD == 0;
  uint32_t next = moves_on ? load_word(input(at, 0, column + STEP)) : 0;
  UNROLLED for (int row = 0; row < ROWS + 2; row++) {
    uint32_t window[] = {state->held[row], next};
    if (moves_on) state->held[row] = next;
    if (moves_on && row <= ROWS) next = load_word(input(at, row + 1, column + STEP));
    if (moves_on && BITS == 8) window[0] = cv_shuffle2_b(window[0], window[1], 0x05040302);
    UNROLLED for (int i = 2; i >= 0; i--) {
      if (row < i || row - i >= ROWS) continue;
      UNROLLED for (int j = 0; j < STEP; j++) {
        uint32_t *const sum = &sums[row - i][j];
        UNROLLED for (int k = 0; k < PARTS; k++) {
          const uint32_t taps = state->taps[i][j][k];
          *sum = i || k ? add_dot(*sum, window[k], taps) : dot(window[k], taps);
        }
        if (i == 2) store_element(output(at, row - i, column + j), *sum);
      }
    }
  }
}

#else
// A step loads a column and finishes one result in each of three rows. At 8 bits the rows three
// further down ride along in the top byte, which the low byte's sums never reach.
enum { STEP = 1, ROWS = BITS == 8 ? 6 : 3, TURN = 16 };

#define FEWER_MOVES

typedef struct {
  uint32_t taps[3][3];
  uint32_t sums[3][2];  // of each row's two unfinished results, the even one and the odd
} state_t;

INLINE void load_taps(state_t *state, const element_t b[3][3]) {
  UNROLLED for (int k = 0; k < 9; k++) {
    state->taps[k / 3][k % 3] = (BITS == 8 ? load_unsigned_byte : load_element)(&b[k / 3][k % 3]);
  }
}

INLINE void fetch(uint32_t x[8], const cursor_t *at, int row, int column) {
#if BITS == 8
  if (row < 3) x[row + 3] = load_unsigned_byte(input(at, row + 3, column));
  if (row < 3) x[row] = load_unsigned_byte(input(at, row, column));
  if (row == 2 || row == 3) x[row + 4] = load_unsigned_byte(input(at, row + 4, column));
  x[row] = add(x[row], x[row + 3] << 24);
#else
  x[row] = load_element(input(at, row, column));
#endif
}

// Adds a column of inputs to the sums, through the first `reach` columns of taps.
INLINE void add_column(state_t *state, const cursor_t *at, int column, int reach) {
  uint32_t x[8];
  UNROLLED for (int row = 0; row < 3; row++) {
    // Each input is fetched just before its first use, or the registers would not do.
    if (row == 0) fetch(x, at, 0, column), fetch(x, at, 1, column);
    fetch(x, at, row + 2, column);
    UNROLLED for (int j = reach - 1; j >= 0; j--) {
      uint32_t *const sum = &state->sums[row][(column + j) % 2];
      UNROLLED for (int i = 0; i < 3; i++) {
        const uint32_t tap = state->taps[i][j];
        *sum = i || j ? add_dot(*sum, x[row + i], tap) : dot_into(*sum, x[row], tap);
      }
      if (j == 2) store_element(output(at, row, column - 2), *sum);
      if (j == 2 && BITS == 8) store_element(output(at, row + 3, column - 2), *sum >> 24);
    }
  }
}

INLINE void start(state_t *state, const cursor_t *at) {
  UNROLLED for (int row = 0; row < 3; row++) state->sums[row][0] = state->sums[row][1] = 0;
  add_column(state, at, 0, 1);
  add_column(state, at, 1, 2);
}

INLINE void step(state_t *state, const cursor_t *at, int column) {
  add_column(state, at, column + 2, 3);
}
#endif

INLINE void tuned_conv(element_t out[6][OUT_W], const element_t a[8][W], const element_t b[3][3]) {
  state_t state;
  load_taps(&state, b);
  for (int row = 0; row < 6; row += ROWS) {
    const element_t *const in = a[row + 2], *const end = in + OUT_W / TURN * TURN;
    cursor_t at = {{in, in + 4 * W}, {out[row + 2], out[row + 2] + 4 * OUT_W}};
    start(&state, &at);
    while (at.in[0] != end) {
      UNROLLED for (int column = 0; column < TURN; column += STEP) step(&state, &at, column);
      at = (cursor_t){{HIDDEN(at.in[0] + TURN), HIDDEN(at.in[1] + TURN)},
                      {HIDDEN(at.out[0] + TURN), HIDDEN(at.out[1] + TURN)}};
    }
    UNROLLED for (int column = 0; column < OUT_W % TURN; column += STEP) step(&state, &at, column);
  }
}

#endif
