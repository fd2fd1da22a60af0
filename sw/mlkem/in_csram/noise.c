// SamplePolyCBD. A coefficient is the ones in eta bits, less the ones in the next eta.
//
// With eta = 2 it fills a nibble, so the ones are counted before unpacking, in a quarter of the
// lines; such noise is the coefficient plus 3. With eta = 3, noise is the six bits themselves.
#include "../poly.h"
#include "ntt.h"
#include "seeds.h"

enum { OFFSET = 3 };

// a - b + 3 is a + (3 - b), and 3 - b is the complement of b's two bits.
static void count_in_nibbles(uint32_t bits, uint32_t count) {
  loops_t loops = UNKNOWN_LOOPS;
  const shape_t all = lines(count);
  const uint32_t t1 = work(1), t2 = work(2);
  run(&loops, CM_SRLI16_MM, all, from(t1), from(bits), fixed(1));
  run_with(&loops, CM_AND_MMR, count, t2, t1, 0x5555);
  run(&loops, CM_SUB16_MMM, all, from(t1), from(bits), from(t2));  // the ones in each two bits
  run(&loops, CM_SRLI16_MM, all, from(bits), from(t1), fixed(2));
  run_with(&loops, CM_AND_MMR, count, t2, t1, 0x3333);
  run_with(&loops, CM_NOR_MMR, count, t1, bits, 0xCCCC);
  run(&loops, CM_ADD16_MMM, all, from(bits), from(t1), from(t2));
}

// In area 0. Three bits x have x - x / 2 - x / 4 ones.
static void count_in_six_bits(loops_t *loops, uint32_t count) {
  const shape_t all = lines(count);
  const uint32_t t0 = work(0), t1 = work(1), t2 = work(2);
  run(loops, CM_SRLI16_MM, all, from(t1), from(t0), fixed(1));
  run_with(loops, CM_AND_MMR, count, t2, t1, 033);
  run(loops, CM_SUB16_MMM, all, from(t1), from(t0), from(t2));
  run(loops, CM_SRLI16_MM, all, from(t0), from(t2), fixed(1));
  run_with(loops, CM_AND_MMR, count, t2, t0, 011);
  run(loops, CM_SUB16_MMM, all, from(t0), from(t1), from(t2));
  run(loops, CM_SRLI16_MM, all, from(t1), from(t0), fixed(3));
  run_with(loops, CM_AND_MMR, count, t2, t0, 07);
  run(loops, CM_SUBMOD16_MMM, all, from(t0), from(t2), from(t1));
}

void mlkem_sample_noise(mlkem_poly *f, unsigned count, unsigned eta, const uint8_t *seed,
                        unsigned first) {
  // Whatever was sampled before this had eta1.
  uint8_t *bits = AREA3->bytes->u8 + first * MLKEM_ENCODED_BYTES(2 * MLKEM_ETA1);
  const uint32_t each = MLKEM_ENCODED_BYTES(2 * eta);

  copy_seed(AREA3->noise_seeds[first], count, seed);
  _cm_sponge(CSRAM_SHAKE256);
#pragma GCC unroll 8
  for (unsigned n = first; n < first + count; n++) number_seed(AREA3->noise_seeds[n], n);
  repeat_job(count, each, NUMBERED_BYTES);
  _cm_hash_mm(bits, each, AREA3->noise_seeds[first], MLKEM_SEED_BYTES + 1);
  if (eta == 2) count_in_nibbles(LINE(bits), count * each / CSRAM_LINE_BYTES);
  _cm_unpacklow16_mm(f, count * sizeof *f, bits, count * each, 2 * eta);
}

void mlkem_ntt_of_noise(mlkem_poly *f, unsigned count) {
  loops_t loops = UNKNOWN_LOOPS;
  if (MLKEM_ETA1 == 2) {
    run_with(&loops, CM_SUBMOD16_MMR, count * POLY_LINES, work(2), LINE(f), OFFSET);
  } else {
    count_in_six_bits(&loops, count * POLY_LINES);
  }
  mlkem_transform(&loops, count, MLKEM_ETA1 == 2 ? 2 : 0);
}

void mlkem_add_noise(mlkem_poly *f, mlkem_poly *noise, unsigned count) {
  loops_t loops = UNKNOWN_LOOPS;
  run(&loops, CM_ADDMOD16_MMM, lines(count * POLY_LINES), from(work(1)), from(LINE(f)),
      from(LINE(noise)));
  run_with(&loops, CM_SUBMOD16_MMR, count * POLY_LINES, LINE(f), work(1), OFFSET);
}
