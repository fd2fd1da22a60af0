// Writes the core's part of a trace, one instruction a line:
//
//   retire CYCLE PC WAITED CAUSE ACCESS ADDRESS BYTES VALUE REGISTER VALUE REGISTER VALUE
//
// ACCESS is load, store or none; BYTES is 0 for a load that was never answered. The registers are
// the one loaded and the one computed, or 0. An instruction retires as it leaves the decode stage,
// so its line is held back until its values have come.
#pragma once

#include <algorithm>
#include <deque>
#include <ostream>
#include <utility>

#include "inspector.h"

class CoreTracer {
 public:
  CoreTracer(const Scene &scene, const Inspector &inside, std::ostream &file)
      : scene_(scene), inside_(inside), file_(file) {}

  void cycle(bool open) {
    const Top &top = scene_.top;
    if (top.data_answered_o && !transfers_.empty()) answer();
    // The last instruction to have left decode is the one in the execute stage.
    if (!rows_.empty()) {
      if (top.data_granted_o) request(rows_.back());
      if (inside_.core.result.reg) rows_.back().result = inside_.core.result;
    }
    if (top.retires_o) {
      rows_.push_back({top.pc_o});
      unretired_++;
    }
    retire(open);
    while (rows_.size() > std::max<size_t>(unretired_, 1) && !rows_.front().unanswered) write();
  }

  // The run has ended: no more values will come.
  void finish() {
    while (rows_.size() > unretired_) write();
  }

 private:
  struct Row {
    uint32_t pc;
    bool traced = false;
    uint64_t cycle = 0, waited = 0;
    uint32_t cause = 0, unanswered = 0;
    const char *access = nullptr;
    uint32_t address = 0, bytes = 0, value = 0;
    CoreView::Write loaded{}, result{};

    // A misaligned access takes two transfers, the lower bytes first.
    void take(uint32_t word, uint32_t enables) {
      for (int i = 0; i < 4; i++) {
        if (enables >> i & 1) value |= (word >> 8 * i & 0xFF) << 8 * bytes++;
      }
    }
  };

  struct Transfer {
    Row *row;  // a deque keeps its elements in place
    uint32_t bytes_read;
  };

  void request(Row &row) {
    const Top &top = scene_.top;
    if (!row.access) row.address = (top.data_addr_o & ~3u) + __builtin_ctz(top.data_be_o);
    row.access = top.data_we_o ? "store" : "load";
    if (top.data_we_o) row.take(top.data_wdata_o, top.data_be_o);
    row.unanswered++;
    transfers_.push_back({&row, top.data_we_o ? 0u : top.data_be_o});
  }

  // Answers come in the order of the requests.
  void answer() {
    const auto [row, bytes_read] = transfers_.front();
    transfers_.pop_front();
    row->unanswered--;
    row->take(scene_.top.data_rdata_o, bytes_read);
    if (inside_.core.loaded.reg) row->loaded = inside_.core.loaded;
  }

  void retire(bool open) {
    const size_t count = scene_.order.retired().size();
    if (count == 0 && waited_++ == 0) cause_ = inside_.cpu_stall();
    for (size_t i = 0; i < count; i++) {
      Row &row = rows_[rows_.size() - unretired_--];
      row.traced = open;
      row.cycle = scene_.now.cycles;
      row.waited = std::exchange(waited_, 0);
      row.cause = cause_;
    }
  }

  void write() {
    if (const Row &row = rows_.front(); row.traced) {
      file_ << "retire " << row.cycle << ' ' << row.pc << ' ' << row.waited << ' '
            << kCpuStalls[row.cause] << ' ' << (row.access ? row.access : "none") << ' '
            << row.address << ' ' << row.bytes << ' ' << row.value << ' ' << row.loaded.reg << ' '
            << row.loaded.value << ' ' << row.result.reg << ' ' << row.result.value << '\n';
    }
    rows_.pop_front();
  }

  const Scene &scene_;
  const Inspector &inside_;
  std::ostream &file_;
  std::deque<Row> rows_;
  size_t unretired_ = 0;  // the last of the rows; they wait for an access to the host
  std::deque<Transfer> transfers_;
  uint64_t waited_ = 0;
  uint32_t cause_ = 0;
};
