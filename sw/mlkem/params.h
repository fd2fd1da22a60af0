// The parameters of FIPS 203, Table 2, and the sizes of Table 3. The build defines MLKEM_K.
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#define MLKEM_N 256
#define MLKEM_Q 3329
#define MLKEM_ETA1 (MLKEM_K == 2 ? 3 : 2)
#define MLKEM_ETA2 2
#define MLKEM_DU (MLKEM_K == 4 ? 11 : 10)
#define MLKEM_DV (MLKEM_K == 4 ? 5 : 4)

#define MLKEM_SEED_BYTES 32  // also of a message, a digest and a shared key
#define MLKEM_ENCODED_BYTES(bits) (MLKEM_N * (bits) / 8)
#define MLKEM_VECTOR_BYTES (MLKEM_K * MLKEM_ENCODED_BYTES(12))
#define MLKEM_C1_BYTES (MLKEM_K * MLKEM_ENCODED_BYTES(MLKEM_DU))

#define MLKEM_EK_BYTES (MLKEM_VECTOR_BYTES + MLKEM_SEED_BYTES)
#define MLKEM_DK_BYTES (MLKEM_VECTOR_BYTES + MLKEM_EK_BYTES + 2 * MLKEM_SEED_BYTES)
#define MLKEM_C_BYTES (MLKEM_C1_BYTES + MLKEM_ENCODED_BYTES(MLKEM_DV))

#endif
