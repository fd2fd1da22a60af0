"""Proofs by induction, with Yosys, of the OBI rules of the interconnect and the C-SRAM's port."""

from pathlib import Path

import pytest

from csram.errors import CsramError
from csram.hardware import rtl_sources
from csram.resources import SOURCE_ROOT
from csram.synth.yosys import run_yosys
from tests.hardware.support import patch, variation

pytestmark = pytest.mark.slow

FORMAL = Path(__file__).parent / "formal"
BUS = [SOURCE_ROOT / "hw/obi_bus" / f"obi_{name}.sv" for name in ("pkg", "checker", "demux")]
# Reset is held in the first cycle, and free afterwards. Registers without one start as anything.
PROVE = """
prep -flatten -top {top}; async2sync; chformal -lower; memory_map; opt_clean
select -assert-min 6 t:$assert
sat {goal} -prove-asserts -set-assumes -set-at 1 rst_ni 0
"""
HOLDS = "-tempinduct -verify -maxsteps 5"
FAILS_FROM_RESET = "-tempinduct-baseonly -falsify -maxsteps 6"


def prove(folder, top, hardware=None, fault=None, goal=HOLDS):
    files = [*BUS]
    if hardware:
        files += rtl_sources(variation(hardware, line_bits=64, size_bytes=1024), "csram")
        files += [SOURCE_ROOT / "sim/checks/csram/csram_checks.sv", FORMAL / "csram_engine.sv"]
    files.append(FORMAL / f"{top}.sv")
    # A later file takes the place of an earlier one of the same name.
    tree = {path.name: path.read_bytes() for path in files}
    if fault:
        patch(tree, *fault)
    for name, content in tree.items():
        (folder / name).write_bytes(content)
    script = f"read_slang --top {top} {' '.join(tree)}" + PROVE.format(top=top, goal=goal)
    run_yosys(script, folder, f"proving {top}")


def test_the_interconnect_keeps_the_rules_and_the_order_of_responses(tmp_path):
    prove(tmp_path, "demux_proof")


@pytest.mark.parametrize("hardware", ["mac16", "full"])
def test_the_csram_keeps_the_rules_and_uses_each_bank_once_a_cycle(tmp_path, hardware):
    prove(tmp_path, "port_proof", hardware)


FAULTS = {
    "overtaking response is lost": ("demux_proof", "obi_demux.sv", "overtakes || (", "("),
    "buffer takes the wrong data": (
        "demux_proof",
        "obi_demux.sv",
        "buffer_q <= sub_rdata_i[younger_q]",
        "buffer_q <= sub_rdata_i[older_q]",
    ),
    "third transaction passes": ("demux_proof", "obi_demux.sv", " && outstanding_q != 2'd2;", ";"),
    "store is not answered": ("port_proof", "csram_port.sv", "<= gnt_o;", "<= gnt_o && !we_i;"),
    "bank has two ports": (
        "port_proof",
        "csram_issue.sv",
        "!banks_taken_i[bank_of(uop_i.source2)] &&",
        "",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_gives_a_trace_from_reset(tmp_path, name):
    top, *fault = FAULTS[name]
    prove(tmp_path, top, "mac16" if top == "port_proof" else None, fault, FAILS_FROM_RESET)


def test_the_search_for_a_trace_finds_none_without_a_fault(tmp_path):
    with pytest.raises(CsramError, match="proof did succeed"):
        prove(tmp_path, "demux_proof", goal=FAILS_FROM_RESET)
