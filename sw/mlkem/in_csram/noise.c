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
  const uint32_t t1 = work(2), t2 = LINE(AREA0->work[K]);
  run(&loops, CM_SRLI16_MM, all, from(t1), from(bits), fixed(1));
  run_with(&loops, CM_AND_MMR, count, t2, t1, 0x5555);
  run(&loops, CM_SUB16_MMM, all, from(t1), from(bits), from(t2));  // the ones in each two bits
  run(&loops, CM_SRLI16_MM, all, from(bits), from(t1), fixed(2));
  run_with(&loops, CM_AND_MMR, count, t2, t1, 0x3333);
  run_with(&loops, CM_NOR_MMR, count, t1, bits, 0xCCCC);
  run(&loops, CM_ADD16_MMM, all, from(bits), from(t1), from(t2));
}

// In place, from line t0 of area 0 on. Three bits x have x - x / 2 - x / 4 ones.
static void count_in_six_bits(loops_t *loops, uint32_t t0, uint32_t count) {
  const shape_t all = lines(count);
  const uint32_t t1 = work(1), t2 = work(2);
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

// Where the PRF's output number `first` is. All before it had eta1.
static uint8_t *bits_of(unsigned first) {
  return (uint8_t *)AREA1->bytes + first * MLKEM_ENCODED_BYTES(2 * MLKEM_ETA1);
}

static void squeeze(unsigned first, unsigned count, unsigned eta) {
  repeat_job(count, MLKEM_ENCODED_BYTES(2 * eta), NUMBERED_BYTES);
  _cm_hash_mm(bits_of(first), MLKEM_ENCODED_BYTES(2 * eta), AREA2->noise_seeds[first],
              MLKEM_SEED_BYTES + 1);
}

void mlkem_noise_squeeze(const uint8_t *seed, unsigned count1, unsigned count2) {
  csram_phase("noise");
  _cm_sponge(CSRAM_SHAKE256);
  copy_seed(AREA2->noise_seeds, count1 + count2, seed);
#pragma GCC unroll 9
  for (unsigned n = 0; n < count1 + count2; n++) number_seed(AREA2->noise_seeds[n], n);
  if (MLKEM_ETA1 == MLKEM_ETA2) {
    squeeze(0, count1 + count2, MLKEM_ETA1);
  } else {
    squeeze(0, count1, MLKEM_ETA1);
    if (count2) squeeze(count1, count2, MLKEM_ETA2);
  }
}

void mlkem_sample_noise(mlkem_poly *f, unsigned count, unsigned eta, const uint8_t *seed,
                        unsigned first) {
  csram_phase("noise");
  (void)seed;
  const uint32_t length = count * MLKEM_ENCODED_BYTES(2 * eta);
  if (eta == 2) count_in_nibbles(LINE(bits_of(first)), length / CSRAM_LINE_BYTES);
  _cm_unpacklow16_mm(f, count * sizeof *f, bits_of(first), length, 2 * eta);
}

void mlkem_ntt_of_noise(mlkem_poly *f, unsigned count) {
  csram_phase("ntt");
  loops_t loops = UNKNOWN_LOOPS;
  if (MLKEM_ETA1 == 2) {
    run_with(&loops, CM_SUBMOD16_MMR, count * POLY_LINES, work(2), LINE(f), OFFSET);
  } else {
    count_in_six_bits(&loops, LINE(f), count * POLY_LINES);
  }
  mlkem_transform(&loops, LINE(f), count, MLKEM_ETA1 == 2 ? 2 : 0);
}

void mlkem_add_noise(mlkem_poly *f, mlkem_poly *noise, unsigned count) {
  csram_phase("noise");
  loops_t loops = UNKNOWN_LOOPS;
  run(&loops, CM_ADDMOD16_MMM, lines(count * POLY_LINES), from(work(1)), from(LINE(f)),
      from(LINE(noise)));
  run_with(&loops, CM_SUBMOD16_MMR, count * POLY_LINES, LINE(f), work(1), OFFSET);
}
