// Plays OBI transactions into the C-SRAM alone, as fast as it grants them, and samples its
// activity. Usage: bench TRANSACTIONS PLAN SAMPLES. Each line of TRANSACTIONS is `part NAME`,
// `idle`, `load ADDRESS` or `store ADDRESS DATA`.

#include <iostream>

#include "Vcsram.h"
#include "activity.h"

int main(int argc, char **argv) try {
  if (argc != 4) throw std::runtime_error("usage: bench TRANSACTIONS PLAN SAMPLES");
  VerilatedContext context;
  Vcsram csram(&context);
  ActivitySampler sampler(context, argv[2]);

  for (int level : {1, 0, 1}) {
    csram.rst_ni = level;
    csram.eval();
  }
  // Returns whether the request, if any, was granted.
  const auto cycle = [&] {
    csram.clk_i = 0;
    csram.eval();
    if (csram.fault_o) throw std::runtime_error("the C-SRAM refused an instruction");
    sampler.on_cycle();
    const bool done = !csram.req_i || csram.gnt_o;
    csram.clk_i = 1;
    csram.eval();
    return done;
  };

  std::ifstream transactions(argv[1]);
  csram.be_i = 0xF;
  for (std::string kind, name; transactions >> kind;) {
    if (kind == "part") {
      transactions >> name;
      sampler.enter(name);
      continue;
    }
    csram.req_i = kind != "idle";
    csram.we_i = kind == "store";
    if (csram.req_i) transactions >> csram.addr_i;
    if (csram.we_i) transactions >> csram.wdata_i;
    constexpr int kLongestStall = 1000;
    for (int stalled = 0; !cycle(); ++stalled) {
      if (stalled == kLongestStall) throw std::runtime_error("the C-SRAM hangs");
    }
  }
  sampler.write(argv[3]);
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
