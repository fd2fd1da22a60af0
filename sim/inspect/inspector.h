// The signals of inspector.sv, and the core's.
#pragma once

#include <verilated_syms.h>

#include <array>

#include "observer.h"

class Inspector {
  const VerilatedScope &scope_;
  const ProgramOrder &order_;

  const VerilatedVar &find(const char *name) const { return *scope_.varFind(name); }

  template <class Type>
  const Type &signal(const char *name) const {
    return *static_cast<const Type *>(find(name).datap());
  }

 public:
  struct Operands {
    uint32_t dest, source1, source2;
  };
  struct Loop {
    uint32_t count, turns_left;  // with the present one
  };
  struct Loops {
    uint32_t levels;
    Loop loop[3];
  };
  struct Access {
    uint32_t valid, write, offset, first_byte, last_byte;
    Loop loop;  // its count is 0 unless the command is repeated
  };

  // Bits of the C-SRAM's activity_o.
  static constexpr int kAccepted = 0, kIssued = 1, kFirstStall = 2, kAluStalls = 3;

  explicit Inspector(const Scene &scene)
      : scope_(*scene.top.contextp()->scopeFind("TOP.sim_top.u_inspector")),
        order_(scene.order),
        core(scene.top.core_view()) {}

  // Why nothing retires in this cycle: an index of kCpuStalls.
  uint32_t cpu_stall() const { return order_.waits_for_host() ? CoreView::kBus : core.stall; }

  const CoreView &core;
  const uint32_t &alu_number = signal<uint32_t>("alu_number");
  const std::array<uint32_t, 8> &engine_number = signal<std::array<uint32_t, 8>>("engine_number");
  const Operands &operands = signal<Operands>("operands");
  const Loops &loops = signal<Loops>("loops");
  const uint32_t &reduces = signal<uint32_t>("reduces");
  const uint32_t &fetches_dest = signal<uint32_t>("fetches_dest");
  const uint32_t &accumulates = signal<uint32_t>("accumulates");
  const uint32_t &to_register = signal<uint32_t>("to_register");
  const size_t line_bytes = find("result").totalSize();
  const uint8_t *const input1 = &signal<uint8_t>("input1");
  const uint8_t *const input2 = &signal<uint8_t>("input2");
  const uint8_t *const input3 = &signal<uint8_t>("input3");
  const uint8_t *const addend = &signal<uint8_t>("addend");
  const uint8_t *const result = &signal<uint8_t>("result");
  const uint64_t &banks_enabled = signal<uint64_t>("banks_enabled");
  const uint64_t &banks_written = signal<uint64_t>("banks_written");
  const std::array<Access, 8> &engine_access = signal<std::array<Access, 8>>("engine_access");
};
