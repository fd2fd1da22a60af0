"""The test build of the SoC: assertions on, a checker on every OBI port, and registers in view.

It also does without the simulators' two short cuts. The C-SRAM's clock never stops, and with a
power-on seed each 'x has a random value instead of zero.
"""

from dataclasses import replace

import numpy as np

from csram.build.hardware import source_tree
from csram.sim.bus import BusRecord
from csram.sim.job import Observer
from csram.sim.run import simulate
from csram.sim.verilator import FOLDERS
from csram.support.scratch import scratch_folder
from tests.hardware.support import patch

CORE, TOP, BUS = "sim/verilator/verilator.core", "hw/soc/soc_top.sv", "hw/soc/soc_bus.sv"
FETCH_LINK = """obi_req_t cpu_req;
  obi_rsp_t cpu_rsp;
  obi_delay u_fetch (.req_i(cpu_req), .rsp_o(cpu_rsp), .req_o(fetch_req), .rsp_i(fetch_rsp), .*);
  cpu #("""

# Reaches the simulator as a plusarg, which switches on the random delays.
DELAYS = Observer("+delays")


def checked_soc(config):
    """Selects the test build, and reports the registers' last contents as `leftovers`."""
    tree = source_tree(config, (*FOLDERS, "sim/checks"))
    patch(tree, CORE, "csram:hw:soc,", "csram:hw:soc, csram:sim:soc_checks,")
    patch(tree, CORE, "-Wall -O3", "-Wall --assert -O3")
    patch(tree, CORE, "--x-assign 0", "--x-assign unique")
    patch(tree, CORE, "=sim_top.csram_clk_i", "=clk_i")
    patch(tree, BUS, "obi_demux #(", "obi_delayed_demux #(")
    patch(tree, BUS, "csram_stage u_stage", "obi_delayed_stage u_stage")
    patch(tree, TOP, "cpu #(", FETCH_LINK)
    patch(tree, TOP, ".fetch_req_o(fetch_req)", ".fetch_req_o(cpu_req)")
    patch(tree, TOP, ".fetch_rsp_i(fetch_rsp)", ".fetch_rsp_i(cpu_rsp)")
    return Observer("leftovers", files=tree)


def record_ram_port(job):
    """Runs a job that has selected the test build. Returns its result, and the DMA's transfers."""
    with scratch_folder() as scratch:
        recorder = Observer("+ram_port", {"file": str(scratch / "port")})
        result = simulate(replace(job, observers=(*job.observers, recorder)))
        numbers = np.array((scratch / "port").read_text().split(), np.uint32)
    cycles, addresses, writes, enables, words = numbers.reshape(-1, 5).T.copy()
    return result, BusRecord(cycles, addresses, writes == 1, enables.astype(np.uint8), words, words)
