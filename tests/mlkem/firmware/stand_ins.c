// Stand-ins for functions that the core calls. A test renames a call with a macro: the linker's
// --wrap would miss the calls that link-time optimization resolves.
#include "../lib/bytes.h"
#include "csram.h"
#include "poly.h"

// Samples the matrix from a fixed seed, which it fetches as encapsulation fetches rho.
void fixed_matrix_begin(const uint8_t *rho, bool transposed) {
  static const uint8_t fixed[MLKEM_SEED_BYTES] CSLIB_WORD_ALIGNED = {1};
  (void)rho;
  mlkem_matrix_begin(mlkem_fetch(MLKEM_RHO, fixed, sizeof fixed), transposed);
}

// The rest are faulty. This one keeps a copy of m or d, and branches on it.
void leaky_end(void) {
  static uint8_t copy[MLKEM_SEED_BYTES] CSLIB_WORD_ALIGNED __attribute__((used));
  mlkem_deliver(copy, mlkem_bytes(MLKEM_M), sizeof copy);
  mlkem_end();
  for (size_t i = 0; i < sizeof copy; i++) {
    if (((volatile uint8_t *)copy)[i] & 1) __asm__ volatile("nop");
  }
}

void end_without_wiping(void) {
#if CSRAM_HAS_KECCAK
  _cm_sync();
#endif
}

void no_stack_wipe(void) {}

void replace_with_early_exit(uint8_t *key, const uint8_t *other, const uint8_t *c,
                             const uint8_t *received) {
  mlkem_replace_unless_equal(key, other, c, received);
  const volatile uint8_t *ours = c, *theirs = received;
  for (size_t i = 0; i < MLKEM_C_BYTES && ours[i] == theirs[i]; i++) continue;
}

bool always_reduced(const mlkem_poly *f) {
  (void)f;
  return true;
}

bool never_the_same_digest(const uint8_t *a, const uint8_t *b) {
  (void)a, (void)b;
  return false;
}
