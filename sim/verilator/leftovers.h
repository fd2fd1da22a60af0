// Reports, by name, what each variable that the build has made public holds when the run ends.
#pragma once

#include <verilated_syms.h>

#include "observer.h"

class Leftovers : public Observer {
 public:
  explicit Leftovers(const Scene &scene) : context_(*scene.top.contextp()) {}

  void cycle() override {}

  std::string report() override {
    constexpr size_t kSmallestMemory = 1 << 12;  // the host saves the memories itself
    std::string members;
    for (const auto &[scope_name, scope] : *context_.scopeNameMap()) {
      if (!scope->varsp()) continue;
      for (const auto &[name, variable] : *scope->varsp()) {
        if (variable.isParam() || variable.totalSize() >= kSmallestMemory) continue;
        members += std::string(members.empty() ? "\"" : ",\"") + scope_name + "." + name + "\":" +
                   json_hex({static_cast<const char *>(variable.datap()), variable.totalSize()});
      }
    }
    return "{" + members + "}";
  }

 private:
  VerilatedContext &context_;
};
