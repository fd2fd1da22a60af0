// Byte strings in the C-SRAM: the DMA brings and delivers them, and the ALU compares and wipes.
#include "../../lib/bytes.h"
#include "commands.h"
#include "csram_dma.h"
#include "layout.h"

#define RESERVE(bank, type) CSRAM_BANK(bank) __attribute__((retain)) static type reserved_##type
#if CSRAM_BANKS >= 4
RESERVE(0, area0_t);
RESERVE(1, area1_t);
RESERVE(2, area2_t);
RESERVE(3, area3_t);
#else
typedef uint8_t all_areas_t[START3 + sizeof(area3_t)];
RESERVE(0, all_areas_t);
#endif

enum { SEED_LINES = sizeof(seed_lines_t) / CSRAM_LINE_BYTES };

void mlkem_begin(void) { _cm_param(CSRAM_PARAM_MODULUS16, MLKEM_Q); }

CSRAM_INLINE void wipe(loops_t *loops, const void *first, const void *end) {
  run(loops, CM_BCAST8_M, lines(LINE(end) - LINE(first)), from(LINE(first)), UNUSED, UNUSED);
}

static bool is_partly_wiped;

// While the last encoding runs, this wipes what that does not use.
void mlkem_forget_polys(void) {
  csram_phase("other");
  loops_t loops = UNKNOWN_LOOPS;
  wipe(&loops, AREA3->work, AREA3->work[K + 1]);
  wipe(&loops, AREA2->work, AREA2->m);
  is_partly_wiped = true;
}

void mlkem_end(void) {
  csram_phase("other");
  if (!is_partly_wiped) mlkem_forget_polys();
  is_partly_wiped = false;

  loops_t loops = UNKNOWN_LOOPS;
  wipe(&loops, AREA0->work, AREA0 + 1);
  wipe(&loops, AREA2->m, AREA2 + 1);
  _cm_sponge(CSRAM_SHAKE128);
  wipe(&loops, AREA2->z, AREA2->received_c);
  wipe(&loops, &AREA1->constant, AREA1->work[SPARES_AREA3 ? 2 * K : K + 1]);
  wipe(&loops, AREA1->bytes, &AREA1->constant);  // last, as the DMA may be reading them
  csram_scrub();
}

mlkem_poly *mlkem_polys(mlkem_poly_place place) {
  switch (place) {
    case MLKEM_MATRIX:
      return (mlkem_poly *)AREA2->matrix;
    case MLKEM_SECRET_ROW:
    case MLKEM_ERRORS:
      return (mlkem_poly *)AREA2->errors;
    case MLKEM_ADDEND:
      return (mlkem_poly *)AREA0->work[2 * K - 1];
    default:
      return (mlkem_poly *)AREA0->work;
  }
}

uint8_t *mlkem_bytes(mlkem_bytes_place place) {
  switch (place) {
    case MLKEM_M:
      return (uint8_t *)AREA2->m;
    case MLKEM_NOISE_SEED:
      return (uint8_t *)AREA2->noise_seed;
    case MLKEM_KEY:
      return (uint8_t *)AREA2->key;
    case MLKEM_REJECTION_KEY:
      return (uint8_t *)AREA2->rejection_key;
    case MLKEM_DIGEST:
      return (uint8_t *)AREA2->digest;
    case MLKEM_STORED_DIGEST:
      return (uint8_t *)AREA2->stored_digest;
    case MLKEM_Z:
      return (uint8_t *)AREA2 + offsetof(area2_t, received_c) - MLKEM_SEED_BYTES;
    case MLKEM_RHO:
      return (uint8_t *)AREA2->rho;
    case MLKEM_EK:
      return (uint8_t *)AREA1->ek;
    case MLKEM_RECEIVED_C:
      return (uint8_t *)AREA2->received_c;
    default:
      return (uint8_t *)AREA1->bytes;
  }
}

const uint8_t *mlkem_fetch(mlkem_bytes_place place, const uint8_t *from, size_t length) {
  csram_phase("other");
  csram_dma_in(mlkem_bytes(place), from, length);
  return mlkem_bytes(place);
}

uint8_t *mlkem_draft(mlkem_bytes_place place, uint8_t *to) {
  (void)to;
  return mlkem_bytes(place);
}

void mlkem_deliver(uint8_t *to, const uint8_t *from, size_t length) {
  csram_phase("other");
  csram_dma_out(to, from, length);
}

bool mlkem_same_digest(const uint8_t *a, const uint8_t *b) {
  csram_phase("other");
  uint32_t difference = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i < MLKEM_SEED_BYTES; i += 4) {
    difference |= cslib_load32(a + i) ^ cslib_load32(b + i);
  }
  return difference == 0;
}

void mlkem_replace_unless_equal(uint8_t *key, const uint8_t *other, const uint8_t *c,
                                const uint8_t *received) {
  csram_phase("other");
  loops_t loops = UNKNOWN_LOOPS;
  const uint32_t count = CSRAM_LINES_FOR(MLKEM_C_BYTES), last = work(0) + count - 1;
  const uint32_t bits_beyond = 8 * (count * CSRAM_LINE_BYTES - MLKEM_C_BYTES);
  const uint32_t change = LINE(AREA1->work[1]);  // area 2's room has been wiped already
  csram_line_t *zeros = &AREA1->constant, *differing = AREA1->work[0];

  run(&loops, CM_XOR_MMM, lines(SEED_LINES), from(change), from(LINE(key)), from(LINE(other)));
  run(&loops, CM_XOR_MMM, lines(count), from(work(0)), from(LINE(c)), from(LINE(received)));
  if (bits_beyond) _cm_slli_mm_raw(last, CSRAM_SOURCES(last, bits_beyond));
  count_above(&loops, differing, work(0), count, 0, zeros);
  _cm_splat16_rm(differing->u16);
  _cm_cmp16_rrm(zeros);
  run(&loops, CM_AND_MMR, lines(SEED_LINES), from(change), from(change), REGISTER);
  run(&loops, CM_XOR_MMM, lines(SEED_LINES), from(LINE(key)), from(LINE(key)), from(change));
}
