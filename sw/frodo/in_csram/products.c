// The four products, each a few sequenced commands. While the ALU works on one block of A, an
// engine fills the other; sampling has already queued the first two.
#include "gen_a.h"
#include "in_csram/layout.h"

enum { N = FRODO_N, NBAR = FRODO_NBAR, ROW = FRODO_ROW_LINES, PITCH = FRODO_ROW_PITCH };

CSRAM_BANK(CSRAM_QUARTER0) csram_line_t frodo_even_block[BLOCK_LINES];
CSRAM_BANK(CSRAM_QUARTER1) csram_line_t frodo_odd_block[BLOCK_LINES + SMALL_LINES];

static uint16_t *entry(csram_line_t *lines, unsigned index) { return (uint16_t *)lines + index; }

static unsigned rows_from(unsigned first_row) { return LESSER(N - first_row, BLOCK_ROWS); }

void frodo_choose_a(const uint8_t *seed_a) {
  csram_phase("gen_a");
  frodo_gen_a_begin(seed_a);
}

void frodo_queue_block(unsigned first_row) {
  if (first_row >= N) return;
  frodo_gen_a_rows(entry(block_buffer(first_row), 0), PITCH, first_row, rows_from(first_row));
}

// out (rows x 8) = x (rows x n) times the transpose of y (8 x n).
static void dot_rows(uint16_t *out, const csram_line_t *x, unsigned rows, const csram_line_t *y) {
  //         level count dest  x    y
  csram_loop(0, ROW, 0, 1, 1);
  csram_loop(1, NBAR, 1, 0, ROW);
  csram_loop(2, rows, NBAR, ROW, 0);
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  _cm_dot16_mmm(out, x, y);
}

// out (8 x width) += s (8 x rows, of an 8 x n matrix) times y (rows x width). Widths are in lines.
static void add_scaled_rows(csram_line_t *out, const uint16_t *s, unsigned rows,
                            const csram_line_t *y, unsigned width) {
  csram_loop(0, rows, 0, width, 1);
  csram_loop(1, width, 1, 1, 0);
  csram_loop(2, NBAR, width, 0, PITCH);
  csram_reduce(3, CSRAM_REDUCE_FROM_DEST);
  _cm_lmac16_mmm(out, y, s);
}

static void add_into(frodo_matrix *sum, const csram_line_t *term) {
  for_each_line(sum->line_count);
  _cm_add16_mmm(sum->lines, sum->lines, term);
}

void frodo_add_as(frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  csram_line_t *const as = frodo_b_prime.lines;  // key generation has no B'
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    dot_rows(entry(as, i * NBAR), block_buffer(i), rows_from(i), st->lines);
    frodo_queue_block(i + 2 * BLOCK_ROWS);
  }
  add_into(b, as);
}

void frodo_set_bs(frodo_matrix *w, frodo_matrix *b, frodo_matrix *st) {
  csram_phase("matmul");
  dot_rows(entry(w->lines, 0), b->lines, NBAR, st->lines);
}

#if CSRAM_LANES16 <= FRODO_NBAR

// A row of B fills whole lines, so S'B is a product like S'A.
static void prepare_b(frodo_matrix *b, unsigned first_row) { (void)b, (void)first_row; }

static void add_sb(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  add_scaled_rows(v->lines, entry(s->lines, 0), N, b->lines, NBAR / CSRAM_LANES16);
}

#else

// A row of B would leave most of a line idle. So B is transposed, a block's rows at a time, while
// the ALU would be waiting for A.
CSRAM_BANK(CSRAM_QUARTER3) static csram_line_t b_transposed[WIDE_LINES];

static void prepare_b(frodo_matrix *b, unsigned first_row) {
  csram_loop(0, NBAR, PITCH, 0, 1);
  csram_loop(1, rows_from(first_row), 1, 0, NBAR);
  csram_repeat(2);
  _cm_move16_mm(entry(b_transposed, first_row), entry(b->lines, first_row * NBAR));
}

static void add_sb(frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  (void)b;
  csram_line_t *const sb = frodo_odd_block + BLOCK_LINES;
  dot_rows(entry(sb, 0), s->lines, NBAR, b_transposed);
  add_into(v, sb);
}

#endif

void frodo_add_sa_sb(frodo_matrix *b_prime, frodo_matrix *v, frodo_matrix *s, frodo_matrix *b) {
  csram_phase("matmul");
  for (unsigned i = 0; i < N; i += BLOCK_ROWS) {
    add_scaled_rows(b_prime->lines, entry(s->lines, i), rows_from(i), block_buffer(i), ROW);
    prepare_b(b, i);
    frodo_queue_block(i + 2 * BLOCK_ROWS);
  }
  add_sb(v, s, b);
}
