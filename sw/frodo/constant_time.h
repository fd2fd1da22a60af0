// For programs written against earlier releases: their names for sw/lib/constant_time.h.
#ifndef FRODO_CONSTANT_TIME_H
#define FRODO_CONSTANT_TIME_H

#include "../lib/constant_time.h"

#define frodo_opaque cslib_opaque
#define frodo_nonzero_mask cslib_nonzero_mask
#define frodo_replace_if cslib_replace_if

#endif
