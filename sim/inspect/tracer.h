// Writes events to the file trace.file, one a line, for csram/inspect/trace.py to word:
//
//   accept CYCLE PC ADDRESS DATA WAITED
//   alu    CYCLE PC ADDRESS DATA TURN ROLE ISSUED DEST SOURCE1 SOURCE2 STALLS(3) INPUTS(3) ADDEND
//          RESULT TO_REGISTER
//   engine CYCLE PC ADDRESS DATA TURN WRITES OFFSET FIRST_BYTE LAST_BYTE LINE
//
// PC, ADDRESS and DATA are those of the store that gave the instruction. TURN is like 2/4,1/3, from
// loop 0 outwards, or - outside loops. ROLE is plain, reduce, or fetch for the operation that
// fetches a reduction's destination. The lines of core_tracer.h come in between, and later than
// their cycles.
#pragma once

#include <deque>

#include "core_tracer.h"
#include "inspector.h"

class Tracer : public Observer {
 public:
  explicit Tracer(const Scene &scene)
      : scene_(scene),
        inside_(scene),
        window_(scene, "trace"),
        file_(scene.options.text("trace.file")),
        core_(scene, inside_, file_) {}

  void cycle() override {
    const bool open = window_.is_open();
    cycles_ += open;
    trace_engines(open);
    trace_alu(open);
    trace_port(open);
    core_.cycle(open);
  }

  // The cycles traced.
  std::string report() override {
    trace_engines(false);
    core_.finish();
    file_.flush();
    return std::to_string(cycles_);
  }

 private:
  struct Store {
    uint32_t pc, address, data;
  };

  struct Operation {
    bool traced;
    Store store;
    Inspector::Loops loops;
    const char *role;
    uint64_t issued;
    Inspector::Operands operands;
    std::array<uint64_t, Inspector::kAluStalls> stalls;
    std::string inputs{};
  };

  struct EngineAccess {
    Store store;
    uint64_t cycle;
    Inspector::Access access;
  };

  bool active(int bit) const { return scene_.top.csram_activity_o >> bit & 1; }

  // Hexadecimal, with a space before it.
  std::string line(const uint8_t *bytes) const {
    const std::string quoted = json_hex({bytes, bytes + inside_.line_bytes});
    return " " + quoted.substr(1, quoted.size() - 2);
  }

  std::ostream &event(const char *kind, uint64_t cycle, const Store &store) {
    return file_ << kind << ' ' << cycle << ' ' << store.pc << ' ' << store.address << ' '
                 << store.data << ' ';
  }

  static std::string turn(const Inspector::Loop *loops, uint32_t levels) {
    std::string text;
    for (uint32_t k = 0; k < levels; k++) {
      const auto [count, turns_left] = loops[k];
      text += (k ? "," : "") + std::to_string(count - turns_left + 1) + "/" + std::to_string(count);
    }
    return levels ? text : "-";
  }

  void trace_port(bool open) {
    if (active(Inspector::kAccepted)) {
      const ProgramOrder::Origin &origin = scene_.order.last_served();
      const Store store{origin.pc, scene_.top.device_addr_o, scene_.top.device_wdata_o};
      const uint64_t waited = scene_.now.cycles - origin.cycle - 1;
      if (open) event("accept", scene_.now.cycles, store) << waited << '\n';
      stores_[accepted_++] = store;
    }
    // An engine may run on while any number of later instructions pass it.
    if (stores_.size() < kStoresKept) return;
    std::map<uint32_t, Store> kept(stores_.lower_bound(accepted_ - kStoresKept / 2), stores_.end());
    kept[inside_.alu_number] = stores_[inside_.alu_number];
    for (uint32_t number : inside_.engine_number) kept[number] = stores_[number];
    stores_ = std::move(kept);
  }

  // Operations pass the stages in order.
  void trace_alu(bool open) {
    if (inside_.accumulates) {
      const Operation &done = operations_.front();
      if (done.traced) {
        event("alu", scene_.now.cycles, done.store)
            << turn(done.loops.loop, done.loops.levels) << ' ' << done.role << ' ' << done.issued
            << ' ' << done.operands.dest << ' ' << done.operands.source1 << ' '
            << done.operands.source2;
        for (uint64_t cycles : done.stalls) file_ << ' ' << cycles;
        file_ << done.inputs << line(inside_.addend) << line(inside_.result) << ' '
              << inside_.to_register << '\n';
      }
      operations_.pop_front();
    }
    for (Operation &operation : operations_) {
      if (!operation.traced || operation.issued + kCyclesToUnit != scene_.now.cycles) continue;
      operation.inputs = line(inside_.input1) + line(inside_.input2) + line(inside_.input3);
    }
    for (int i = 0; i < Inspector::kAluStalls; i++)
      stalls_[i] += active(Inspector::kFirstStall + i);
    if (active(Inspector::kIssued)) {
      const Store &store = stores_[inside_.alu_number];
      const char *role = inside_.fetches_dest ? "fetch" : inside_.reduces ? "reduce" : "plain";
      operations_.push_back(
          {open, store, inside_.loops, role, scene_.now.cycles, inside_.operands, stalls_});
      stalls_ = {};
    }
  }

  // A line is shown a cycle after its access, when a write has landed.
  void trace_engines(bool open) {
    for (const auto &[store, cycle, access] : engine_accesses_) {
      event("engine", cycle, store)
          << turn(&access.loop, access.loop.count != 0) << ' ' << access.write << ' '
          << access.offset << ' ' << access.first_byte << ' ' << access.last_byte
          << line(scene_.host.byte_at(soc::kCsramBase + access.offset)) << '\n';
    }
    engine_accesses_.clear();
    for (size_t e = 0; open && e < inside_.engine_access.size(); e++) {
      if (!inside_.engine_access[e].valid) continue;
      const Store &store = stores_[inside_.engine_number[e]];
      engine_accesses_.push_back({store, scene_.now.cycles, inside_.engine_access[e]});
    }
  }

  static constexpr uint32_t kStoresKept = 1024;
  static constexpr uint64_t kCyclesToUnit = 2;

  const Scene &scene_;
  const Inspector inside_;
  const Window window_;
  OutputFile file_;
  CoreTracer core_;
  uint64_t cycles_ = 0;
  uint32_t accepted_ = 0;
  std::map<uint32_t, Store> stores_;  // by the command's number
  std::array<uint64_t, Inspector::kAluStalls> stalls_{};
  std::deque<Operation> operations_;
  std::vector<EngineAccess> engine_accesses_;
};
