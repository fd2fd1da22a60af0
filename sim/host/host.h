// The host's side of a run, for any simulator.
//
// The working folder holds ram.bin, csram.bin and random.bin; the first two are rewritten when the
// run ends, however it does. Standard output carries JSON lines: console text, progress, warnings
// and questions, then one report. Each question waits for one line on standard input.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "counters.h"
#include "memories.h"
#include "options.h"
#include "regions.h"
#include "soc_config.h"
#include "stop.h"

struct Fault {
  const char *kind;
  uint32_t pc, address = 0, value = 0, code = 0;
  std::string detail{};
};

class Host {
 public:
  Host(const Options &options, Memory ram, Memory csram)
      : entry(options.number("entry")),
        max_cycles(options.number("max_cycles")),
        checks_bounds_(options.has("check_bounds")),
        ram_(std::move(ram)),
        csram_(std::move(csram)),
        random_(read_file("random.bin")) {
    random_.resize((random_.size() + 3) / 4 * 4);
  }

  const uint32_t entry;
  const uint64_t max_cycles;

  bool running() const { return running_; }
  const std::optional<Fault> &fault() const { return fault_; }

  // For a debugger's copy of the run, whose console is not the program's.
  void silence(bool checks_bounds) {
    silent_ = true;
    checks_bounds_ &= checks_bounds;
  }

  void load_memories() {
    ram_.load("ram.bin");
    csram_.load("csram.bin");
  }

  // Null if no memory is there.
  uint8_t *byte_at(uint32_t address) const {
    if (in_ram(address)) return &ram_[address - soc::kRamBase];
    return in_csram(address) ? &csram_[address - soc::kCsramBase] : nullptr;
  }

  const Regions &regions() const { return regions_; }

  uint32_t next_random_word() const {
    uint32_t word = 0;
    if (random_used_ < random_.size()) std::memcpy(&word, &random_[random_used_], 4);
    return word;
  }

  void load(uint32_t address, uint32_t pc) {
    if (address != soc::kRegRandom) return fail({"load", pc, address});
    if (random_used_ == random_.size()) return fail({"no_random", pc});
    random_used_ += 4;
  }

  void store(uint32_t address, uint32_t value, uint32_t pc, const Counters &now, bool csram_busy) {
    switch (address) {
      case soc::kRegConsole:
        return print(value);
      case soc::kRegExit:
        return exit(static_cast<int32_t>(value));
      case soc::kRegRegionBegin:
      case soc::kRegMarkBegin:
        if (regions_.depth() == Regions::kMaxDepth) {
          return fail({"region_depth", pc, 0, Regions::kMaxDepth});
        }
        return regions_.begin(name_at(value, pc), now, csram_busy);
      case soc::kRegRegionEnd:
      case soc::kRegMarkEnd:
        if (regions_.depth() == 0) return fail({"region_end", pc});
        return regions_.end(now, csram_busy);
      case soc::kRegPhase:
        return regions_.enter_phase(name_at(value, pc), now);
      case soc::kRegBadPointer:
        return fail({"bad_pointer", pc, 0, value});
      case soc::kRegBadValue:
        bad_value_ = bad_value_ << 32 | value;
        return;
      case soc::kRegBadField:
        return fail({"bad_field", pc, uint32_t(bad_value_ >> 32), uint32_t(bad_value_), 0,
                     name_at(value, pc)});
      default:
        return fail({"store", pc, address});
    }
  }

  void print(char character) {
    console_ += character;
    if (character == '\n') flush_console();
  }

  // The instruction at `pc` traps, and the program had set mtvec to `vector`.
  void trap(uint32_t pc, uint32_t vector) {
    if (rounded_vector_ || vector % kVectorAlignment == 0) return;
    rounded_vector_ = vector;
    flush_console();
    if (silent_) return;
    say("\"warning\":{\"pc\":" + std::to_string(pc) +
        ",\"rounded_vector\":" + std::to_string(vector) + "}");
  }

  // The C-SRAM is given an instruction.
  void issue(uint32_t address, uint32_t value, uint32_t pc) {
    if (!checks_bounds_) return;
    const std::string complaint = ask("bounds", "\"number\":" + std::to_string(checked_++) +
                                                    ",\"address\":" + std::to_string(address) +
                                                    ",\"value\":" + std::to_string(value));
    if (!complaint.empty()) fail({"bounds", pc, address, value, 0, complaint});
  }

  // `members` are those of a JSON object. There is no answer once the run is to stop.
  std::string ask(const std::string &topic, const std::string &members) {
    flush_console();
    if (!stop::requested) say("\"ask\":\"" + topic + "\"," + members);
    std::string answer;
    if (stop::await_input(STDIN_FILENO) && std::getline(std::cin, answer)) return answer;
    if (silent_) std::_Exit(EXIT_FAILURE);
    stop::request();
    return "";
  }

  void exit(int32_t code) {
    running_ = false;
    exit_code_ = code;
  }

  void fail(const Fault &fault) {
    running_ = false;
    if (!fault_) fault_ = fault;
  }

  // The run has been asked to stop, or has reached its limit.
  void give_up(uint32_t pc) {
    fail({stop::failed_write ? "unwritten" : stop::requested ? "interrupted" : "max_cycles", pc});
  }

  void progress(uint64_t cycles) {
    flush_console();
    say("\"progress\":" + std::to_string(cycles));
  }

  // How the run has ended, as a member of a JSON object.
  std::string outcome(uint32_t stack_pointer) const {
    if (!fault_) return "\"exit_code\":" + std::to_string(exit_code_);
    return std::string("\"fault\":{\"kind\":\"") + fault_->kind +
           "\",\"pc\":" + std::to_string(fault_->pc) +
           ",\"address\":" + std::to_string(fault_->address) +
           ",\"value\":" + std::to_string(fault_->value) +
           ",\"code\":" + std::to_string(fault_->code) + ",\"detail\":" + json_hex(fault_->detail) +
           ",\"sp\":" + std::to_string(stack_pointer) +
           ",\"rounded_vector\":" + std::to_string(rounded_vector_) + failed_write() + "}";
  }

  // `observed` is a JSON object. After a fault too, the report has all that was counted so far.
  void report(const Counters &now, uint32_t stack_pointer, const std::string &observed = "{}") {
    ram_.save("ram.bin");
    csram_.save("csram.bin");
    flush_console();
    if (stop::failed_write) give_up(0);
    while (regions_.depth()) regions_.end(now, false);
    say(outcome(stack_pointer) + ",\"counters\":" + now.json() + ",\"regions\":" + regions_.json() +
        ",\"observed\":" + observed);
  }

 private:
  static constexpr uint32_t kVectorAlignment = 256;

  static void say(const std::string &members) {
    std::printf("{%s}\n", members.c_str());
    if (std::fflush(stdout) != 0) stop::request();  // nobody listens any more
  }

  static std::string failed_write() {
    if (!stop::failed_write) return "";
    return ",\"unwritten\":" + json_hex(stop::failed_write->path) +
           ",\"errno\":" + std::to_string(stop::failed_write->error);
  }

  void flush_console() {
    if (!console_.empty() && !silent_) say("\"console\":" + json_hex(console_));
    console_.clear();
  }

  std::string name_at(uint32_t address, uint32_t pc) {
    std::string name;
    while (const uint8_t *byte = byte_at(address + name.size())) {
      if (*byte == 0) return name;
      name += static_cast<char>(*byte);
    }
    fail({"bad_name", pc, 0, address});
    return name;
  }

  bool checks_bounds_, silent_ = false;
  uint64_t checked_ = 0, bad_value_ = 0;
  Memory ram_, csram_;
  std::vector<uint8_t> random_;
  size_t random_used_ = 0;
  Regions regions_;
  std::string console_;
  std::optional<Fault> fault_;
  int32_t exit_code_ = 0;
  uint32_t rounded_vector_ = 0;  // of the first trap through one
  bool running_ = true;
};
