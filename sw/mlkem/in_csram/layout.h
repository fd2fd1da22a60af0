// Where `nmc-full` keeps everything. There are four areas, each at the start of a bank, since an
// operation takes one cycle only if its two sources and its destination are in three banks. What
// the engines work on in the background is in the last.
//
// Addresses are constants, so that the CPU need not compute a command's fields. A program that
// links this must keep no CSRAM_BANK data of its own.
#ifndef MLKEM_LAYOUT_H
#define MLKEM_LAYOUT_H

#include <stddef.h>

#include "../memory.h"
#include "csram.h"

enum {
  K = MLKEM_K,
  POLY_LINES = sizeof(mlkem_poly) / CSRAM_LINE_BYTES,
  HALF_LINES = POLY_LINES / 2,
  LANE_BITS = __builtin_ctz(CSRAM_LANES16),  // of a coefficient's index, those that pick its lane
  NUMBERED_BYTES = CSRAM_LINES_FOR(MLKEM_SEED_BYTES + 2) * CSRAM_LINE_BYTES,
  XOF_BLOCK_BYTES = 168,
};

// The blocks that are squeezed for each entry of A before any is looked at. Three are too few for
// one entry in 120, and four for one in 2^105.
#ifndef MLKEM_STREAM_BLOCKS
#define MLKEM_STREAM_BLOCKS 4
#endif

#define LINES_OF(bytes) [CSRAM_LINES_FOR(bytes)]
typedef csram_line_t poly_lines_t[POLY_LINES], seed_lines_t LINES_OF(MLKEM_SEED_BYTES);

// Each area's factors are those of the NTT's layers that read them from there: see twiddles.h.
typedef csram_line_t factor_lines_t[18 * HALF_LINES];

typedef struct {
  factor_lines_t factors;
  poly_lines_t work[2 * K];  // MLKEM_VECTOR and MLKEM_PRODUCT
} area0_t;

typedef struct {
  factor_lines_t factors;
  csram_line_t constant;
  poly_lines_t work[(K + 1) * K];
} area1_t;

typedef struct {
  factor_lines_t factors;
  poly_lines_t work[2 * K];
} area2_t;

typedef struct {
  csram_line_t streams[K * K] LINES_OF(MLKEM_STREAM_BLOCKS *XOF_BLOCK_BYTES);
  csram_line_t stream_seeds[K * K] LINES_OF(NUMBERED_BYTES);
  poly_lines_t matrix[(K + 1) * K];
  csram_line_t ek LINES_OF(MLKEM_EK_BYTES);
  seed_lines_t rho, digest, stored_digest;

  // From here on everything is secret, but for the received ciphertext.
  seed_lines_t z;  // at the end of its lines, so that z || c is one string
  csram_line_t received_c LINES_OF(MLKEM_C_BYTES);
  csram_line_t m LINES_OF(MLKEM_SEED_BYTES + 1);
  seed_lines_t noise_seed, key, rejection_key;
  csram_line_t noise_seeds[2 * K + 1] LINES_OF(NUMBERED_BYTES);
  csram_line_t bytes LINES_OF(MLKEM_EK_BYTES);  // dk_pke, the PRF's output and c, by turns
  poly_lines_t errors[K + 1];                   // or s, as it is decoded or encoded
  poly_lines_t addend;
  poly_lines_t work[K];
} area3_t;

// As the linker places them: an area that is too long for its bank pushes the next one on.
#define START_OF(bank, after) \
  (CSRAM_BANKS >= 4 && (bank) * CSRAM_BANK_BYTES > (after) ? (bank) * CSRAM_BANK_BYTES : (after))
enum {
  START1 = START_OF(1, sizeof(area0_t)),
  START2 = START_OF(2, START1 + sizeof(area1_t)),
  START3 = START_OF(3, START2 + sizeof(area2_t)),
};
#define AREA0 ((area0_t *)CSRAM_BASE_ADDR)
#define AREA1 ((area1_t *)(CSRAM_BASE_ADDR + START1))
#define AREA2 ((area2_t *)(CSRAM_BASE_ADDR + START2))
#define AREA3 ((area3_t *)(CSRAM_BASE_ADDR + START3))

#define LINE(address) CSRAM_LINE_INDEX(address)

// The first line of an area's room for polynomials.
CSRAM_INLINE uint32_t work(unsigned area) {
  return area == 0   ? LINE(AREA0->work)
         : area == 1 ? LINE(AREA1->work)
         : area == 2 ? LINE(AREA2->work)
                     : LINE(AREA3->work);
}

#endif
