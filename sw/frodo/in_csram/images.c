// Each image knows the one range of its bytes that is current.
#include "in_csram/images.h"

#include "../../lib/bytes.h"
#include "hardware.h"
#include "matrix.h"
#if FRODO_USES_DMA
#include "csram_dma.h"
#endif

CSRAM_BANK(CSRAM_QUARTER3) static uint8_t pk_image[CRYPTO_PUBLICKEYBYTES];
CSRAM_BANK(CSRAM_QUARTER1) static uint8_t ct_image[CRYPTO_CIPHERTEXTBYTES];

typedef struct {
  const uint8_t *original;
  uint8_t *bytes;
  size_t size, from, to;
#if FRODO_USES_DMA
  size_t unsent_from, unsent_to;  // published, but not yet on their way to the RAM
  uint8_t *mirror;
#endif
} image;

static image images[2];

void frodo_images_begin(const uint8_t *pk, const uint8_t *ct) {
  images[0] = (image){.original = pk, .bytes = pk_image, .size = sizeof pk_image};
  images[1] = (image){.original = ct, .bytes = ct_image, .size = ct ? sizeof ct_image : 0};
}

uint8_t *frodo_image_pk(void) { return (uint8_t *)images[0].original; }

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

#if FRODO_USES_DMA

#define copy_in csram_dma_in

static void send_up_to(image *of, size_t end) {
  const size_t from = of->unsent_from, to = end < of->unsent_to ? end : of->unsent_to;
  if (to <= from) return;
  csram_dma_out((uint8_t *)of->original + from, of->bytes + from, to - from);
  if (of->mirror) csram_dma_out(of->mirror + from, of->bytes + from, to - from);
  of->unsent_from = to;
}

// A copy would hold up the queue until the engine had written all of these bytes. So they go out as
// they are fetched, and the hash follows the engine as closely as the DMA does.
void frodo_image_publish(uint8_t *bytes, size_t length) {
  image *of = holder(bytes);
  const size_t from = offset_in(of, bytes), to = from + length;
  if (of->from == of->to) of->from = of->unsent_from = from;
  if (from < of->from) of->from = of->unsent_from = from;
  if (to > of->to) of->to = of->unsent_to = to;
}

void frodo_prefetch(const uint8_t *bytes, size_t length) { frodo_image_fetch(bytes, length); }

void frodo_mirror_pk(uint8_t *mirror) {
  cslib_copy(mirror, images[0].original, FRODO_SEED_A_BYTES);
  images[0].mirror = mirror;
}

#else

#define copy_in cslib_copy

static void send_up_to(image *of, size_t end) { (void)of, (void)end; }

void frodo_image_publish(uint8_t *bytes, size_t length) {
  image *of = holder(bytes);
  const size_t from = offset_in(of, bytes);
  cslib_copy(bytes, of->bytes + from, length);
  if (of->from == of->to) of->from = from;
  of->to = from + length;
}

#endif

uint8_t *frodo_image_fetch(const uint8_t *bytes, size_t length) {
  image *of = holder(bytes);
  const size_t from = offset_in(of, bytes), to = from + length;
  if (of->from == of->to) of->from = of->to = from;
  if (from < of->from) {
    copy_in(of->bytes + from, bytes, of->from - from);
    of->from = from;
  }
  if (to > of->to) {
    copy_in(of->bytes + of->to, of->original + of->to, to - of->to);
    of->to = to;
  }
  send_up_to(of, to);
  return of->bytes + from;
}
