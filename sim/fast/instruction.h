// A decoded instruction.
#pragma once

#include <cstdint>

// clang-format off
enum class Op : uint8_t {
  // Those that compute a result. The first eight, and the next, are in the order of their funct3.
  kAdd, kSll, kSlt, kSltu, kXor, kSrl, kOr, kAnd,
  kMul, kMulh, kMulhsu, kMulhu, kDiv, kDivu, kRem, kRemu,
  kSub, kSra, kRor, kMax, kMulhhs, kMulhhu, kAdduN, kExtractu, kPack, kPackHigh,
  // Packed ones, on halves and then on bytes, as in their funct3. From kSdotup on they read rd.
  kAdd16, kAdd8, kMax16, kMax8, kSra16, kSra8, kDotup, kDotup8,
  kSdotup, kSdotup8, kShuffle16, kShuffle8, kPackLow8, kPackHigh8, kSdotsp, kInsert, kMsu, kMac,
  kLb, kLh, kLw, kLbu, kLhu, kSb, kSh, kSw,
  kBeq, kBne, kBlt, kBge, kBltu, kBgeu,
  kJal, kJalr,
  // Blocks leave the rest to the pipeline.
  kCsr, kLoopSetup, kFence, kMret, kWfi, kUnmodelled,
  kEcall, kEbreak, kIllegal, kIllegalCsr,
};
// clang-format on

constexpr Op operator+(Op first, uint32_t index) { return Op(uint32_t(first) + index); }
constexpr bool within(Op op, Op first, Op last) { return first <= op && op <= last; }

constexpr bool computes(Op op) { return op <= Op::kMac; }
constexpr bool is_mulh(Op op) { return within(op, Op::kMulh, Op::kMulhu); }
constexpr bool divides(Op op) { return within(op, Op::kDiv, Op::kRemu); }
constexpr bool accumulates(Op op) { return within(op, Op::kSdotup, Op::kMac); }
constexpr bool loads(Op op) { return within(op, Op::kLb, Op::kLhu); }
constexpr bool stores(Op op) { return within(op, Op::kSb, Op::kSw); }
constexpr bool accesses(Op op) { return loads(op) || stores(op); }
constexpr bool branches(Op op) { return within(op, Op::kBeq, Op::kBgeu); }
constexpr bool jumps(Op op) { return within(op, Op::kJal, Op::kJalr); }
constexpr bool traps(Op op) { return op >= Op::kEcall; }

constexpr uint32_t access_bytes(Op op) {
  if (op == Op::kLw || op == Op::kSw) return 4;
  return op == Op::kLh || op == Op::kLhu || op == Op::kSh ? 2 : 1;
}

// Instructions lie at even addresses.
constexpr uint32_t kNoTarget = 1;

// Differs from x0, whose writers can be stalled.
constexpr uint8_t kNoRegister = 32;

// An illegal instruction names registers too, since the core stalls it for them.
struct Instruction {
  Op op = Op::kIllegal;
  uint8_t bytes = 4;
  // Those not read are 0. The third is an accumulator, or the index that an address adds.
  uint8_t rs1 = 0, rs2 = 0, rs3 = 0;
  uint8_t rd = kNoRegister;  // from the execute stage; in an access, a pointer that moves on
  uint8_t load_rd = kNoRegister;
  bool flushes = false;    // no later instruction is decoded until it has finished
  uint16_t modifiers = 0;  // bits 31 to 20 of a CORE-V instruction with a shift or a bit field
  // Added to rs2 in a computation, and otherwise to rs1. A branch has its target here.
  uint32_t immediate = 0;

  bool reads(uint8_t reg) const { return reg && (rs1 == reg || rs2 == reg || rs3 == reg); }
};

// Bits `high` down to `low` of a word.
constexpr uint32_t field(uint32_t word, int high, int low) {
  return word >> low & ((2u << (high - low)) - 1);
}

constexpr uint32_t sign_extend(uint32_t value, int bits) {
  return int32_t(value << (32 - bits)) >> (32 - bits);
}
