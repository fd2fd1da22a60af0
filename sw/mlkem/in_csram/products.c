// Arithmetic on polynomials. Entries have their coefficients in order, as they were decoded; so do
// plain polynomials, whose coefficients are all below q.
#include "../poly.h"
#include "modular.h"
#include "ntt.h"
#include "twiddles.h"

// The `count` halves of this kind in an area: 0 for the first of each polynomial, 1 for the second.
CSRAM_INLINE walk_t halves(unsigned area, unsigned which) {
  return (walk_t){work(area) + which * HALF_LINES, 1, POLY_LINES, 0};
}

CSRAM_INLINE shape_t half_of_each(unsigned count) { return (shape_t){HALF_LINES, count, 1}; }

// For each row, the sum of the products of its 2k halves with those from line `vector` on.
// It is below 2kq.
CSRAM_INLINE void sum_products(loops_t *loops, uint32_t dest, unsigned rows, uint32_t vector) {
  set_loop(loops, 0, (loop_t){2 * K, 0, HALF_LINES, HALF_LINES});
  set_loop(loops, 1, (loop_t){HALF_LINES, 1, 1, 1});
  set_loop(loops, 2, (loop_t){rows, HALF_LINES, K * POLY_LINES, 0});
  csram_reduce(3, CSRAM_REDUCE_FROM_ZERO);
  _cm_macredc16_mmm_raw(dest, CSRAM_SOURCES(work(1), vector));
}

// With an entry as (a0, a1) and a transform as (b1, b0), MultiplyNTTs gives (a0, a1) . (b0, gamma
// b1) for the even coefficients, and (a0, a1) . (b1, b0) for the odd. Leaves the first in area 3
// and the second in area 2, divided by R and not reduced.
static void multiply(loops_t *loops, const mlkem_poly *matrix, unsigned rows) {
  const shape_t entries = half_of_each(rows * K);
  const walk_t first = {LINE(matrix), 2, POLY_LINES, 0}, second = dense(work(3), entries);
  run(loops, CM_COPY_MM, half_of_each(K), halves(2, 0), halves(0, 1), UNUSED);
  run(loops, CM_MULREDC16_MMM, half_of_each(K), halves(2, 1), halves(0, 0), from(GAMMAS));
  // One copy saves both unzips from reading one bank twice.
  run(loops, CM_COPY_MM, entries, second, (walk_t){first.line + 1, 2, POLY_LINES, 0}, UNUSED);
  run(loops, CM_UNZIPLO16_MMM, entries, halves(1, 0), first, second);
  run(loops, CM_UNZIPHI16_MMM, entries, halves(1, 1), first, second);
  sum_products(loops, work(3), rows, work(2));
  sum_products(loops, work(2), rows, work(0));
}

// MLKEM_VECTOR and MLKEM_PRODUCT are both area 0, so the functions below know where those are.

void mlkem_multiply_add(mlkem_poly *out, const mlkem_poly *matrix, const mlkem_poly *vector,
                        const mlkem_poly *addend) {
  csram_phase("multiply");
  (void)vector;
  loops_t loops = UNKNOWN_LOOPS;
  const shape_t shape = half_of_each(K);
  multiply(&loops, matrix, K);
  _cm_bcast16_r(TIMES(R));
  run(&loops, CM_MULREDC16_MMR, shape, halves(1, 1), dense(work(3), shape), REGISTER);
  run(&loops, CM_MULREDC16_MMR, shape, halves(1, 0), dense(work(2), shape), REGISTER);
  run(&loops, CM_ADDMOD16_MMM, lines(K * POLY_LINES), from(LINE(out)), from(work(1)),
      from(LINE(addend)));
}

void mlkem_multiply_and_invert(mlkem_poly *out, const mlkem_poly *matrix, unsigned count,
                               const mlkem_poly *vector) {
  csram_phase("multiply");
  (void)out, (void)vector;
  loops_t loops = UNKNOWN_LOOPS;
  multiply(&loops, matrix, count);
  run_with(&loops, CM_MULREDC16_MMR, count * HALF_LINES, work(0), work(3),
           TIMES(R * INVERSE_OF_128));
  run(&loops, CM_MULREDC16_MMR, lines(count * HALF_LINES), from(work(1)), from(work(2)), REGISTER);
  mlkem_transform_back(&loops, count);
}

void mlkem_ntt(mlkem_poly *f, unsigned count) {
  csram_phase("ntt");
  loops_t loops = UNKNOWN_LOOPS;
  mlkem_transform(&loops, LINE(f), count, 0);
}

void mlkem_add(mlkem_poly *f, const mlkem_poly *g) {
  loops_t loops = UNKNOWN_LOOPS;
  run(&loops, CM_ADDMOD16_MMM, lines(POLY_LINES), from(LINE(f)), from(LINE(f)), from(LINE(g)));
}

void mlkem_subtract_from(mlkem_poly *f, const mlkem_poly *g) {
  loops_t loops = UNKNOWN_LOOPS;
  run(&loops, CM_SUBMOD16_MMM, lines(POLY_LINES), from(LINE(f)), from(LINE(g)), from(LINE(f)));
}
