// Clocks the SoC until its program exits or faults. Each simulator that counts cycles brings its
// own top.h, whose class Top has the ports of sim/verilator/sim_top.sv.
#pragma once

#include <algorithm>
#include <deque>
#include <variant>

#include "host.h"
#include "last_instruction.h"
#include "observers.h"
#include "ram_watch.h"
#include "tohost.h"
#include "top.h"

class Harness {
 public:
  Harness(VerilatedContext &context, const Options &options)
      : top_(context, options),
        host_(options, Memory::ram(context, "TOP.sim_top.u_soc.u_ram"),
              Memory::csram(context, "TOP.sim_top.u_soc.u_csram")),
        tohost_(options, host_),
        ram_watch_(options),
        scene_{top_, host_, order_, now_, options},
        observers_(scene_) {}

  // Before each cycle, `interject()` may advance the run itself. It returns how many cycles' worth
  // of host time that took.
  template <class Interjection>
  void run(Interjection interject) {
    last_pc_ = host_.entry;
    top_.random_i = host_.next_random_word();
    top_.reset(host_.entry & ~3u);
    host_.load_memories();
    if (host_.entry % 4 != 0) boot_from_half_word();
    while (host_.running()) {
      for (uint64_t work = 0; work < kProgressCycles && may_go_on(); work++) {
        work += interject();
        if (may_go_on()) cycle();
      }
      if (host_.running() && !may_go_on()) give_up();
      host_.progress(now_.cycles);
    }
  }

  // `extra` holds further members for the observers' JSON object.
  void report(const std::string &extra = "") {
    top_.final();
    host_.report(now_, stack_pointer_, observers_.report(extra));
  }

  bool may_go_on() const {
    return host_.running() && now_.cycles < host_.max_cycles && !stop::requested;
  }

  void cycle() { observers_.empty() ? cycle<false>() : cycle<true>(); }
  void cycle_unobserved() { cycle<false>(); }

  // The core has ended the run, and only its earlier requests still count.
  bool is_ending() const { return ending_.has_value(); }
  std::string outcome() const { return host_.outcome(stack_pointer_); }

  // The first cycle that cannot be skipped, since an observer, a check, `tohost` or the limit needs
  // it.
  uint64_t next_cycle_needed() const {
    if (ending_ || tohost_.has_half() || !posted_.empty() || ram_watch_.has_claims())
      return now_.cycles;
    return std::min(host_.max_cycles - 1, observers_.next_cycle_needed());
  }

  // Counts cycles in which the core used nothing but RAM.
  void skip(uint64_t cycles, uint64_t instructions, uint32_t last_pc) {
    now_.cycles += cycles;
    now_.instructions += instructions;
    last_pc_ = last_pc;
  }

  const Scene &scene() const { return scene_; }
  Host &host() { return host_; }
  const Tohost &tohost() const { return tohost_; }
  Observers &observers() { return observers_; }

 private:
  static constexpr uint64_t kProgressCycles = 1 << 18;

  // How the core has ended a run: by a fault, or with an exit code. Its earlier requests come
  // first.
  using Ending = std::variant<Fault, int32_t>;

  struct Posted {
    Tohost::Request request;
    uint64_t cycle;
  };

  // The core boots only from a whole word, so it first runs a c.nop that is lent and not counted.
  void boot_from_half_word() {
    uint8_t lent[] = {0x01, 0x00};
    uint8_t *const before_entry = host_.byte_at(host_.entry - 2);
    std::swap_ranges(lent, lent + 2, before_entry);
    while (now_.instructions == 0) cycle<false>();
    std::swap_ranges(lent, lent + 2, before_entry);
    now_ = {};
    last_pc_ = host_.entry;
  }

  template <bool kObserved>
  void cycle() {
    if (ending_ && conclude()) return;
    order_.clear_retired();
    if (top_.csram_fault_o) csram_fault();
    const bool host_loads = top_.device_granted_o && host_.running() && serve();
    if (top_.data_granted_o) request();
    if (top_.alarm_o) alarm();
    if (tohost_.has_half() && top_.retires_o) post(tohost_.wait());
    if (top_.retires_o && !ending_ && host_.running()) order_.leave_decode(last_pc_ = top_.pc_o);
    if (!host_.running()) order_.clear_retired();
    if (kObserved) observers_.cycle();
    now_.instructions += order_.retired().size();
    now_.count_activity(top_.csram_activity_o);
    now_.cycles++;
    top_.clock();
    if (host_loads) top_.random_i = host_.next_random_word();
    if (!posted_.empty() && !top_.csram_busy_o) serve_posted();
  }

  // The request is the execute stage's, and so that of the last instruction to leave decode.
  void request() {
    const uint32_t address = top_.data_addr_o;
    if (!in_ram(address)) {
      const bool for_host = !in_csram(address) && !in_window(address);
      order_.enter_stage({last_pc_, top_.stack_pointer_o, now_.cycles}, for_host);
    }
    if (SOC_RAM_PORT && ram_watch_.is_on) {
      const auto fault =
          ram_watch_.access(top_.data_we_o, address, top_.data_be_o, top_.data_wdata_o, last_pc_);
      if (fault) end_core(*fault);
    }
    if (tohost_.watches(address) && top_.data_we_o) {
      post(tohost_.store(address, top_.data_wdata_o & byte_mask(top_.data_be_o), last_pc_));
    }
  }

  // An exit stops the core at once, unless its code may still be on the way to the C-SRAM.
  [[gnu::cold]] void post(const std::optional<Tohost::Request> &request) {
    if (!request || Tohost::is_empty(*request) || ending_) return;
    const std::optional<int32_t> code = tohost_.exit_code(*request);
    if (code && (request->lower & 1 || in_ram(request->lower))) return end_core(*code);
    posted_.push_back({*request, now_.cycles});
  }

  [[gnu::cold]] void serve_posted() {
    while (host_.running() && !posted_.empty() && order_.has_served_up_to(posted_.front().cycle)) {
      tohost_.serve(posted_.front().request);
      posted_.pop_front();
    }
  }

  // A request leaves the stage. Returns whether it took the host's random word.
  bool serve() {
    if (!posted_.empty() && top_.device_is_host_o) serve_posted();
    order_.leave_stage();
    const ProgramOrder::Origin &origin = order_.last_served();
    const uint32_t address = top_.device_addr_o, value = top_.device_wdata_o;
    if (in_window(address)) {
      last_instruction_.replace(origin.pc, top_.device_we_o, address, value);
      if (top_.device_we_o) host_.issue(address, value, origin.pc);
    }
    if (!top_.device_is_host_o || !host_.running()) return false;
    stack_pointer_ = origin.stack_pointer;
    if (top_.device_we_o) {
      host_.store(address, value, origin.pc, now_, top_.csram_busy_o);
    } else {
      host_.load(address, origin.pc);
    }
    return !top_.device_we_o;
  }

  [[gnu::cold]] void csram_fault() { host_.fail(last_instruction_.fault(top_.csram_fault_o)); }

  void alarm() {
    post(tohost_.take_half());
    if (const char *feature = top_.unmodelled()) {
      end_core(Fault{"unmodelled", top_.pc_o, 0, top_.instruction(), 0, feature});
    } else if (top_.sleeping_o) {
      end_core(Fault{"sleep", last_pc_});
    } else if (!in_ram(top_.pc_o)) {
      end_core(Fault{"jump", last_pc_, top_.pc_o});
    } else if (!ending_) {
      host_.trap(top_.pc_o, top_.written_trap_vector());
      // There is no handler, or its first instruction traps and would do so for ever.
      if (!in_ram(top_.trap_vector_o) || top_.pc_o == top_.trap_vector_o) {
        end_core(Fault{"trap", top_.pc_o, 0, 0, top_.trap_cause_o});
      }
    }
  }

  void end_core(const Ending &ending) {
    if (!ending_) ending_ = ending;
    top_.halts_i = 1;
  }

  // Ends the run once the stage and the C-SRAM have finished what they had.
  bool conclude() {
    if (!order_.is_empty() || top_.csram_busy_o) return false;
    if (const Fault *fault = std::get_if<Fault>(&*ending_)) {
      host_.fail(*fault);
    } else {
      host_.exit(std::get<int32_t>(*ending_));
    }
    return true;
  }

  void give_up() {
    if (ending_ && conclude()) return;
    const Fault *fault = ending_ ? std::get_if<Fault>(&*ending_) : nullptr;
    fault ? host_.fail(*fault) : host_.give_up(last_pc_);
  }

  Top top_;
  Host host_;
  Tohost tohost_;
  RamWatch ram_watch_;
  std::deque<Posted> posted_;  // each waits until the stores before it have landed
  ProgramOrder order_;
  Counters now_;
  const Scene scene_;
  Observers observers_;
  std::optional<Ending> ending_;
  uint32_t last_pc_ = 0, stack_pointer_ = 0;
  LastInstruction last_instruction_;
};

// With power_on_seed, every register starts with random contents.
inline VerilatedContext &power_on(VerilatedContext &context, const Options &options) {
  if (options.has("power_on_seed")) {
    context.randReset(2);
    context.randSeed(options.number("power_on_seed"));
  }
  return context;
}
