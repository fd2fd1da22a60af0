// The product at the heart of every plain-LWE scheme. The file that is linked decides how it runs.
#ifndef LWE_H
#define LWE_H

#include <stddef.h>
#include <stdint.h>

// b (m x l) += a (m x n) s (n x l), mod 2^16: given E in b, it leaves B = AS + E there.
//
// The matrices are row-major in RAM, with no padding, and b overlaps neither of the others. Any
// size from 1 up will do, and any alignment that C allows. No branch or address depends on an
// entry. The C-SRAM is idle on return; working copies of s and b are not wiped.
void lwe_mul_add(uint16_t *b, const uint16_t *a, const uint16_t *s, size_t m, size_t n, size_t l);

#endif
