"""The gate simulator and the power calculator, against cells worked out by hand.

The toy library runs at 2 V and every input is 0.01 pF, so an edge on a pin switches 0.02 pJ.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from csram.support.errors import InputError, RunError
from csram.synth.cells import load_library
from csram.synth.gatesim import GateSimulator, Windows
from csram.synth.netlist import read_netlist
from csram.synth.power import PowerModel
from csram.synth.shares import area_by_part
from csram.synth.technology import load_technology
from tests.technology import REAL_TECH

pytestmark = pytest.mark.quick

TOY = Path(__file__).parent / "data" / "toy_tech" / "cells.lib"


@pytest.fixture
def build(tmp_path):
    """A netlist from lines like "INV A=a Y=y": y is its output, q a register, n an inner net."""

    def netlist(*lines, liberty=TOY):
        nets, cells = {"clk_i": 2}, {}
        for line in lines:
            kind, *pins = line.split()
            pairs = [pin.split("=") for pin in pins]
            bits = {p: [n if n == "1" else nets.setdefault(n, 2 + len(nets))] for p, n in pairs}
            cells[line] = {"type": kind, "connections": bits}
        module = {
            "attributes": {"top": 1},
            "cells": cells,
            "ports": {
                name: {"direction": "output" if name == "y" else "input", "bits": [net]}
                for name, net in nets.items()
                if name not in "qn"
            },
            "netnames": {
                name: {"bits": [net], "attributes": {"register": 1} if name == "q" else {}}
                for name, net in nets.items()
            },
        }
        path = tmp_path / "netlist.json"
        path.write_text(json.dumps({"modules": {"top": module}}))
        return read_netlist(path, load_library(liberty))

    return netlist


def energy(netlist, copies=1, **cycles):
    """Internal and switching pJ for one window; a="01" means that a rises."""
    signals = {
        name: np.tile(np.array([[[int(bit)] for bit in bits]], np.uint8), (copies, 1, 1))
        for name, bits in cycles.items()
    }
    spent = PowerModel(netlist).dynamic_energy(GateSimulator(netlist).run(Windows(signals)))
    return pytest.approx((spent.internal_pj.sum(), spent.switching_pj.sum()))


def test_internal_energy_follows_slew_and_load(build):
    chain = build("INV A=a Y=n", "INV A=n Y=y")
    # n rises at slew 0.1 into 0.01 pF: 1 + 0.1 + 4 / 4. y falls at n's slew of 0.5: 0.5.
    assert energy(chain, a="10", y="10") == (2.1 + 0.5, 0.04)
    # n falls: 0.1. y rises at slew 0.5 into nothing: 1.5.
    assert energy(chain, a="01", y="01") == (0.1 + 1.5, 0.04)


@pytest.mark.parametrize(
    ("a", "b", "y", "expected"),
    [
        ("11", "11", "00", (0, 0)),
        ("10", "11", "01", (2, 0.02)),
        ("11", "01", "10", (3, 0.02)),
        ("10", "10", "01", ((2 + 4) / 2, 0.04)),
        ("01", "00", "11", (0.25, 0.02)),
    ],
)
def test_an_edge_costs_what_the_input_that_caused_it_costs(build, a, b, y, expected):
    assert energy(build("NAND A=a B=b Y=y"), a=a, b=b, y=y) == expected


def test_a_conditional_table_comes_before_the_default(build):
    xor = build("XOR A=a B=b Y=y")
    assert energy(xor, a="01", b="11", y="10") == (7, 0.02)
    assert energy(xor, a="01", b="00", y="01") == (9, 0.02)


def test_a_flip_flop_pays_for_its_clock_even_when_idle(build):
    flop = build("DFF CK=clk_i D=d RN=1 Q=q")
    assert energy(flop, d="00", q="00") == (0.5 + 0.25, 0.04)
    # The rising clock edge is in Q's table when Q moves; then the clock falls.
    assert energy(flop, d="11", q="01") == (3 + 0.25, 0.04)
    assert energy(flop, d="01", q="00") == (0.5 + 0.25 + 0.125, 0.06)


def test_a_closed_clock_gate_spares_the_flip_flop(build):
    gated = build("GATE CK=clk_i E=e GCK=n", "DFF CK=n D=d RN=1 Q=q")
    assert energy(gated, e="00", d="11", q="00") == (0.4, 0.04)
    assert energy(gated, e="11", d="00", q="00") == (0.4 + 2 + 0.75, 0.08)


def test_windows_add_up_across_words(build):
    assert energy(build("NAND A=a B=b Y=y"), copies=70, a="10", b="11", y="01") == (140, 1.4)


def test_leakage_is_the_sum_over_cells(build):
    netlist = build("NAND A=a B=b Y=n", "XOR A=n B=b Y=y")
    assert PowerModel(netlist).leakage_mw == pytest.approx(0.006)


# From each library's file: a flip-flop; two slews of its clock, with the energy of a rise and of a
# fall at each; the clock pin's capacitance; and the voltage.
IDLE_FLIP_FLOPS = {
    "osu018": ("DFFPOSX1", (0.06, 0.24), (0.006865, 0.006943), (0.11034, 0.129769), 0.0279235, 1.8),
    "sg13g2": (
        "sg13g2_dfrbpq_1 RESET_B=1",
        (0.0966, 0.174),
        (0.0104442, 0.0104514),
        (0.0103653, 0.01043),
        0.00276976,
        1.2,
    ),
}


def test_an_idle_flip_flop_of_a_real_library_costs_what_its_tables_say(build):
    cell, slews, rises, falls, clock_pf, volts = IDLE_FLIP_FLOPS[REAL_TECH]
    flop = build(f"{cell} CLK=clk_i D=d Q=q", liberty=load_technology(REAL_TECH).cells.liberty)
    internal = np.interp(0.1, slews, rises) + np.interp(0.1, slews, falls)
    assert energy(flop, d="00", q="00") == (internal, clock_pf * volts**2)


def test_a_register_stored_upside_down_is_found_through_its_inverter(build):
    flop = build("DFF CK=clk_i D=d RN=1 Q=n", "INV A=n Y=q")
    assert energy(flop, d="11", q="10") == (3 + 0.25 + 0.5, 0.06)


def test_a_wrong_output_or_register_is_reported(build):
    with pytest.raises(RunError, match=r"differs from the RTL at output y\[0\]"):
        energy(build("NOR A=a B=b Y=y"), a="10", b="11", y="01")
    with pytest.raises(RunError, match=r"differs from the RTL at register q\[0\]"):
        energy(build("DFF CK=clk_i D=d RN=1 Q=q"), d="11", q="00")


def test_a_flat_blocks_gates_go_to_the_part_that_they_serve(tmp_path):
    def cell(kind, **pins):
        ways = {pin: "output" if pin in "QY" else "input" for pin in pins}
        return {
            "type": kind,
            "port_directions": ways,
            "connections": {p: [n] for p, n in pins.items()},
        }

    cells = [
        cell("DFF", D=5, Q=10),  # a.q, 10 um2
        cell("DFF", D=6, Q=11),  # b.q
        cell("INV", A=2, Y=3),  # feeds both: shared, 1 um2
        cell("XOR", A=3, B=11, Y=5),  # feeds only a, 4 um2
        cell("NAND", A=3, B=10, Y=6),  # feeds only b, 2 um2
        cell("BUF", A=11, Y=7),  # feeds a port, from b alone, 2 um2
    ]
    module = {
        "ports": {"in": {"bits": [2]}, "out": {"bits": [7]}},
        "cells": {str(number): each for number, each in enumerate(cells)},
        "netnames": {
            name: {"bits": [net], "attributes": {"register": 1}}
            for name, net in (("a.q", 10), ("b.q", 11))
        },
    }
    (tmp_path / "block.json").write_text(json.dumps({"modules": {"block": module}}))
    areas = area_by_part(tmp_path / "block.json", load_library(TOY), {"a": "A", "b": "B"}, "rest")
    assert areas == {"A": 14, "B": 14, "rest": 1}


def test_a_combinational_loop_is_refused(build):
    with pytest.raises(InputError, match="combinational loop"):
        GateSimulator(build("NAND A=a B=y Y=y"))
