// Single instructions for the tuned CPU code. GCC keeps them in the order written, which is chosen
// so that no load is used in the next cycle and no register is spilled.
#ifndef CPU_INSTRUCTIONS_H
#define CPU_INSTRUCTIONS_H

#include "../kernel.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 128")

enum { PER_WORD = 32 / BITS };

// A word with this value in each lane.
#define IN_EACH_LANE(value) ((value) * (UINT32_MAX / (UINT32_MAX >> (32 - BITS))))

// Hides a value from GCC, which would turn a product with it into several shifts and additions, or
// keep a register for each pointer that it can derive from it.
#define HIDDEN(value)             \
  ({                              \
    __auto_type hidden = (value); \
    __asm__("" : "+r"(hidden));   \
    hidden;                       \
  })

#define LOAD_ELEMENT_8 "lb"
#define LOAD_ELEMENT_16 "lh"
#define LOAD_ELEMENT_32 "lw"
#define STORE_ELEMENT_8 "sb"
#define STORE_ELEMENT_16 "sh"
#define STORE_ELEMENT_32 "sw"
#define LOAD_ELEMENT SIZED(LOAD_ELEMENT_, )
#define STORE_ELEMENT SIZED(STORE_ELEMENT_, )

#define DEFINE_LOAD(name, mnemonic, bytes)                                                  \
  INLINE uint32_t name(const void *from) {                                                  \
    uint32_t value;                                                                         \
    __asm__ volatile(mnemonic " %0, %1" : "=r"(value) : "m"(*(const char (*)[bytes])from)); \
    return value;                                                                           \
  }
#define DEFINE_STORE(name, mnemonic, bytes)                                         \
  INLINE void name(void *to, uint32_t value) {                                      \
    __asm__ volatile(mnemonic " %1, %0" : "=m"(*(char (*)[bytes])to) : "r"(value)); \
  }
// rd = a op b
#define DEFINE_OPERATION(name, text)                                  \
  INLINE uint32_t name(uint32_t a, uint32_t b) {                      \
    uint32_t rd;                                                      \
    __asm__ volatile(text " %0, %1, %2" : "=r"(rd) : "r"(a), "r"(b)); \
    return rd;                                                        \
  }
// The same for an instruction that also reads rd.
#define DEFINE_UPDATE(name, text)                                     \
  INLINE uint32_t name(uint32_t rd, uint32_t a, uint32_t b) {         \
    __asm__ volatile(text " %0, %1, %2" : "+r"(rd) : "r"(a), "r"(b)); \
    return rd;                                                        \
  }

DEFINE_LOAD(load_word, "lw", 4)
DEFINE_LOAD(load_element, LOAD_ELEMENT, BITS / 8)
DEFINE_LOAD(load_unsigned_byte, "lbu", 1)
DEFINE_STORE(store_word, "sw", 4)
DEFINE_STORE(store_element, STORE_ELEMENT, BITS / 8)
DEFINE_OPERATION(multiply, "mul")
DEFINE_OPERATION(add, "add")

#if CSRAM_HAS_COREV
// GNU as does not know CORE-V by name. A packed instruction works on lanes of the element's width.
#define PACKED_8(funct7) ".insn r 0x7B, 1, " #funct7 ","
#define PACKED_16(funct7) ".insn r 0x7B, 0, " #funct7 ","
#define PACKED SIZED(PACKED_, )

#if BITS == 32
DEFINE_OPERATION(cv_add, "add")
DEFINE_OPERATION(cv_sra, "sra")
DEFINE_OPERATION(cv_max, ".insn r 0x2B, 3, 0x2D,")
DEFINE_OPERATION(dot, "mul")
DEFINE_UPDATE(dot_into, "mul")  // reuses the register of a finished sum, which spares GCC a move
DEFINE_UPDATE(add_dot, ".insn r 0x2B, 3, 0x48,")  // cv.mac
#else
DEFINE_OPERATION(cv_add, PACKED(0x00))
DEFINE_OPERATION(cv_sra, PACKED(0x24))
DEFINE_OPERATION(cv_max, PACKED(0x18))
DEFINE_OPERATION(dot, PACKED(0x40))   // cv.dotup
DEFINE_UPDATE(add_dot, PACKED(0x4C))  // cv.sdotup
#endif
DEFINE_OPERATION(cv_mulhhu, ".insn r 0x5B, 5, 0x20,")  // the product of the upper halves
DEFINE_OPERATION(cv_pack, PACKED_16(0x78))             // a's lower half, above b's
DEFINE_OPERATION(cv_pack_h, PACKED_16(0x79))           // a's upper half, above b's
DEFINE_UPDATE(cv_packlo_b, PACKED_8(0x7C))             // rd's lower half = a's low byte, above b's
DEFINE_UPDATE(cv_packhi_b, PACKED_8(0x7D))             // the same for rd's upper half
DEFINE_UPDATE(cv_shuffle2_b,
              PACKED_8(0x70))  // b's bytes choose among rd's (0 to 3) and a's (4 to 7)

enum { EVEN_BYTES = 0x06040200, ODD_BYTES = 0x07050301 };  // choices for cv_shuffle2_b
#else
INLINE uint32_t dot(uint32_t a, uint32_t b) { return multiply(a, b); }
#define dot_into(finished, a, b) multiply(a, b)
INLINE uint32_t add_dot(uint32_t sum, uint32_t a, uint32_t b) { return add(sum, multiply(a, b)); }
#endif

#endif
