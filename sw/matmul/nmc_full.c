// The product with a sequencer. A panel of S is transposed in the memory and stays there while
// blocks of A's rows go by; one command takes all their dot products. Meanwhile the CPU collects
// the block before and brings in the next, in banks that the ALU is not reading:
//
//   quarters 0 and 1  a block of A and its rows of B, by turns
//   quarter 2         the panel, transposed
//   quarter 3         the panel as it comes; later, a block's dot products
#include "blocks.h"
#include "csram_transpose.h"
#include "lwe.h"

enum {
  LANES = CSRAM_LANES16,
  QUARTER_LINES = LESSER(CSRAM_SIZE_BYTES / 4, 64 * 1024) / CSRAM_LINE_BYTES,
  // With 32 columns on 8 lanes, an entry of A keeps the ALU busy for longer than it takes to copy.
  PANEL_COLUMNS = LANES > 32 ? LANES : 32,
  DEPTH_LINES = QUARTER_LINES / PANEL_COLUMNS,
  BLOCK_ROWS = 16
};

typedef struct {
  csram_line_t a[BLOCK_ROWS * DEPTH_LINES], b[BLOCK_ROWS * PANEL_COLUMNS / LANES];
} block;

CSRAM_BANK(CSRAM_QUARTER0) static block even_block;
CSRAM_BANK(CSRAM_QUARTER1) static block odd_block;
CSRAM_BANK(CSRAM_QUARTER2) static csram_line_t transposed[QUARTER_LINES];
CSRAM_BANK(CSRAM_QUARTER3) static csram_line_t scratch[QUARTER_LINES];

// The size of a panel, in entries and in whole lines.
typedef struct {
  size_t depth, columns, depth_lines, column_lines;
} panel;

static block *block_at(size_t row) { return row / BLOCK_ROWS % 2 ? &odd_block : &even_block; }

static panel load_panel(const uint16_t *s, size_t l, size_t depth, size_t columns) {
  const panel p = {depth, columns, CSRAM_LINES_FOR(2 * depth), CSRAM_LINES_FOR(2 * columns)};
  if (depth % LANES) {  // rows of zeros cancel whatever follows a row of A in its last line
    csram_loop(0, (LANES - depth % LANES) * p.column_lines, 1, 0, 0);
    csram_repeat(1);
    _cm_bcast8_m(&scratch[depth * p.column_lines], 0);
  }
  lwe_copy_block(scratch, p.column_lines * LANES, s, l, depth, columns);
  csram_transpose16(transposed, scratch, p.depth_lines, p.column_lines);
  return p;
}

static void queue_block(block *held, size_t rows, const panel *p) {
  csram_loop(0, p->depth_lines, 0, 1, 1);
  csram_loop(1, p->columns, 1, 0, p->depth_lines);
  csram_loop(2, rows, p->column_lines * LANES, p->depth_lines, 0);
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  _cm_dot16_mmm(scratch, held->a, transposed);

  csram_loop(0, rows * p->column_lines, 1, 1, 1);
  csram_repeat(1);
  _cm_add16_mmm(held->b, held->b, scratch);
}

// b (m x columns) += a (m x depth) times the panel.
static void add_panel(uint16_t *b, const uint16_t *a, size_t m, size_t n, size_t l,
                      const panel *p) {
  const size_t b_pitch = p->column_lines * LANES;
  for (size_t i = 0; i < m + BLOCK_ROWS; i += BLOCK_ROWS) {
    if (i < m) {
      const size_t rows = LESSER(m - i, BLOCK_ROWS);
      lwe_copy_block(block_at(i)->a, p->depth_lines * LANES, &a[i * n], n, rows, p->depth);
      lwe_copy_block(block_at(i)->b, b_pitch, &b[i * l], l, rows, p->columns);
      queue_block(block_at(i), rows, p);
    }
    if (i > 0) {
      const size_t before = i - BLOCK_ROWS, rows = LESSER(m - before, BLOCK_ROWS);
      lwe_copy_block(&b[before * l], l, block_at(before)->b, b_pitch, rows, p->columns);
    }
  }
}

void lwe_mul_add(uint16_t *b, const uint16_t *a, const uint16_t *s, size_t m, size_t n, size_t l) {
  for (size_t k = 0; k < l; k += PANEL_COLUMNS) {
    for (size_t j = 0; j < n; j += DEPTH_LINES * LANES) {
      const panel p = load_panel(&s[j * l + k], l, LESSER(n - j, DEPTH_LINES * LANES),
                                 LESSER(l - k, PANEL_COLUMNS));
      add_panel(&b[k], &a[j], m, n, l, &p);
    }
  }
  _cm_sync();
}
