// The requests that a program makes through its symbol `tohost`, as riscv-tests do.
//
// A request has 64 bits: a device in the top byte, a command in the next, and a payload. Device 0
// takes an odd payload for an exit code, and an even one for the address of a system call's number
// and arguments. Command 1 of device 1 prints a character.
#pragma once

#include <utility>

#include "host.h"

class Tohost {
 public:
  struct Request {
    uint32_t pc, lower, upper;
  };

  Tohost(const Options &options, Host &host)
      : address(options.number("tohost")),
        bytes(host.byte_at(address) ? options.number("tohost_bytes") : 0),
        fromhost_(options.number("fromhost")),
        host_(host) {}

  const uint32_t address, bytes;  // 4 or 8 of them, or none if the program has no such symbol

  bool watches(uint32_t word) const { return word - address < bytes && (word - address) % 4 == 0; }

  // The core stores the halves one by one, in either order. A small lower half may be an exit code
  // or a character, so it waits for the upper.
  std::optional<Request> store(uint32_t word, uint32_t value, uint32_t pc) {
    const bool is_upper = word != address;
    const Request half{pc, is_upper ? 0 : value, is_upper ? value : 0};
    const std::optional<Request> earlier = take_half();
    if (earlier && is_upper != (earlier->upper != 0)) {
      return Request{pc, earlier->lower | half.lower, earlier->upper | half.upper};
    }
    if (is_upper ? value != 0 : bytes == 8 && value <= 0xFF) {
      half_ = half;
      patience_ = kPatience;
    }
    return half_ || (earlier && !is_empty(*earlier)) ? earlier : half;
  }

  bool has_half() const { return half_.has_value(); }
  std::optional<Request> take_half() { return std::exchange(half_, std::nullopt); }

  // To be called before each instruction while a half waits. In the end, that counts by itself.
  std::optional<Request> wait() { return patience_-- ? std::nullopt : take_half(); }

  static bool is_empty(const Request &request) { return !request.lower && !request.upper; }

  std::optional<int32_t> exit_code(const Request &request) const {
    if (request.lower & 1 && (request.upper == 0 || request.upper == ~0u)) {
      return static_cast<int32_t>(request.lower) >> 1;
    }
    if (is_call(request) && argument(request, 0) == kExit) return argument(request, 1);
    return std::nullopt;
  }

  // Every store up to the request's own must have reached its memory.
  void serve(const Request &request) {
    if (is_empty(request)) return;
    if (const auto code = exit_code(request)) return host_.exit(*code);
    if (request.upper == kPutCharacter) {
      host_.print(request.lower);
      return answer(uint64_t{kPutCharacter} << 32 | 0x100 | (request.lower & 0xFF));
    }
    if (!is_call(request)) return host_.fail({"tohost", request.pc, request.upper, request.lower});
    if (argument(request, 0) != kWrite) {
      return host_.fail({"tohost_call", request.pc, request.lower, argument(request, 0)});
    }
    write(request);
  }

 private:
  static constexpr uint32_t kPatience = 16;  // instructions
  static constexpr uint32_t kPutCharacter = 0x01010000, kWrite = 64, kExit = 93;

  bool in_memory(uint32_t start, uint32_t size) const {
    const uint64_t last = uint64_t{start} + size - 1;
    return size == 0 || (last <= UINT32_MAX &&
                         ((in_ram(start) && in_ram(last)) || (in_csram(start) && in_csram(last))));
  }

  bool is_call(const Request &request) const {
    return request.upper == 0 && in_memory(request.lower, 4 * 8);
  }

  // Each has 64 bits, whose upper half may only extend an address's sign.
  uint32_t argument(const Request &request, uint32_t index) const {
    uint32_t value = 0;
    for (int i = 3; i >= 0; i--) value = value << 8 | *host_.byte_at(request.lower + 8 * index + i);
    return value;
  }

  void write(const Request &request) {
    const uint32_t file = argument(request, 1), text = argument(request, 2);
    const uint32_t size = argument(request, 3);
    if (file != 1 && file != 2) return host_.fail({"tohost_file", request.pc, 0, file});
    if (!in_memory(text, size)) return host_.fail({"tohost_text", request.pc, text, size});
    for (uint32_t i = 0; i < size; i++) host_.print(*host_.byte_at(text + i));
    put(request.lower, size, 8);
    answer(1);
  }

  void answer(uint64_t value) {
    put(address, 0, bytes);
    if (in_memory(fromhost_, bytes)) put(fromhost_, value, bytes);
  }

  void put(uint32_t start, uint64_t value, uint32_t size) {
    for (uint32_t i = 0; i < size && host_.byte_at(start + i); i++) {
      *host_.byte_at(start + i) = value >> 8 * i;
    }
  }

  const uint32_t fromhost_;
  Host &host_;
  std::optional<Request> half_;
  uint32_t patience_ = 0;
};
