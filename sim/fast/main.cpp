// Runs the SoC's program on the core's model.
//
//   Vsim_top entry=N tohost=N tohost_bytes=N fromhost=N max_cycles=N [power_on_seed=N]
//            [check_bounds=1] [blocks=0] [without=RULE] [OBSERVER=1 [OBSERVER.KEY=VALUE]...]...
#include "blocks.h"
#include "harness.h"
#ifdef DEBUGGER
#include "debugger.h"
#endif

namespace {

// A cycle in a block takes about this much less of the host's time than one of the RTL's.
constexpr uint64_t kBlockSpeedUp = 128;
constexpr uint64_t kMostCyclesAtOnce = 1 << 24;

// Returns the instructions that ran in blocks. `needs_cycle()` is asked first, before each cycle.
template <class Claim>
uint64_t run_with_blocks(Harness &harness, Claim needs_cycle) {
  const Scene &scene = harness.scene();
  Ledger *const ledger = static_cast<Ledger *>(harness.observers().find("ledger"));
  Blocks blocks(scene.top, harness.tohost(), ledger);
  uint64_t instructions = 0;
  harness.run([&]() -> uint64_t {
    const uint64_t now = scene.now.cycles;
    if (needs_cycle() || !blocks.can_start(now)) return 0;
    const uint64_t limit = std::min(harness.next_cycle_needed(), now + kMostCyclesAtOnce);
    if (limit <= now) return 0;
    const Blocks::Progress done = blocks.run(now, limit);
    if (done.instructions) harness.skip(done.cycles, done.instructions, done.last_pc);
    instructions += done.instructions;
    return done.cycles / kBlockSpeedUp;
  });
  return instructions;
}

}  // namespace

int main(int argc, char **argv) {
  stop::on_signals();
  VerilatedContext context;
  const Options options(argc, argv);
  Harness harness(power_on(context, options), options);
  uint64_t block_instructions = 0;
  if (options.has("blocks") && !options.number("blocks")) {
    harness.run([] { return 0; });
  } else {
#ifdef DEBUGGER
    Debugger debugger(harness);
    block_instructions = run_with_blocks(harness, [&] { return debugger.interject(); });
    debugger.conclude();
#else
    block_instructions = run_with_blocks(harness, [] { return false; });
#endif
  }
  harness.report("\"block_instructions\":" + std::to_string(block_instructions));
}
