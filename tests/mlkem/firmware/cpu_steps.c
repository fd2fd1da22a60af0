// Runs one step of the CPU's arithmetic on numbers that the test chose.
#include "in_ram/ntt.h"
#include "in_ram/symmetric.h"

enum { K = MLKEM_K, POLYS = 256 };
enum { NTT_OF_NOISE, NTT, INVERSE_NTT, MULTIPLY_ADD, MULTIPLY, COMPRESS, DECOMPRESS, ENCODE, SIFT };

struct {
  uint32_t step, count, bits;
} request;
mlkem_poly input[POLYS], output[POLYS];

int main(void) {
  const unsigned count = request.count;
  // A product's input is the vector, the addend and the matrix.
  const mlkem_poly *addend = input + K, *matrix = addend + K;
  uint8_t *bytes = (uint8_t *)output;
  switch (request.step) {
    case NTT_OF_NOISE:
      mlkem_ntt_of_noise(output, count);
      break;
    case NTT:
      mlkem_ntt(output, count);
      break;
    case INVERSE_NTT:
      mlkem_inverse_ntt(output, count);
      break;
    case MULTIPLY_ADD:
      mlkem_multiply_add(output, matrix, input, addend);
      break;
    case MULTIPLY:
      mlkem_multiply_and_invert(output, matrix, count, input);
      break;
    case COMPRESS:
      mlkem_compress(bytes, input, count, request.bits);
      break;
    case DECOMPRESS:
      mlkem_decompress(output, (uint8_t *)input, count, request.bits);
      break;
    case ENCODE:
      for (unsigned i = 0; i < count; i += K) {
        mlkem_encode_vector(bytes + i * MLKEM_ENCODED_BYTES(12), input + i);
      }
      break;
    case SIFT:
      // Reports in `count` how many numbers it kept.
      request.count = mlkem_sift(numbers_of(output), numbers_of(output + POLYS - 1),
                                 pairs_of(input), pairs_of(input + count)) -
                      numbers_of(output);
      break;
  }
  return 0;
}
