// The product as a plain triple loop.
#include "lwe.h"

void lwe_mul_add(uint16_t *b, const uint16_t *a, const uint16_t *s, size_t m, size_t n, size_t l) {
  for (size_t i = 0; i < m; i++) {
    for (size_t k = 0; k < l; k++) {
      uint16_t sum = 0;
      for (size_t j = 0; j < n; j++) sum += (uint32_t)a[i * n + j] * s[j * l + k];
      b[i * l + k] += sum;
    }
  }
}
