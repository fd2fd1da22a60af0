// Cutting matrices into blocks, and copying those between RAM and the C-SRAM.
#ifndef LWE_BLOCKS_H
#define LWE_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

#define LESSER(a, b) ((a) < (b) ? (a) : (b))

// Copies `rows` rows of `columns` entries. Pitches are in entries.
void lwe_copy_block(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t rows,
                    size_t columns);

#endif
