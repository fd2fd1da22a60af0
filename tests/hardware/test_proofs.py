"""Proofs by induction, with Yosys, of the interconnect, the C-SRAM's port and the tile's state."""

import pytest

from csram.build.hardware import rtl_sources
from csram.support.errors import CsramError
from csram.support.resources import SOURCE_ROOT
from tests.hardware.proofs import FAILS_FROM_RESET, FORMAL, HOLDS, prove_tree
from tests.hardware.support import patch, variation
from tests.tiers import long

BUS = [SOURCE_ROOT / "hw/obi_bus" / f"obi_{name}.sv" for name in ("pkg", "checker", "demux")]


def prove(folder, top, hardware="mac16", fault=None, goal=HOLDS):
    files = [*BUS]
    hardware = "tile" if top == "tile_proof" else hardware
    if top != "demux_proof":
        files += rtl_sources(variation(hardware, line_bits=64, size_bytes=1024), "csram")
    if top == "port_proof":
        files += [SOURCE_ROOT / "sim/checks/csram/csram_checks.sv", FORMAL / "csram_engine.sv"]
    if top == "stage_proof":
        files.append(SOURCE_ROOT / "hw/csram/rtl/csram_stage.sv")
    files.append(FORMAL / f"{top}.sv")
    # A later file takes the place of an earlier one of the same name.
    tree = {path.name: path.read_bytes() for path in files}
    if fault:
        patch(tree, *fault)
    prove_tree(folder, top, tree, goal)


@pytest.mark.quick
def test_the_interconnect_keeps_the_rules_and_the_order_of_responses(tmp_path):
    prove(tmp_path, "demux_proof")


def test_the_stage_keeps_the_rules_and_program_order_and_forgets_what_has_left(tmp_path):
    prove(tmp_path, "stage_proof")


@pytest.mark.parametrize("hardware", ["mac16", long("full"), long("tile")])
def test_the_csram_keeps_the_rules_and_uses_each_bank_once_a_cycle(tmp_path, hardware):
    prove(tmp_path, "port_proof", hardware)


def test_the_tile_clears_holds_shifts_and_transposes(tmp_path):
    prove(tmp_path, "tile_proof")


TILE, TRANSPOSER = ("tile_proof", "csram_unit_tile.sv"), ("tile_proof", "csram_transposer.sv")
FAULTS = {
    "overtaking response is lost": ("demux_proof", "obi_demux.sv", "overtakes || (", "("),
    "buffer takes the wrong data": (
        "demux_proof",
        "obi_demux.sv",
        "? sub_rdata_i[younger_q]",
        "? sub_rdata_i[older_q]",
    ),
    "third transaction passes": ("demux_proof", "obi_demux.sv", " && outstanding_q != 2'd2;", ";"),
    "buffer keeps its data": ("demux_proof", "obi_demux.sv", " || answers_from_buffer) b", ") b"),
    "store overtakes a load": ("stage_proof", "csram_stage.sv", " && !owes_response,", ","),
    "barrier is passed": ("stage_proof", "csram_stage.sv", " && !head_q.barrier;", ";"),
    "sync is posted": ("stage_proof", "csram_stage.sv", "== 3'b101", "== 3'b111"),
    "stage keeps a store's data": (
        "stage_proof",
        "csram_stage.sv",
        "offered = '0;",
        "offered = '{wdata: wdata_i, default: '0};",
    ),
    "store is not answered": ("port_proof", "csram_port.sv", "<= gnt_o;", "<= gnt_o && !we_i;"),
    "bank has two ports": (
        "port_proof",
        "csram_issue.sv",
        "!banks_taken_i[bank_of(uop_i.source2)] &&",
        "",
    ),
    "clear misses the sums": (*TILE, "(clear_i) sums_q", "(clear_i && !valid_i) sums_q"),
    "clear misses the cells": (*TRANSPOSER, "(clear_i) {cells_q, steps_q}", "(clear_i) steps_q"),
    "idle tile accumulates": (*TILE, "valid_i && !transposes", "!transposes"),
    "idle transposer steps": (*TILE, "(valid_i && (transposes", "((transposes"),
    "shift gives the last row": (*TILE, "? sums_q[0]", "? sums_q[Side-1]"),
    "transposer does not turn": (*TRANSPOSER, "= steps_q[$clog2(Side)]", "= 1'b0"),
}
DEEP_FAULTS = ("transposer does not turn", "clear misses the cells")  # slow to reach


@pytest.mark.parametrize("name", [long(name) if name in DEEP_FAULTS else name for name in FAULTS])
def test_a_planted_fault_gives_a_trace_from_reset(tmp_path, name):
    top, *fault = FAULTS[name]
    prove(tmp_path, top, fault=fault, goal=FAILS_FROM_RESET)


def test_the_search_for_a_trace_finds_none_without_a_fault(tmp_path):
    with pytest.raises(CsramError, match="proof did succeed"):
        prove(tmp_path, "demux_proof", goal=FAILS_FROM_RESET)
