// The key that stays in the memory. S waits between calls packed into 5 bits an entry, which is how
// it fits beside the working matrices of n = 1344.
#include "resident.h"

#include <stdbool.h>

#include "../../lib/bytes.h"
#include "in_csram/layout.h"
#include "key_form.h"

enum {
  ENTRY_BITS = 5,  // two's complement
  SIGN_BIT = 1 << (ENTRY_BITS - 1),
  S_BYTES = WIDE_LINES * CSRAM_LINE_BYTES,
  PACKED_BYTES = S_BYTES / 16 * ENTRY_BITS,
  PACKED_LINES = CSRAM_LINES_FOR(PACKED_BYTES),
  PAGE_BYTES = 8192,
};
_Static_assert(CSLIB_COUNT(((int[]){FRODO_NOISE_TABLE})) < SIGN_BIT, "the noise must fit an entry");

// csram_scrub loads the first word of every bank, so no bank may start within the key.
CSRAM_BANK(CSRAM_QUARTER2)
static struct {
  csram_line_t unused, packed_s[PACKED_LINES];
} page __attribute__((aligned(PAGE_BYTES)));
_Static_assert(sizeof page <= PAGE_BYTES && PAGE_BYTES <= CSRAM_BANK_BYTES, "one page, one bank");

// s || pk || pkh
static uint8_t rest_of_key[CRYPTO_SECRETKEYBYTES - 2 * FRODO_LARGE_ENTRIES] CSLIB_WORD_ALIGNED;
static bool has_key;

// Combines every entry of a matrix with one value, in place.
#define APPLY(instruction, matrix, value)        \
  do {                                           \
    _cm_bcast16_r(value);                        \
    for_each_line((matrix).line_count);          \
    instruction((matrix).lines, (matrix).lines); \
  } while (0)

static void keep(uint8_t *st) {
  (void)st;
  csram_phase("pack");
  _cm_pack_mm(page.packed_s, PACKED_BYTES, frodo_s.lines, S_BYTES, ENTRY_BITS);
}

static void recall(void) {
  csram_phase("pack");
  _cm_unpack_mm(frodo_s.lines, S_BYTES, page.packed_s, PACKED_BYTES, ENTRY_BITS);
  APPLY(_cm_xor_mmr, frodo_s, SIGN_BIT);
  APPLY(_cm_sub16_mmr, frodo_s, SIGN_BIT);
}

// frodo_c = C - frodo_c
static void subtract_from_c2(void) {
  for_each_line(SMALL_LINES);
  _cm_sub16_mmm(frodo_c.lines, frodo_received_c2.lines, frodo_c.lines);
}

// The CPU is about to read W. An exact B'S is 64 linear equations in S, and n / 8 of them would
// give S away; so C - W is rounded here, and W then says no more than the message does.
static void round_product(void) {
  enum { STEP = 1 << (FRODO_LOG_Q - FRODO_MESSAGE_BITS) };
  subtract_from_c2();
  APPLY(_cm_add16_mmr, frodo_c, STEP / 2);
  APPLY(_cm_and_mmr, frodo_c, FRODO_Q_MASK & -STEP);
  subtract_from_c2();
}

static void multiply(const uint8_t *st) {
  (void)st;
  recall();
  frodo_set_bs(&frodo_c, &frodo_received_c1, &frodo_s);
  round_product();
}

static const frodo_key_form kResidentForm = {0, keep, multiply};

int frodo_resident_keypair(uint8_t *pk) {
  has_key = true;
  return frodo_keypair_in_form(&kResidentForm, pk, rest_of_key);
}

int frodo_resident_dec(uint8_t *ss, const uint8_t *ct) {
  return has_key ? frodo_dec_in_form(&kResidentForm, ss, ct, rest_of_key) : -1;
}

void frodo_resident_destroy(void) {
  has_key = false;
  zero_lines(page.packed_s, PACKED_LINES);
  cslib_wipe(rest_of_key, sizeof rest_of_key);
  csram_scrub();
}
