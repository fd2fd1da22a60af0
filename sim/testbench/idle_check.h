// IdleChangesNoRegister: the simulators stop the clock of an idle C-SRAM, which is exact only if
// the edges that they leave out would have changed nothing.
//
// An extension's registers may have any names, so this watches every variable. With the inputs
// held, an edge changes a variable only by changing a register.
#pragma once

#include <verilated_syms.h>

#include <cstring>
#include <string>
#include <vector>

class IdleCheck {
 public:
  // As in sim/harness/settling.h.
  static constexpr uint32_t kSettlingCycles = 16;

  explicit IdleCheck(VerilatedContext &context) {
    const std::string root = "TOP.testbench.u_csram.";
    for (const auto &[scope_name, scope] : *context.scopeNameMap()) {
      const std::string path = std::string(scope_name) + ".";
      if (path.rfind(root, 0) != 0 || is_checker(path) || !scope->varsp()) continue;
      for (const auto &[name, variable] : *scope->varsp()) {
        if (variable.isParam()) continue;
        const std::string before(variable.totalSize(), 0);
        variables_.push_back({path.substr(root.size()) + name, variable.datap(), before});
      }
    }
  }

  // Call it in each cycle, while the clock is low. Returns whether the simulators would leave out
  // the coming edge.
  bool watches(bool idle) {
    idle_cycles_ = idle ? idle_cycles_ + 1 : 0;
    if (idle_cycles_ <= kSettlingCycles) return false;
    for (Variable &each : variables_) std::memcpy(&each.before[0], each.now, each.before.size());
    return true;
  }

  // Once the clock is low again: a variable that has changed, or nothing. One whose name ends in
  // _q is surely a register, so it is preferred.
  std::string changed() const {
    std::string changed;
    for (const Variable &each : variables_) {
      if (!std::memcmp(each.before.data(), each.now, each.before.size())) continue;
      if (each.name.compare(each.name.size() - 2, 2, "_q") == 0) return each.name;
      if (changed.size() < each.name.size()) changed = each.name;  // the innermost
    }
    return changed;
  }

 private:
  struct Variable {
    std::string name;
    const void *now;
    std::string before;
  };

  // These record the idle bus, which carries noise.
  static bool is_checker(const std::string &path) {
    return path.find(".u_checks.") != path.npos || path.find(".u_coverage.") != path.npos;
  }

  std::vector<Variable> variables_;
  uint64_t idle_cycles_ = 0;
};
