// Images in the C-SRAM of the operation's pk and ct. Each is both hashed and packed or unpacked,
// and with an image its bytes cross the bus once.
#ifndef FRODO_IMAGES_H
#define FRODO_IMAGES_H

#include <stddef.h>
#include <stdint.h>

void frodo_images_begin(const uint8_t *pk, const uint8_t *ct);

// The operation's pk, in RAM.
uint8_t *frodo_image_pk(void);

// Where a byte of pk or ct belongs in its image; NULL for any other byte.
uint8_t *frodo_image_of(const uint8_t *bytes);

// Brings these bytes of pk or ct into the image, unless they are there, and returns their place.
uint8_t *frodo_image_fetch(const uint8_t *bytes, size_t length);

// Copies these bytes out of the image, where an engine writes them. Each range adjoins those before
// it. With a DMA the copy starts only when they are fetched, as all are for their hash.
void frodo_image_publish(uint8_t *bytes, size_t length);

#endif
