// Decodes the 16-bit instructions.
#pragma once

#include <initializer_list>

#include "instruction.h"

namespace compressed {

constexpr uint8_t kRa = 1, kSp = 2;

// Gathers an immediate: `places` says where each bit goes, from bit `top` of the word down.
inline uint32_t scatter(uint32_t word, int top, std::initializer_list<int> places) {
  uint32_t value = 0;
  for (int place : places) value |= (word >> top-- & 1) << place;
  return value;
}

inline Instruction make(Op op, uint8_t rd, uint8_t rs1, uint8_t rs2, uint32_t immediate) {
  Instruction made{op, 2, rs1, rs2};
  (loads(op) ? made.load_rd : made.rd) = rd;
  made.immediate = immediate;
  return made;
}

inline Instruction illegal_if(bool reserved, Instruction instruction) {
  if (reserved) instruction.op = Op::kIllegal;
  return instruction;
}

inline Instruction illegal() { return make(Op::kIllegal, kNoRegister, 0, 0, 0); }

inline Instruction arithmetic(uint32_t word, uint8_t rd, uint8_t rs2, uint32_t small) {
  const bool wide = field(word, 12, 12);
  switch (field(word, 11, 10)) {
    case 0:
      return illegal_if(wide, make(Op::kSrl, rd, rd, 0, small));
    case 1:
      return illegal_if(wide, make(Op::kSra, rd, rd, 0, small));
    case 2:
      return make(Op::kAnd, rd, rd, 0, small);
    default:
      constexpr Op kOps[] = {Op::kSub, Op::kXor, Op::kOr, Op::kAnd};
      return wide ? illegal() : make(kOps[field(word, 6, 5)], rd, rd, rs2, 0);
  }
}

inline Instruction move_or_jump(bool adds_or_links, uint8_t rd, uint8_t rs2) {
  if (rs2) return make(Op::kAdd, rd, adds_or_links ? rd : 0, rs2, 0);
  if (!adds_or_links) return illegal_if(rd == 0, make(Op::kJalr, 0, rd, 0, 0));
  return rd ? make(Op::kJalr, kRa, rd, 0, 0) : make(Op::kEbreak, kNoRegister, 0, 0, 0);
}

inline Instruction decode(uint32_t word, uint32_t pc) {
  const uint8_t rd = field(word, 11, 7), rs2 = field(word, 6, 2);
  const uint8_t upper = 8 + rd % 8, lower = 8 + rs2 % 8;  // the three-bit register fields
  const uint32_t small = sign_extend(field(word, 12, 12) << 5 | rs2, 6);
  const auto word_offset = [word] { return field(word, 12, 10) << 3 | scatter(word, 6, {2, 6}); };

  // In octal: the quadrant, then funct3.
  switch (field(word, 1, 0) << 3 | field(word, 15, 13)) {
    case 000: {
      const uint32_t offset = scatter(word, 12, {5, 4, 9, 8, 7, 6, 2, 3});
      return illegal_if(offset == 0, make(Op::kAdd, lower, kSp, 0, offset));
    }
    case 002:
      return make(Op::kLw, lower, upper, 0, word_offset());
    case 006:
      return make(Op::kSw, kNoRegister, upper, lower, word_offset());
    case 010:
      return make(Op::kAdd, rd, rd, 0, small);
    case 011:
    case 015: {
      const uint32_t offset = scatter(word, 12, {11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5});
      return make(Op::kJal, field(word, 15, 15) ? 0 : kRa, 0, 0, pc + sign_extend(offset, 12));
    }
    case 012:
      return make(Op::kAdd, rd, 0, 0, small);
    case 013:
      if (small == 0) return illegal();
      if (rd != kSp) return make(Op::kAdd, rd, 0, 0, small << 12);
      return make(Op::kAdd, kSp, kSp, 0, (small & ~31u) << 4 | scatter(word, 6, {4, 6, 8, 7, 5}));
    case 014:
      return arithmetic(word, upper, lower, small);
    case 016:
    case 017: {
      const uint32_t offset = scatter(word, 12, {8, 4, 3}) | scatter(word, 6, {7, 6, 2, 1, 5});
      const Op op = field(word, 13, 13) ? Op::kBne : Op::kBeq;
      return make(op, kNoRegister, upper, 0, pc + sign_extend(offset, 9));
    }
    case 020:
      return illegal_if(field(word, 12, 12), make(Op::kSll, rd, rd, 0, small));
    case 022: {
      const uint32_t offset = scatter(word, 12, {5}) | scatter(word, 6, {4, 3, 2, 7, 6});
      return illegal_if(rd == 0, make(Op::kLw, rd, kSp, 0, offset));
    }
    case 024:
      return move_or_jump(field(word, 12, 12), rd, rs2);
    case 026:
      return make(Op::kSw, kNoRegister, kSp, rs2, scatter(word, 12, {5, 4, 3, 2, 7, 6}));
    default:
      return illegal();
  }
}

}  // namespace compressed
