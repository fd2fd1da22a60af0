// For programs written against earlier releases: their names for sw/lib/bytes.h.
#ifndef FRODO_BYTES_H
#define FRODO_BYTES_H

#include "../lib/bytes.h"
#include "wipe_stack.h"

#define FRODO_WORD_ALIGNED CSLIB_WORD_ALIGNED
#define FRODO_COUNT CSLIB_COUNT
#define frodo_load32 cslib_load32
#define frodo_store32 cslib_store32
#define frodo_copy cslib_copy
#define frodo_wipe cslib_wipe

#endif
