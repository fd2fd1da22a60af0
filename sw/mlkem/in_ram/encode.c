// Encoding and compression (FIPS 203, 4.2.1). Thirty-two numbers fill whole words, so each loop
// takes that many a turn, and every shift in it is a constant.
#include "fractions.h"

enum { K = MLKEM_K, RUN = 32 };

// Compress takes the top bits of x / q, rounded. This fraction of 1 is 0.59 too large, which the
// bias evens out: with it every x up to q + 4 comes out right, and up to 8q for 5 bits or fewer.
enum { ONE = (1ull << 32) / Q + 1, BIAS = -1000 };

// What is written for x: its residue if `bits` is 12, and otherwise x compressed.
typedef struct {
  uint32_t factor, other;
} constants;

CSLIB_INLINE constants constants_for(unsigned bits) {
  if (bits == 12) return (constants){OPAQUE(FRACTION_ABOVE(1)), reducer()};
  // All but the message has had noise added, and with it eta2.
  const uint32_t surplus = bits == 1 ? 0 : MLKEM_ETA2;
  return (constants){OPAQUE((uint32_t)ONE), OPAQUE((1u << (31 - bits)) + BIAS - surplus * ONE)};
}

CSLIB_INLINE void pack(uint8_t *out, const mlkem_poly *f, unsigned count, unsigned bits) {
  const constants c = constants_for(bits);
  const uint16_t *const end = numbers_of(f + count);
  for (const uint16_t *from = numbers_of(f); from != end; from += RUN, out += 4 * bits) {
    uint32_t word = 0, next = from[0];
    UNROLLED for (unsigned i = 0; i < RUN; i++) {
      const uint32_t fraction = next * c.factor;
      if (i + 1 < RUN) next = from[slot(i + 1)];
      const uint32_t value =
          bits == 12 ? residue(fraction, c.other) : add_and_shift(fraction, c.other, 32 - bits);
      const unsigned at = i * bits % 32, room = 32 - at;
      word = OPAQUE(at ? with_bits_at(word, value, at, bits < room ? bits : room) : value);
      if (bits >= room) cslib_store32(out + i * bits / 32 * 4, word);
      if (bits > room) word = value >> room;
    }
  }
}

void mlkem_encode_vector(uint8_t *out, const mlkem_poly *f) {
  csram_phase("encode");
  pack(out, f, K, 12);
}

// With du or dv bits, f must have been through mlkem_add_noise. With 1 bit, it must not have.
void mlkem_compress(uint8_t *out, mlkem_poly *f, unsigned count, unsigned bits) {
  csram_phase("encode");
  if (bits == MLKEM_DU) {
    pack(out, f, count, MLKEM_DU);
  } else if (bits == MLKEM_DV) {
    pack(out, f, count, MLKEM_DV);
  } else {
    pack(out, f, count, 1);
  }
}

CSLIB_INLINE void unpack(mlkem_poly *f, const uint8_t *in, unsigned count, unsigned bits) {
  const uint32_t q = OPAQUE((uint32_t)Q);
  const uint32_t half = OPAQUE((2u * DECOMPRESSED_OFFSET + 1) << (bits - 1));
  uint16_t *const end = numbers_of(f + count);
  for (uint16_t *to = numbers_of(f); to != end; to += RUN, in += 4 * bits) {
    uint32_t words[MLKEM_DU];
    UNROLLED for (unsigned i = 0; i < bits; i++) words[i] = cslib_load32(in + 4 * i);
    UNROLLED for (unsigned i = 0; i < RUN; i++) {
      const uint32_t *word = words + i * bits / 32;
      const unsigned at = i * bits % 32, room = 32 - at;
      const uint32_t value =
          bits <= room ? bits_at(*word, at, bits) : bits_across(word[0], word[1], at, bits);
      to[slot(i)] = add_and_shift(value * q, half, bits);
    }
  }
}

// One bit each, two at a time: a byte beside itself, 12 places up, has bits k and k + 4 in the
// same place of each half.
CSLIB_INLINE void unpack_message(mlkem_poly *f, const uint8_t *in, unsigned count) {
  const uint32_t half_of_q = OPAQUE((Q + 1u) / 2), lowest = OPAQUE(BOTH(1));
  const uint32_t twice = OPAQUE(0x1001u), offset = OPAQUE(BOTH(DECOMPRESSED_OFFSET));
  for (pair *to = pairs_of(f), *end = pairs_of(f + count); to != end;
       to += 8 * GROUP_WORDS, in += 8) {
    uint32_t bytes[8];
    UNROLLED for (unsigned i = 0; i < 8; i++) bytes[i] = in[i];
    UNROLLED for (unsigned i = 0; i < 8 * GROUP_WORDS; i++) {
      to[i] = (bytes[i / GROUP_WORDS] * twice >> i % GROUP_WORDS & lowest) * half_of_q + offset;
    }
  }
}

// Leaves DECOMPRESSED_OFFSET more than each result. Only a message is secret.
void mlkem_decompress(mlkem_poly *f, const uint8_t *in, unsigned count, unsigned bits) {
  csram_phase("encode");
  if (bits == MLKEM_DU) {
    unpack(f, in, count, MLKEM_DU);
  } else if (bits == MLKEM_DV) {
    unpack(f, in, count, MLKEM_DV);
  } else {
    mlkem_mark_secret(f, count);
    unpack_message(f, in, count);
  }
}

// Each three bytes become a word. The last of four is loaded a byte early, to stay within the
// input.
void mlkem_decode_row(mlkem_poly *f, const uint8_t *in) {
  csram_phase("encode");
  mlkem_mark_secret(f, K);
  for (pair *to = pairs_of(f), *end = pairs_of(f + K); to != end; to += RUN, in += 3 * RUN) {
    UNROLLED for (unsigned i = 0; i < RUN; i += 4) {
      uint32_t words[4];
      UNROLLED for (unsigned k = 0; k < 4; k++) {
        words[k] = cslib_load32(in + 3 * (i + k) - (k == 3));
      }
      UNROLLED for (unsigned k = 0; k < 4; k++) to[i + k] = twelves_apart(words[k], k == 3 ? 8 : 0);
    }
  }
}

// Adding 2^12 - q carries into bit 12 of a half that is q or more.
bool mlkem_row_is_reduced(const mlkem_poly *f) {
  const uint32_t gap = OPAQUE(BOTH(4096 - Q));
  uint32_t sums = 0;
  for (const pair *from = pairs_of(f), *end = pairs_of(f + K); from != end; from += 2 * RUN) {
    UNROLLED for (unsigned i = 0; i < 2 * RUN; i += 2) {
      const uint32_t first = from[i], second = from[i + 1];
      sums = OPAQUE(sums | (first + gap) | (second + gap));
    }
  }
  return !(sums & BOTH(4096));
}
