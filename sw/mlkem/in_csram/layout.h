// Where `nmc-full` keeps everything. There are four areas, each at the start of a bank, since an
// operation takes one cycle only if its two sources and its destination are in three banks. An
// engine takes a bank from the ALU, so what the engines use at one time is spread over the areas.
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
  FACTOR_SLOTS = 18,
};

// The blocks that are squeezed for each entry of A before any is looked at. Three are too few for
// one entry in 120, and four for one in 2^105.
#ifndef MLKEM_STREAM_BLOCKS
#define MLKEM_STREAM_BLOCKS 4
#endif

enum {
  STREAM_BYTES = MLKEM_STREAM_BLOCKS * XOF_BLOCK_BYTES,
  LONGEST_STRING = MLKEM_C_BYTES > MLKEM_VECTOR_BYTES ? MLKEM_C_BYTES : MLKEM_VECTOR_BYTES,
};

#define LINES_OF(bytes) [CSRAM_LINES_FOR(bytes)]
typedef csram_line_t poly_lines_t[POLY_LINES], seed_lines_t LINES_OF(MLKEM_SEED_BYTES);

// Room for the NTT's factors, which twiddles.h shares out.
typedef csram_line_t factor_lines_t[FACTOR_SLOTS][HALF_LINES];

// With long lines, most of the forward NTT's layers need a fourth place for their results. They
// then take one in area 1 at the price of a stall, since `sift` leaves them almost no turn in
// area 3.
enum { SPARES_AREA3 = CSRAM_LANES16 >= 32 };

typedef struct {
  factor_lines_t factors;
  poly_lines_t work[2 * K];  // MLKEM_VECTOR and MLKEM_PRODUCT; the last is MLKEM_ADDEND too
} area0_t;

typedef struct {
  factor_lines_t factors;
  csram_line_t ek LINES_OF(MLKEM_EK_BYTES);
  csram_line_t bytes LINES_OF(LONGEST_STRING);  // dk_pke, the PRF's output and c, by turns
  csram_line_t constant;
  poly_lines_t work[(K + 1) * K];  // beyond the first 2k, only for the matrix, which is public
} area1_t;

typedef struct {
  factor_lines_t factors;
  seed_lines_t z;  // at the end of these lines, so that z || c is one string
  csram_line_t received_c LINES_OF(MLKEM_C_BYTES);
  poly_lines_t matrix[(K + 1) * K];
  seed_lines_t rho, digest, stored_digest;
  poly_lines_t work[K + 1];
  poly_lines_t errors[K + 1];  // or a vector that is being decoded or encoded
  csram_line_t m LINES_OF(MLKEM_SEED_BYTES + 1);
  seed_lines_t noise_seed, key, rejection_key;
  csram_line_t noise_seeds[2 * K + 1] LINES_OF(NUMBERED_BYTES);
} area2_t;

typedef struct {
  csram_line_t streams[K * K] LINES_OF(STREAM_BYTES);
  csram_line_t stream_seeds[K * K] LINES_OF(NUMBERED_BYTES);
  csram_line_t work[(K + 1) * K][HALF_LINES];  // beyond the first k + 1, only for the matrix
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
