// W = B'S with S in two additive shares mod 2^16, after Howe et al.: a mask R, and S - R.
// The two steps end with the C-SRAM idle, so they run alike in a decapsulation and in the leakage
// test.
#ifndef FRODO_SHARES_H
#define FRODO_SHARES_H

#include "matrix.h"

// Until encryption starts, nothing else needs B'.
#define FRODO_MASK frodo_b_prime

// Draws a fresh FRODO_MASK and subtracts it from `st`, then clears what remembers S. This step
// handles S itself. Each back end has its own.
void frodo_split(frodo_matrix *st);

// Clears `w` and every working copy of the share that made it, so that the other share never
// overwrites this one. Each back end has its own.
void frodo_forget_share(frodo_matrix *w);

// Sets `of_mask` to B'R, and `w` to B'(S - R). No value here depends on S.
void frodo_multiply_shares(frodo_matrix *w, uint16_t of_mask[FRODO_SMALL_ENTRIES], frodo_matrix *b,
                           frodo_matrix *st);

#endif
