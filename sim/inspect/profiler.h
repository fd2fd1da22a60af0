// Charges each cycle to the call stack of the instruction that retired last, and counts traffic.
// The file profile.functions gives the address at which each stretch of code starts, as 32-bit
// words in ascending order from 0.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "inspector.h"
#include "settings.h"

template <class Numbers>
std::string json_list(const Numbers &numbers) {
  std::string text;
  for (uint64_t number : numbers) text += (text.empty() ? "" : ",") + std::to_string(number);
  return "[" + text + "]";
}

class Profiler : public Observer {
 public:
  explicit Profiler(const Scene &scene) : scene_(scene), inside_(scene), window_(scene, "profile") {
    const std::vector<uint8_t> bytes = read_file(scene.options.text("profile.functions"));
    starts_.resize(bytes.size() / 4);
    std::memcpy(starts_.data(), bytes.data(), bytes.size());
    node_ = child(kRoot, function_at(scene.host.entry));
  }

  void cycle() override {
    const Top &top = scene_.top;
    const bool open = window_.is_open();
    const std::vector<uint32_t> &retired = scene_.order.retired();
    // A store reaches the bus a cycle after it retires, so it is the earlier function's.
    if (open && top.data_granted_o) count_transfer();
    // Branches can run while the host's access waits. Those cycles were no stalls after all.
    for (size_t i = 1; open && i < retired.size(); i++) {
      uint64_t &stalls = nodes_[node_].counts[kStalls + CoreView::kBus];
      stalls -= stalls > 0;
    }
    for (uint32_t pc : retired) {
      follow(pc, open);
      nodes_[node_].counts[kInstructions] += open;
    }
    if (!open) return;
    nodes_[node_].counts[kCycles]++;
    if (retired.empty()) nodes_[node_].counts[kStalls + inside_.cpu_stall()]++;
    bus_[kFetches] += inside_.core.fetches;
    for (uint32_t bank = 0; bank < soc::kBanks; bank++) {
      const bool writes = inside_.banks_written >> bank & 1;
      (writes ? bank_writes_ : bank_reads_)[bank] += inside_.banks_enabled >> bank & 1;
    }
    total_.cycles++;
    total_.instructions += retired.size();
    total_.count_activity(top.csram_activity_o);
  }

  std::string report() override {
    std::string nodes, stalls;
    for (const Node &node : nodes_) {
      nodes += (nodes.empty() ? "[" : ",[") + std::to_string(node.parent) + "," +
               std::to_string(node.function) + "," + json_list(node.counts) + "]";
    }
    for (const char *name : kCpuStalls)
      stalls += (stalls.empty() ? "\"" : "\",\"") + std::string(name);
    return "{\"counters\":" + total_.json() + ",\"stalls\":[" + stalls + "\"],\"nodes\":[" + nodes +
           "],\"opcodes\":" + json_list(opcodes_) + ",\"bus\":" + json_list(bus_) +
           ",\"bank_reads\":" + json_list(bank_reads_) +
           ",\"bank_writes\":" + json_list(bank_writes_) + "}";
  }

 private:
  // csram/inspect/profile.py reads these lists in the same order.
  static constexpr unsigned kCalls = 0, kCycles = 1, kInstructions = 2, kCsramInstructions = 3,
                            kStalls = 4;
  // RAM and the C-SRAM each have a count of reads, then one of writes.
  static constexpr unsigned kFetches = 0, kRam = 1, kCsram = 3, kWindow = 5, kPeripherals = 6,
                            kTransferKinds = 7;

  static constexpr size_t kRoot = 0, kMaxDepth = 1 << 20;

  struct Node {
    size_t parent = kRoot, function = 0;
    std::map<size_t, size_t> children{};  // by function
    std::array<uint64_t, kStalls + kCpuStalls.size()> counts{};
  };

  struct Call {
    size_t caller;
    uint32_t return_address;
  };

  void count_transfer() {
    const uint32_t address = scene_.top.data_addr_o, writes = scene_.top.data_we_o;
    if (in_window(address) && !writes) {
      bus_[kCsram]++;  // a status
    } else if (in_window(address)) {
      bus_[kWindow]++;
      opcodes_[opcode_at(address)]++;
      nodes_[node_].counts[kCsramInstructions]++;
    } else {
      bus_[in_ram(address) ? kRam + writes : in_csram(address) ? kCsram + writes : kPeripherals]++;
    }
  }

  size_t function_at(uint32_t pc) const {
    return std::upper_bound(starts_.begin(), starts_.end(), pc) - starts_.begin() - 1;
  }

  // Recursion folds back onto the function's first frame, which keeps the tree small.
  size_t child(size_t parent, size_t function) {
    const auto known = nodes_[parent].children.find(function);
    if (known != nodes_[parent].children.end()) return known->second;
    size_t node = parent;
    while (node != kRoot && nodes_[node].function != function) node = nodes_[node].parent;
    if (node == kRoot) {
      node = nodes_.size();
      nodes_.push_back({parent, function});
    }
    return nodes_[parent].children[function] = node;
  }

  // A tail call, which links no register, takes its caller's place on the stack.
  void follow(uint32_t pc, bool open) {
    const bool called = pending_return_ != 0;
    bool returned = false;
    if (called) {
      if (calls_.size() == kMaxDepth) calls_.clear();  // these are jumps that never return
      calls_.push_back({node_, pending_return_});
    } else if (!calls_.empty() && calls_.back().return_address == pc) {
      node_ = calls_.back().caller;
      calls_.pop_back();
      returned = true;
    }
    const size_t function = function_at(pc);
    if (called || function != nodes_[node_].function) {
      node_ = child(calls_.empty() ? kRoot : calls_.back().caller, function);
      nodes_[node_].counts[kCalls] += open && !returned;
    }
    pending_return_ = return_address(pc);
  }

  // Where the instruction at pc will return to if it is a call, or else 0.
  uint32_t return_address(uint32_t pc) const {
    const uint8_t *const bytes = scene_.host.byte_at(pc);
    const uint32_t low = bytes ? bytes[0] | bytes[1] << 8 : 0, rd = low >> 7 & 31;
    const bool jal_or_jalr = (low & 0x77) == 0x67, links = rd == 1 || rd == 5;
    const bool c_jal = (low & 0xE003) == 0x2001, c_jalr = (low & 0xF07F) == 0x9002 && rd != 0;
    if (jal_or_jalr && links) return pc + 4;
    return c_jal || c_jalr ? pc + 2 : 0;
  }

  const Scene &scene_;
  const Inspector inside_;
  const Window window_;
  std::vector<uint32_t> starts_;
  std::vector<Node> nodes_{Node{}};
  std::vector<Call> calls_;
  size_t node_ = kRoot;
  uint32_t pending_return_ = 0;
  Counters total_;
  std::array<uint64_t, 256> opcodes_{};
  std::array<uint64_t, kTransferKinds> bus_{};
  std::vector<uint64_t> bank_reads_ = std::vector<uint64_t>(soc::kBanks),
                        bank_writes_ = bank_reads_;
};
