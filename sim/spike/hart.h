// Spike's RV32IMC hart on a bus of ours. Only hart.cpp sees Spike's headers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

class Bus {
 public:
  virtual ~Bus() = default;

  // Where the hart may access an address, and the rest of its 4 KiB page, without asking.
  virtual uint8_t *direct(uint32_t address) = 0;
  // Each returns false to make the hart trap.
  virtual bool fetch(uint32_t address, size_t size, uint8_t *bytes) = 0;
  virtual bool load(uint32_t address, size_t size, uint8_t *bytes) = 0;
  virtual bool store(uint32_t address, size_t size, const uint8_t *bytes) = 0;
  // True if a store to this address needs Hart::instructions() to be up to date.
  virtual bool is_counted(uint32_t address) const = 0;
};

struct Trap {
  static constexpr uint32_t kFetchFault = 1, kLoadFault = 5, kStoreFault = 7;

  uint32_t cause, pc, address;
};

class Hart {
 public:
  static std::unique_ptr<Hart> create(Bus &bus, uint32_t entry);
  virtual ~Hart() = default;

  // Runs at most this many instructions; a trap, `wfi` or a counted store ends it early.
  virtual std::optional<Trap> run(uint64_t instructions) = 0;

  // Of the instruction that is accessing the bus, or else of the next one.
  virtual uint32_t pc() = 0;
  // Those retired. It is current between runs and in a counted store, which it leaves out.
  virtual uint64_t instructions() = 0;
  virtual uint32_t stack_pointer() = 0;
  virtual uint32_t trap_vector() = 0;
  virtual bool sleeping() = 0;
};
