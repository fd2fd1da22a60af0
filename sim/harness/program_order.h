// Follows each request through the bus's stage, so that a run is reported in program order.
//
// The core runs on while a request waits there. So the instruction behind a request has to be
// remembered, and those that follow an access to the host retire only when that has been served.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

class ProgramOrder {
 public:
  struct Origin {
    uint32_t pc = 0, stack_pointer = 0;
    uint64_t cycle = 0;  // in which it entered the stage
  };

  void clear_retired() { retired_.clear(); }

  void enter_stage(const Origin &origin, bool for_host) {
    staged_.push_back({origin, for_host, {}});
    host_accesses_ += for_host;
  }

  void leave_stage() {
    const Request &request = staged_.front();
    last_served_ = request.origin;
    host_accesses_ -= request.for_host;
    retired_.insert(retired_.end(), request.followers.begin(), request.followers.end());
    staged_.pop_front();
  }

  void leave_decode(uint32_t pc) {
    if (!waits_for_host()) return retired_.push_back(pc);
    auto youngest = staged_.rbegin();
    while (!youngest->for_host) ++youngest;
    youngest->followers.push_back(pc);
  }

  bool is_empty() const { return staged_.empty(); }
  bool has_served_up_to(uint64_t cycle) const {
    return staged_.empty() || staged_.front().origin.cycle > cycle;
  }
  bool waits_for_host() const { return host_accesses_ != 0; }
  const Origin &last_served() const { return last_served_; }
  // The pc of each instruction that retires in this cycle. Only branches can make them several.
  const std::vector<uint32_t> &retired() const { return retired_; }

 private:
  struct Request {
    Origin origin;
    bool for_host;
    std::vector<uint32_t> followers;
  };

  std::deque<Request> staged_;
  size_t host_accesses_ = 0;
  Origin last_served_;
  std::vector<uint32_t> retired_;
};
