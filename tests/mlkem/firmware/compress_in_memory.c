// Compresses and decompresses, in the C-SRAM, polynomials and bytes that the test chose.
#include "csram_dma.h"
#include "poly.h"

enum { POLYS = 14 };

uint32_t bits;
mlkem_poly numbers[POLYS], decompressed[POLYS];
uint8_t fields[POLYS * MLKEM_ENCODED_BYTES(12)], compressed[sizeof fields];

int main(void) {
  const size_t length = MLKEM_ENCODED_BYTES(bits);
  mlkem_poly *f = mlkem_polys(MLKEM_PRODUCT);
  mlkem_begin();
  for (unsigned i = 0; i < POLYS; i++) {
    csram_dma_in(f, &numbers[i], sizeof *f);
    mlkem_compress(mlkem_bytes(MLKEM_C), f, 1, bits);
    mlkem_deliver(compressed + i * length, mlkem_bytes(MLKEM_C), length);

    mlkem_decompress(f, mlkem_fetch(MLKEM_RECEIVED_C, fields + i * length, length), 1, bits);
    csram_dma_out(&decompressed[i], f, sizeof *f);
  }
  mlkem_end();
  return 0;
}
