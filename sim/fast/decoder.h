// Decodes RV32IMC as CV32E40P does, and those CORE-V instructions that are modelled.
#pragma once

#include <vector>

#include "compressed.h"
#include "csrs.h"
#include "instruction.h"
#include "soc_config.h"

class Decoder {
 public:
  static Instruction decode(uint32_t word, uint32_t pc) {
    Instruction decoded = word % 4 == 3 ? Decoder(word, pc).full() : compressed::decode(word, pc);
    decoded.flushes |= decoded.op >= Op::kFence;
    return decoded;
  }

 private:
  static constexpr Op kNo = Op::kIllegal;
  // By funct3.
  static constexpr Op kLoads[] = {Op::kLb, Op::kLh, Op::kLw, kNo, Op::kLbu, Op::kLhu, kNo, kNo};
  static constexpr Op kStores[] = {Op::kSb, Op::kSh, Op::kSw, kNo, kNo, kNo, kNo, kNo};
  static constexpr Op kBranches[] = {Op::kBeq, Op::kBne, kNo,       kNo,
                                     Op::kBlt, Op::kBge, Op::kBltu, Op::kBgeu};

  Decoder(uint32_t word, uint32_t pc) : word_(word), pc_(pc) {}

  uint32_t bits(int high, int low) const { return field(word_, high, low); }

  static Instruction make(Op op, uint8_t rd = kNoRegister, uint8_t rs1 = 0, uint8_t rs2 = 0,
                          uint32_t immediate = 0) {
    Instruction made{op, 4, rs1, rs2, 0, rd};
    made.immediate = immediate;
    return made;
  }

  Instruction load(Op op, uint32_t offset) const {
    Instruction made = make(op, kNoRegister, rs1_, 0, offset);
    made.load_rd = rd_;
    return made;
  }

  Instruction store(Op op, uint32_t offset) const {
    return make(op, kNoRegister, rs1_, rs2_, offset);
  }

  uint32_t load_offset() const { return sign_extend(bits(31, 20), 12); }
  uint32_t store_offset() const { return sign_extend(funct7_ << 5 | rd_, 12); }

  Instruction full() const {
    switch (bits(6, 0)) {
      case 0x03:
        return load(kLoads[funct3_], load_offset());
      case 0x0F:
        return make(funct3_ <= 1 ? Op::kFence : kNo);
      case 0x13:
        return make(immediate_op(), rd_, rs1_, 0, sign_extend(bits(31, 20), 12));
      case 0x17:
        return make(Op::kAdd, rd_, 0, 0, pc_ + (bits(31, 12) << 12));
      case 0x23:
        return store(kStores[funct3_], store_offset());
      case 0x33:
        // With bit 28 set the instruction is illegal, and the core does not stall it for rs2.
        return bits(31, 31) ? make(kNo) : make(register_op(), rd_, rs1_, bits(28, 28) ? 0 : rs2_);
      case 0x37:
        return make(Op::kAdd, rd_, 0, 0, bits(31, 12) << 12);
      case 0x63: {
        const uint32_t offset =
            bits(31, 31) << 12 | bits(7, 7) << 11 | bits(30, 25) << 5 | bits(11, 8) << 1;
        return make(kBranches[funct3_], kNoRegister, rs1_, rs2_, pc_ + sign_extend(offset, 13));
      }
      case 0x67:
        return funct3_ ? make(kNo, kNoRegister, rs1_)
                       : make(Op::kJalr, rd_, rs1_, 0, load_offset());
      case 0x6F: {
        const uint32_t offset =
            bits(31, 31) << 20 | bits(19, 12) << 12 | bits(20, 20) << 11 | bits(30, 21) << 1;
        return make(Op::kJal, rd_, 0, 0, pc_ + sign_extend(offset, 21));
      }
      case 0x73:
        return funct3_ ? csr() : make(system_op());
      case 0x0B:
      case 0x2B:
      case 0x5B:
      case 0x7B: {
        if (!soc::kCoreV) return make(kNo);
        const Instruction known = corev();
        return known.op == kNo ? make(Op::kUnmodelled) : known;
      }
      default:
        return make(kNo);
    }
  }

  Op immediate_op() const { return funct3_ % 4 != 1 ? Op::kAdd + funct3_ : shift_or_sub(); }
  Op register_op() const { return funct7_ == 1 ? Op::kMul + funct3_ : shift_or_sub(); }

  Op shift_or_sub() const {
    if (funct7_ == 0) return Op::kAdd + funct3_;
    if (funct7_ != 0x20) return kNo;
    return funct3_ == 0 ? Op::kSub : funct3_ == 5 ? Op::kSra : kNo;
  }

  Op system_op() const {
    switch (word_) {
      case 0x00000073:
        return Op::kEcall;
      case 0x00100073:
        return Op::kEbreak;
      case 0x30200073:
        return Op::kMret;
      case 0x10500073:
        return Op::kWfi;
      default:
        return kNo;
    }
  }

  Instruction csr() const {
    const bool is_immediate = funct3_ >= 4;
    const CsrAccess access(word_);
    Instruction made = make(access.is_legal() ? Op::kCsr : Op::kIllegalCsr, rd_,
                            is_immediate ? 0 : rs1_, 0, is_immediate ? rs1_ : 0);
    made.flushes = access.flushes();
    return made;
  }

  Instruction moving_on(Instruction access, bool moves = true, uint8_t index = 0) const {
    if (moves) access.rd = rs1_;
    access.rs3 = index;
    return access;
  }

  Instruction on_registers(Op op) const {
    Instruction made = make(op, rd_, rs1_, rs2_);
    if (accumulates(op)) made.rs3 = rd_;
    return made;
  }

  // Of two registers: halves if funct3 is 0, and bytes if it is 1.
  Op packed_op() const {
    const bool bytes = funct3_;
    // clang-format off
    switch (funct7_) {
      case 0x00: return Op::kAdd16 + bytes;
      case 0x18: return Op::kMax16 + bytes;
      case 0x24: return Op::kSra16 + bytes;
      case 0x40: return Op::kDotup + bytes;
      case 0x4C: return Op::kSdotup + bytes;
      case 0x54: return bytes ? kNo : Op::kSdotsp;
      case 0x70: return Op::kShuffle16 + bytes;
      case 0x78: return bytes ? kNo : Op::kPack;
      case 0x79: return bytes ? kNo : Op::kPackHigh;
      case 0x7C: return bytes ? Op::kPackLow8 : kNo;
      case 0x7D: return bytes ? Op::kPackHigh8 : kNo;
      default:   return kNo;
    }
    // clang-format on
  }

  // Those with a shift, and those with a bit field that lies within the word.
  Op modified_op() const {
    const uint32_t form = bits(31, 30);
    if (funct3_ == 0 && bits(29, 25) + bits(24, 20) < 32) {
      return form == 1 ? Op::kExtractu : form == 2 ? Op::kInsert : kNo;
    }
    if (funct3_ == 2 && form == 1) return Op::kAdduN;
    return funct3_ / 2 == 2 && form % 2 ? Op::kMulhhs + funct3_ % 2 : kNo;
  }

  Instruction corev() const {
    const uint32_t opcode = bits(6, 0);
    if (opcode == 0x0B) return moving_on(load(kLoads[funct3_], load_offset()));
    if (opcode == 0x2B && funct3_ < 3) return moving_on(store(kStores[funct3_], store_offset()));
    if (opcode == 0x2B && funct3_ == 3) {
      const bool moves = !bits(27, 27);
      const uint32_t width = bits(28, 28) << 2 | bits(26, 25);
      if (funct7_ < 0x10) return moving_on(load(kLoads[width], 0), moves, rs2_);
      if (funct7_ < 0x18) return moving_on(store(kStores[width], 0), moves, rd_);
      if (funct7_ == 0x20) return on_registers(Op::kRor);
      if (funct7_ == 0x2D) return on_registers(Op::kMax);
      if (funct7_ == 0x48) return on_registers(Op::kMac);
      if (funct7_ == 0x49) return on_registers(Op::kMsu);
    }
    if (opcode == 0x2B && funct3_ == 4) {
      if (rd_ / 2 == 6) return make(Op::kLoopSetup, kNoRegister, 0, 0, bits(31, 20));
      if (rd_ / 2 == 7) return make(Op::kLoopSetup, kNoRegister, rs1_);
    }
    if (opcode == 0x5B) {
      Instruction made = on_registers(modified_op());
      if (funct3_ == 0) made.rs2 = 0;  // those bits place the field
      made.modifiers = bits(31, 20);
      return made;
    }
    if (opcode == 0x7B && funct3_ < 2) return on_registers(packed_op());
    return make(kNo);
  }

  const uint32_t word_, pc_;
  const uint32_t funct3_ = bits(14, 12), funct7_ = bits(31, 25);
  const uint8_t rd_ = bits(11, 7), rs1_ = bits(19, 15), rs2_ = bits(24, 20);
};

// Remembers the instructions that were decoded lately.
class DecodedInstructions {
 public:
  const Instruction &of(uint32_t word, uint32_t pc) {
    Entry &entry = entries_[pc / 2 % kEntries];
    if (entry.pc != pc || entry.word != word) entry = {pc, word, Decoder::decode(word, pc)};
    return entry.instruction;
  }

 private:
  static constexpr uint32_t kEntries = 4096;

  struct Entry {
    uint32_t pc = kNoTarget, word = 0;
    Instruction instruction;
  };

  std::vector<Entry> entries_ = std::vector<Entry>(kEntries);
};
