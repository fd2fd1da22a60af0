// What a simulator counts, and the pieces of JSON in which it reports.
#pragma once

#include <array>
#include <cstdint>
#include <string>

struct Counters {
  static constexpr int kActivityBits = 15;

  uint64_t cycles = 0;
  uint64_t instructions = 0;
  std::array<uint64_t, kActivityBits> activity{};  // by bit of the C-SRAM's activity_o

  void count_activity(uint32_t bits) {
    for (; bits; bits &= bits - 1) activity[__builtin_ctz(bits)]++;
  }

  void add_span(const Counters &from, const Counters &to) {
    cycles += to.cycles - from.cycles;
    instructions += to.instructions - from.instructions;
    for (int i = 0; i < kActivityBits; i++) activity[i] += to.activity[i] - from.activity[i];
  }

  std::string json() const {
    std::string text = "[" + std::to_string(cycles) + "," + std::to_string(instructions);
    for (uint64_t count : activity) text += "," + std::to_string(count);
    return text + "]";
  }
};

// The program's text travels as hexadecimal, so that any bytes are safe in JSON.
inline std::string json_hex(const std::string &bytes) {
  std::string text = "\"";
  for (unsigned char byte : bytes) {
    text += "0123456789abcdef"[byte >> 4];
    text += "0123456789abcdef"[byte & 15];
  }
  return text + "\"";
}
