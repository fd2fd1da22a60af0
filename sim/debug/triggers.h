// Breakpoints and watchpoints. Both fire before their instruction, and neither touches memory.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "copies.h"
#include "debuggee.h"

class Triggers {
 public:
  // The numbers of gdb's Z packets.
  enum Kind : uint32_t { kSoftware, kHardware, kWrite, kRead, kAccess };

  struct Hit {
    uint32_t kind, address;
  };

  explicit Triggers(Debuggee &debuggee) : debuggee_(debuggee), core_(debuggee.core) {}

  // Reads KIND ADDRESS LENGTH for each.
  void set(std::istream &list, bool stepping) {
    breakpoints_.clear();
    watches_.clear();
    watches_csram_ = false;
    for (Watch watch; list >> watch.kind >> watch.address >> watch.length;) {
      if (watch.kind < kWrite) {
        breakpoints_.push_back(watch.address);
      } else {
        watches_.push_back(watch);
        watches_csram_ |= watch.sees_commands();
      }
    }
    reach_ = stepping ? 0 : Debuggee::kSlice;
    harmless_before_ = 0;
    unjudged_ = UINT64_MAX;
  }

  bool breaks() const {
    return std::find(breakpoints_.begin(), breakpoints_.end(), core_.pc()) != breakpoints_.end();
  }

  std::optional<Hit> watched() {
    const Op op = core_.instruction().op;
    if (watches_.empty() || !accesses(op)) return std::nullopt;
    const uint32_t address = debuggee_.address();
    for (const Watch &watch : watches_) {
      if (watch.kind == (stores(op) ? kRead : kWrite)) continue;
      if (address - watch.address < watch.length) return Hit{watch.kind, address};
      if (watch.address - address < access_bytes(op)) return Hit{watch.kind, watch.address};
    }
    if (!watches_csram_ || !at_command()) return std::nullopt;
    return changed_by_command();
  }

  // The scout could not judge the command in decode.
  bool gave_up() const { return unjudged_ == debuggee_.next_number(); }

 private:
  struct Watch {
    uint32_t kind, address, length;

    bool sees_commands() const {
      return kind != kRead && (in_csram(address) || (SOC_RAM_PORT && in_ram(address)));
    }
  };

  // A scout's answer: this bit and a watch's index, or else the first instruction that it has not
  // found harmless.
  static constexpr uint64_t kChanged = uint64_t{1} << 63;

  bool at_command() const {
    return stores(core_.instruction().op) && in_window(debuggee_.address());
  }

  std::optional<Hit> changed_by_command() {
    if (debuggee_.next_number() < harmless_before_) return std::nullopt;
    const uint64_t answer = Copy([&](uint64_t) { return scout(); }).run();
    if (answer & kChanged) {
      const Watch &watch = watches_[answer - kChanged];
      return Hit{watch.kind, watch.address};
    }
    harmless_before_ = answer;
    if (answer == debuggee_.next_number()) unjudged_ = answer;
    return std::nullopt;
  }

  // Runs commands one at a time, to see what each changes. A copy is costly to make, so the
  // scout also judges the commands that follow.
  uint64_t scout() {
    debuggee_.become_copy(false);
    const uint64_t first = debuggee_.next_number(), limit = debuggee_.cycles() + reach_;
    while (true) {
      const uint64_t number = debuggee_.next_number();
      if (!pause()) return number;
      const Contents before = contents();
      debuggee_.cycle();
      if (!pause()) return number;
      const Contents after = contents();
      const auto changed = std::mismatch(before.begin(), before.end(), after.begin()).first;
      if (changed != before.end()) {
        return number == first ? kChanged + (changed - before.begin()) : number;
      }
      // The scout stops at a CSR: a counter would show its pauses, and the program might then take
      // another path.
      const auto stops = [&] {
        if (debuggee_.cycles() >= limit || debuggee_.harness.is_ending()) return true;
        return debuggee_.at_instruction() && (at_command() || core_.instruction().op == Op::kCsr);
      };
      debuggee_.run_until(stops);
      const bool goes_on = debuggee_.can_cycle() && debuggee_.cycles() < limit;
      if (!goes_on || !debuggee_.at_instruction() || !at_command()) return debuggee_.next_number();
    }
  }

  bool pause() {
    debuggee_.hold(true);
    const bool finished = debuggee_.finish();
    debuggee_.hold(false);
    return finished;
  }

  using Contents = std::vector<std::string>;  // of each watch

  Contents contents() const {
    Contents all;
    for (const Watch &watch : watches_) {
      std::string &bytes = all.emplace_back();
      const uint32_t length = watch.sees_commands() ? watch.length : 0;
      for (uint32_t i = 0; i < length && debuggee_.host.byte_at(watch.address + i); i++) {
        bytes += static_cast<char>(*debuggee_.host.byte_at(watch.address + i));
      }
    }
    return all;
  }

  Debuggee &debuggee_;
  const Pipeline &core_;
  std::vector<uint32_t> breakpoints_;
  std::vector<Watch> watches_;
  bool watches_csram_ = false;
  uint64_t reach_ = 0, harmless_before_ = 0, unjudged_ = UINT64_MAX;
};
