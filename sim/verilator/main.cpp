// Runs the SoC's program on the RTL.
//
//   Vsim_top entry=N tohost=N tohost_bytes=N fromhost=N max_cycles=N [power_on_seed=N]
//            [check_bounds=1] [OBSERVER=1 [OBSERVER.KEY=VALUE]...]...
#include "harness.h"

int main(int argc, char **argv) {
  stop::on_signals();
  VerilatedContext context;
  context.commandArgs(argc, argv);
  const Options options(argc, argv);
  Harness harness(power_on(context, options), options);
  harness.run([] { return 0; });
  harness.report();
}
