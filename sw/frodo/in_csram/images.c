// Each image knows the one range of its bytes that is current.
#include "in_csram/images.h"

#include "../../lib/bytes.h"
#include "csram.h"
#include "params.h"

CSRAM_BANK(CSRAM_QUARTER3) static uint8_t pk_image[CRYPTO_PUBLICKEYBYTES];
CSRAM_BANK(CSRAM_QUARTER1) static uint8_t ct_image[CRYPTO_CIPHERTEXTBYTES];

typedef struct {
  const uint8_t *original;
  uint8_t *bytes;
  size_t size, from, to;
} image;

static image images[2];

void frodo_images_begin(const uint8_t *pk, const uint8_t *ct) {
  images[0] = (image){pk, pk_image, sizeof pk_image, 0, 0};
  images[1] = (image){ct, ct_image, ct ? sizeof ct_image : 0, 0, 0};
}

static size_t offset_in(const image *of, const uint8_t *bytes) {
  return (uintptr_t)bytes - (uintptr_t)of->original;
}

static image *holder(const uint8_t *bytes) {
  return offset_in(&images[0], bytes) < images[0].size ? &images[0] : &images[1];
}

uint8_t *frodo_image_of(const uint8_t *bytes) {
  const image *of = holder(bytes);
  return offset_in(of, bytes) < of->size ? of->bytes + offset_in(of, bytes) : NULL;
}

uint8_t *frodo_image_fetch(const uint8_t *bytes, size_t length) {
  image *of = holder(bytes);
  const size_t from = offset_in(of, bytes), to = from + length;
  if (of->from == of->to) of->from = of->to = from;
  if (from < of->from) {
    cslib_copy(of->bytes + from, bytes, of->from - from);
    of->from = from;
  }
  if (to > of->to) {
    cslib_copy(of->bytes + of->to, of->original + of->to, to - of->to);
    of->to = to;
  }
  return of->bytes + from;
}

void frodo_image_publish(uint8_t *bytes, size_t length) {
  image *of = holder(bytes);
  const size_t from = offset_in(of, bytes);
  cslib_copy(bytes, of->bytes + from, length);
  if (of->from == of->to) of->from = from;
  of->to = from + length;
}
