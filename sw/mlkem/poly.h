// Sampling, arithmetic and encoding, each on `count` polynomials at once (FIPS 203, 4.2 and 4.3).
//
// A linked part may keep a polynomial in another form after each step. So each function says what
// it leaves, and takes nothing else:
//   entry      in the NTT domain, in a row of a matrix, below 2^12 but perhaps not below q
//   noise      small, as sampled
//   transform  in the NTT domain
//   plain      any other
#ifndef MLKEM_POLY_H
#define MLKEM_POLY_H

#include "memory.h"

// A, or its transpose, is made in steps, so that a part can work on it in the background. Between
// the first and the last, squeeze each row once and then sample it. The time may depend on rho,
// which is public, and must stay in place until the last step.
void mlkem_matrix_begin(const uint8_t *rho, bool transposed);
void mlkem_matrix_squeeze(unsigned first_row, unsigned count);
// Entries: SampleNTT, for `count` rows of MLKEM_MATRIX.
void mlkem_matrix_sample(unsigned first_row, unsigned count);
const mlkem_poly *mlkem_matrix_end(void);

// Announces the noise that this seed is to give: so many with eta1, and then so many with eta2.
void mlkem_noise_squeeze(const uint8_t *seed, unsigned count1, unsigned count2);
// Noise: f[i] = SamplePolyCBD_eta(PRF_eta(seed, first + i)).
void mlkem_sample_noise(mlkem_poly *f, unsigned count, unsigned eta, const uint8_t *seed,
                        unsigned first);

// Comes before an operation's first NTT.
void mlkem_prepare_ntt(bool inverse_too);

// Transforms, in place in MLKEM_VECTOR: of noise that was sampled with eta1, or of what was
// decompressed.
void mlkem_ntt_of_noise(mlkem_poly *f, unsigned count);
void mlkem_ntt(mlkem_poly *f, unsigned count);

// k transforms: out = matrix * vector + addend, from k x k entries and two vectors of transforms.
void mlkem_multiply_add(mlkem_poly *out, const mlkem_poly *matrix, const mlkem_poly *vector,
                        const mlkem_poly *addend);

// Plain: out = the inverse NTT of matrix * vector, from `count` rows of entries, and k transforms.
void mlkem_multiply_and_invert(mlkem_poly *out, const mlkem_poly *matrix, unsigned count,
                               const mlkem_poly *vector);

// Plain: f += noise that was sampled with eta2. Uses up the noise.
void mlkem_add_noise(mlkem_poly *f, mlkem_poly *noise, unsigned count);

// Plain, for one polynomial: f = f + g, and f = g - f, where g was decompressed.
void mlkem_add(mlkem_poly *f, const mlkem_poly *g);
void mlkem_subtract_from(mlkem_poly *f, const mlkem_poly *g);

// ByteEncode_12 of k transforms, which stay as they are.
void mlkem_encode_vector(uint8_t *out, const mlkem_poly *f);

// k entries: ByteDecode_12.
void mlkem_decode_row(mlkem_poly *f, const uint8_t *in);

// Whether all that a row was decoded from was below q. For public rows only.
bool mlkem_row_is_reduced(const mlkem_poly *f);

// ByteEncode_bits(Compress_bits(f)), for `bits` of 1, du or dv. Uses up f, which is plain.
// A part may leave an offset for this to remove: f has had mlkem_add_noise unless `bits` is 1.
void mlkem_compress(uint8_t *out, mlkem_poly *f, unsigned count, unsigned bits);

// Plain: f = Decompress_bits(ByteDecode_bits(in)).
void mlkem_decompress(mlkem_poly *f, const uint8_t *in, unsigned count, unsigned bits);

#endif
