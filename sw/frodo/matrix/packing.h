// Entries to bytes and back on the CPU: FRODO_LOG_Q bits each, top bit first.
#ifndef FRODO_PACKING_H
#define FRODO_PACKING_H

#include <stddef.h>
#include <stdint.h>

// `count` is a multiple of 16, and `entries` is word-aligned, in RAM or the C-SRAM. Packing reduces
// the entries mod q. Unpacking may leave anything in the bits above q, as all arithmetic does.
void frodo_pack_entries(uint8_t *bytes, const uint16_t *entries, size_t count);
void frodo_unpack_entries(uint16_t *entries, const uint8_t *bytes, size_t count);

#endif
