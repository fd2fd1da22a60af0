// Clocks the core with RAM alone, from ram.bin until its program exits, and prints its cycles.
//
//   Vbaseline_top entry=N max_cycles=N
#include <Vbaseline_top.h>

#include <cstdio>

#include "memories.h"
#include "options.h"

int main(int argc, char **argv) {
  const Options options(argc, argv);
  VerilatedContext context;
  Vbaseline_top top(&context);
  const auto clock = [&top] {
    top.clk_i = 0;
    top.eval();
    top.clk_i = 1;
    top.eval();
  };

  top.boot_addr_i = options.number("entry");
  top.rst_ni = 1;
  top.eval();
  top.rst_ni = 0;
  clock();
  top.rst_ni = 1;
  Memory::ram(context, "TOP.baseline_top.u_ram").load("ram.bin");

  const uint64_t max_cycles = options.number("max_cycles");
  unsigned long long cycles = 1;
  for (; !top.exits_o && cycles < max_cycles; cycles++) clock();
  std::printf("{\"counters\":[%llu]}\n", cycles);
}
