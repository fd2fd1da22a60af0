// Wraps each operation, so that it leaves no secret behind, whatever it returns.
#include "kem.h"
#include "memory.h"

// Zeroes the dead stack below the caller, and the registers that a call may leave changed.
void mlkem_wipe_stack_and_registers(void);

// An operation has a frame of its own, below the wipe's caller. MLKEM_FLATTEN is for parts that
// only issue commands: compiled as one function, each command's fields become constants.
#ifdef MLKEM_FLATTEN
#define OWN_FRAME __attribute__((noinline, flatten))
#else
#define OWN_FRAME __attribute__((noinline))
#endif

static int ended(int status) {
  mlkem_end();
  return status;
}

static OWN_FRAME int generate_keys(uint8_t *pk, uint8_t *sk) {
  mlkem_begin();
  return ended(mlkem_generate_keys(pk, sk));
}

static OWN_FRAME int encapsulate(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
  mlkem_begin();
  return ended(mlkem_encapsulate(ct, ss, pk));
}

static OWN_FRAME int decapsulate(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
  mlkem_begin();
  return ended(mlkem_decapsulate(ss, ct, sk));
}

static inline __attribute__((always_inline)) int wiped(int status) {
  mlkem_wipe_stack_and_registers();
  return status;
}

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) { return wiped(generate_keys(pk, sk)); }

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
  return wiped(encapsulate(ct, ss, pk));
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
  return wiped(decapsulate(ss, ct, sk));
}
