// A: the Keccak engine squeezes a stream for each entry, and `sift` keeps the values below q.
#include "../poly.h"
#include "seeds.h"

enum { SEED_BYTES = MLKEM_SEED_BYTES + 2 };

static uint32_t kept_before;  // the engine's count runs on from call to call

void mlkem_matrix_begin(const uint8_t *rho, bool transposed) {
  csram_phase("matrix");
  kept_before = csram_status(CSRAM_STATUS_SIFT);
  _cm_param(CSRAM_PARAM_SIFT_BOUND, MLKEM_Q);
  copy_seed(AREA3->stream_seeds, K * K, rho);
#pragma GCC unroll 16
  for (unsigned entry = 0; entry < K * K; entry++) {
    const unsigned i = entry / K, j = entry % K;
    number_seed(AREA3->stream_seeds[entry], transposed ? i | j << 8 : j | i << 8);
  }
}

void mlkem_matrix_squeeze(unsigned first_row, unsigned count) {
  csram_phase("matrix");
  _cm_sponge(CSRAM_SHAKE128);
  repeat_job(count * K, sizeof AREA3->streams[0], NUMBERED_BYTES);
  _cm_hash_mm(AREA3->streams[first_row * K], STREAM_BYTES, AREA3->stream_seeds[first_row * K],
              SEED_BYTES);
}

void mlkem_matrix_sample(unsigned first_row, unsigned count) {
  csram_phase("matrix");
  repeat_job(count * K, sizeof(mlkem_poly), sizeof AREA3->streams[0]);
  _cm_sift16_mm(AREA2->matrix[first_row * K], sizeof(mlkem_poly), AREA3->streams[first_row * K],
                STREAM_BYTES, 12);
}

// For when a stream was too short: every entry again, a block at a time, for as long as it takes.
static __attribute__((noinline, cold)) void sample_patiently(void) {
  csram_line_t *block = AREA3->streams[0], *values = AREA3->streams[2];
  for (unsigned entry = 0; entry < K * K; entry++) {
    _cm_sponge(CSRAM_SHAKE128);
    _cm_absorb_m(AREA3->stream_seeds[entry], SEED_BYTES);
    for (unsigned filled = 0; filled < MLKEM_N;) {
      const uint32_t before = csram_status(CSRAM_STATUS_SIFT);
      _cm_squeeze_m(block, XOF_BLOCK_BYTES);
      _cm_sift16_mm(values, 2 * XOF_BLOCK_BYTES, block, XOF_BLOCK_BYTES, 12);
      const uint32_t kept = csram_status(CSRAM_STATUS_SIFT) - before;
      for (unsigned i = 0; i < kept && filled < MLKEM_N; i++) {
        csram_write16(AREA2->matrix[entry], filled++, csram_read16(values, i));
      }
    }
  }
}

const mlkem_poly *mlkem_matrix_end(void) {
  csram_phase("matrix");
  if (csram_status(CSRAM_STATUS_SIFT) - kept_before != K * K * MLKEM_N) sample_patiently();
  return (const mlkem_poly *)AREA2->matrix;
}
