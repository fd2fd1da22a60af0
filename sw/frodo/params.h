// The sizes of one FrodoKEM variant.
//
// The build defines FRODO_N, FRODO_LOG_Q, FRODO_MESSAGE_BITS, FRODO_SEED_SE_BYTES,
// FRODO_SALT_BYTES, FRODO_HASH_RATE and FRODO_NOISE_TABLE from the host's variants.py.
// All else follows from those. Assembly may include this file.
#ifndef FRODO_PARAMS_H
#define FRODO_PARAMS_H

#if FRODO_N % 16 != 0
#error "FRODO_N must be a multiple of 16"
#endif

#define FRODO_NBAR 8
#define FRODO_Q_MASK ((1 << FRODO_LOG_Q) - 1)

// Entries of an n x 8 or 8 x n matrix, and of an 8 x 8 one.
#define FRODO_LARGE_ENTRIES (FRODO_N * FRODO_NBAR)
#define FRODO_SMALL_ENTRIES (FRODO_NBAR * FRODO_NBAR)
#define FRODO_LARGE_PACKED_BYTES (FRODO_LARGE_ENTRIES * FRODO_LOG_Q / 8)
#define FRODO_SMALL_PACKED_BYTES (FRODO_SMALL_ENTRIES * FRODO_LOG_Q / 8)

#define FRODO_SEED_A_BYTES 16
// The length of s, u, k, pkh and the shared secret.
#define FRODO_SECRET_BYTES (FRODO_SMALL_ENTRIES * FRODO_MESSAGE_BITS / 8)

#define CRYPTO_BYTES FRODO_SECRET_BYTES
#define CRYPTO_PUBLICKEYBYTES (FRODO_SEED_A_BYTES + FRODO_LARGE_PACKED_BYTES)
#define CRYPTO_SECRETKEYBYTES \
  (2 * FRODO_SECRET_BYTES + CRYPTO_PUBLICKEYBYTES + 2 * FRODO_LARGE_ENTRIES)
#define CRYPTO_CIPHERTEXTBYTES \
  (FRODO_LARGE_PACKED_BYTES + FRODO_SMALL_PACKED_BYTES + FRODO_SALT_BYTES)

// The rows of A that tuned products hold at once: a divisor of n that keeps them within 128 KiB.
#if FRODO_N <= 724
#define FRODO_BLOCK_ROWS (FRODO_N / 8)
#elif FRODO_N <= 1024
#define FRODO_BLOCK_ROWS (FRODO_N / 16)
#else
#define FRODO_BLOCK_ROWS (FRODO_N / 32)
#endif

#endif
