// Encoding, in the `lowpack` engine, and compression, which needs no division: a quotient follows
// from its remainder, and mulredc16 gives remainders.
#include "../poly.h"
#include "commands.h"
#include "layout.h"
#include "modular.h"

// One job for each polynomial, so that a delivery can follow the first.
static void encode(uint8_t *out, const void *f, unsigned count, unsigned bits) {
  repeat_job(count, MLKEM_ENCODED_BYTES(bits), sizeof(mlkem_poly));
  _cm_packlow16_mm(out, MLKEM_ENCODED_BYTES(bits), f, sizeof(mlkem_poly), bits);
}

static void decode(mlkem_poly *f, const uint8_t *in, unsigned count, unsigned bits) {
  _cm_unpacklow16_mm(f, count * sizeof *f, in, count * MLKEM_ENCODED_BYTES(bits), bits);
}

void mlkem_encode_vector(uint8_t *out, const mlkem_poly *f) {
  csram_phase("encode");
  loops_t loops = UNKNOWN_LOOPS;
  const shape_t shape = {HALF_LINES, K, 1};
  const uint32_t in_order = LINE(AREA2->errors);
  const walk_t odds = {LINE(f), 1, POLY_LINES, 0}, evens = dense(work(1), shape);
  run(&loops, CM_COPY_MM, shape, evens, (walk_t){LINE(f) + HALF_LINES, 1, POLY_LINES, 0}, UNUSED);
  run(&loops, CM_ZIPLO16_MMM, shape, (walk_t){in_order, 2, POLY_LINES, 0}, evens, odds);
  run(&loops, CM_ZIPHI16_MMM, shape, (walk_t){in_order + 1, 2, POLY_LINES, 0}, evens, odds);
  encode(out, AREA2->errors, K, 12);
}

void mlkem_decode_row(mlkem_poly *f, const uint8_t *in) {
  csram_phase("encode");
  decode(f, in, K, 12);
}

bool mlkem_row_is_reduced(const mlkem_poly *f) {
  csram_phase("encode");
  loops_t loops = UNKNOWN_LOOPS;
  count_above(&loops, &AREA1->constant, LINE(f), K * POLY_LINES, Q - 1, &AREA1->constant);
  return csram_read16(&AREA1->constant, 0) == 0;
}

// With h = (q - 1) / 2, the result y has 2^bits x + h = q y + r, where r is below q. So modulo
// 2^bits, y is (h - r) / q.
void mlkem_compress(uint8_t *out, mlkem_poly *f, unsigned count, unsigned bits) {
  csram_phase("encode");
  loops_t loops = UNKNOWN_LOOPS;
  const uint32_t h = (Q - 1) / 2, all = count * POLY_LINES;
  _cm_bcast16_m(&AREA1->constant, (uint16_t)-INVERSE_OF_Q);
  run_with(&loops, CM_MULREDC16_MMR, all, work(1), LINE(f), TIMES(1 << bits));
  run_with(&loops, CM_ADDMOD16_MMR, all, work(2), work(1), h);
  _cm_bcast16_r((uint16_t)(h * INVERSE_OF_Q));
  run(&loops, CM_FFMAC16_MMM, lines(all), from(LINE(f)), from(work(2)),
      fixed(LINE(&AREA1->constant)));
  encode(out, f, count, bits);
}

// The result x has 2^(16 - bits) q y + 2^15 = 2^16 x + r, where r is below 2^16. So modulo q, x is
// 1/2 - r / 2^16.
void mlkem_decompress(mlkem_poly *f, const uint8_t *in, unsigned count, unsigned bits) {
  csram_phase("encode");
  loops_t loops = UNKNOWN_LOOPS;
  const uint32_t all = count * POLY_LINES;
  decode(f, in, count, bits);
  _cm_bcast16_m(&AREA1->constant, (uint16_t)(Q << (16 - bits)));
  _cm_bcast16_r(1 << 15);
  run(&loops, CM_FFMAC16_MMM, lines(all), from(work(2)), from(LINE(f)),
      fixed(LINE(&AREA1->constant)));
  run_with(&loops, CM_MULREDC16_MMR, all, work(1), work(2), 1);
  _cm_bcast16_r(INVERSE_OF_2);
  run(&loops, CM_SUBMOD16_MRM, lines(all), from(LINE(f)), REGISTER, from(work(1)));
}
