// What instructions compute. Blocks inline these with a constant operation.
#pragma once

#include <array>

#include "instruction.h"
#include "packed.h"
#include "rules.h"

// Writes to x0 go to the last one.
using Registers = std::array<uint32_t, kNoRegister + 1>;

constexpr uint8_t written(uint8_t rd) { return rd ? rd : kNoRegister; }

[[gnu::always_inline]] inline uint32_t compute(Op op, uint32_t a, uint32_t b, uint32_t sum,
                                               uint32_t modifiers = 0) {
  const uint32_t shift = field(modifiers, 9, 5), half = field(modifiers, 11, 11) << shift >> 1;
  const uint32_t at = field(modifiers, 4, 0), mask = (2u << shift) - 1;
  const int64_t signed_a = int32_t(a), signed_b = int32_t(b);
  // clang-format off
  switch (op) {
    case Op::kAdd:      return a + b;
    case Op::kSub:      return a - b;
    case Op::kSll:      return a << b % 32;
    case Op::kSrl:      return a >> b % 32;
    case Op::kSra:      return signed_a >> b % 32;
    case Op::kSlt:      return signed_a < signed_b;
    case Op::kSltu:     return a < b;
    case Op::kXor:      return a ^ b;
    case Op::kOr:       return a | b;
    case Op::kAnd:      return a & b;
    case Op::kMul:      return a * b;
    case Op::kMulh:     return signed_a * signed_b >> 32;
    case Op::kMulhsu:   return signed_a * int64_t{b} >> 32;
    case Op::kMulhu:    return uint64_t{a} * b >> 32;
    case Op::kDiv:      return b ? signed_a / signed_b : -1;
    case Op::kDivu:     return b ? a / b : ~0u;
    case Op::kRem:      return b ? signed_a % signed_b : a;
    case Op::kRemu:     return b ? a % b : a;
    case Op::kRor:      return a >> b % 32 | a << -b % 32;
    case Op::kMac:      return sum + a * b;
    case Op::kMsu:      return sum - a * b;
    case Op::kMax:      return Packed<32>::max(a, b);
    case Op::kMulhhs:   return int32_t((signed_a >> 16) * (signed_b >> 16) + half) >> shift;
    case Op::kMulhhu:   return ((a >> 16) * (b >> 16) + half) >> shift;
    case Op::kAdduN:    return (a + b) >> shift;
    case Op::kExtractu: return a >> at & mask;
    case Op::kInsert:   return (sum & ~(mask << at)) | (a & mask) << at;
    case Op::kAdd16:    return Packed<16>::add(a, b);
    case Op::kAdd8:     return Packed<8>::add(a, b);
    case Op::kMax16:    return Packed<16>::max(a, b);
    case Op::kMax8:     return Packed<8>::max(a, b);
    case Op::kSra16:    return Packed<16>::sra(a, b);
    case Op::kSra8:     return Packed<8>::sra(a, b);
    case Op::kDotup:    return Packed<16>::dot(a, b);
    case Op::kDotup8:   return Packed<8>::dot(a, b);
    case Op::kSdotup:   return sum + Packed<16>::dot(a, b);
    case Op::kSdotup8:  return sum + Packed<8>::dot(a, b);
    case Op::kSdotsp:   return sum + int16_t(a) * int16_t(b) + (signed_a >> 16) * (signed_b >> 16);
    case Op::kPack:     return a << 16 | (b & 0xFFFF);
    case Op::kPackHigh: return (a & 0xFFFF0000) | b >> 16;
    // These take bytes of the old rd from `sum`.
    case Op::kShuffle16: return Packed<16>::shuffle(sum, a, b);
    case Op::kShuffle8:  return Packed<8>::shuffle(sum, a, b);
    case Op::kPackLow8:  return (sum & 0xFFFF0000) | (a & 0xFF) << 8 | (b & 0xFF);
    case Op::kPackHigh8: return (sum & 0xFFFF) | a << 24 | (b & 0xFF) << 16;
    // A branch gives whether it is taken.
    case Op::kBeq:      return a == b;
    case Op::kBne:      return a != b;
    case Op::kBlt:      return signed_a < signed_b;
    case Op::kBge:      return signed_a >= signed_b;
    case Op::kBltu:     return a < b;
    case Op::kBgeu:     return a >= b;
    // A load extends the bytes in `a`.
    case Op::kLb:       return int8_t(a);
    case Op::kLh:       return int16_t(a);
    case Op::kLbu:      return uint8_t(a);
    case Op::kLhu:      return uint16_t(a);
    default:            return a;
  }
  // clang-format on
}

// Cycles in the execute stage.
constexpr uint32_t kMulhCycles = 5, kShortestDivision = 3, kLongestDivision = 35;

inline uint32_t division_cycles(Op op, uint32_t divisor, const Rules &rules) {
  const bool negative = (op == Op::kDiv || op == Op::kRem) && int32_t(divisor) < 0;
  const auto leading_zeros = [](uint32_t value) { return value ? __builtin_clz(value) : 32; };
  if (negative && rules.negative_divisor) return kShortestDivision + leading_zeros(~divisor) - 1;
  return kShortestDivision + leading_zeros(divisor);
}

// The bytes that an access touches: four enables for its word, then four for the next.
constexpr uint32_t byte_enables(Op op, uint32_t address) {
  return ((1u << access_bytes(op)) - 1) << address % 4;
}

// A store's value, as the bus carries it in both halves of an access.
constexpr uint32_t store_data(uint32_t value, uint32_t address) {
  return value << address % 4 * 8 | value >> -(address % 4 * 8) % 32;
}
