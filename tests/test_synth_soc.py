"""The whole SoC: its clock, and the RAM that it is timed and priced with."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from csram.config import load_config
from csram.support.errors import InputError
from csram.support.resources import SOURCE_ROOT
from csram.synth.blocks import with_file
from csram.synth.cost import Flow, load_technology, price_soc
from csram.synth.design import Design
from csram.synth.ram import CODE_BYTES, DATA_BYTES, Ram, ram_needed, ram_of
from csram.synth.soc import Soc
from csram.synth.yosys import render
from csram.workloads.frodo.firmware import Target
from csram.workloads.frodo.implementations import IMPLEMENTATIONS
from csram.workloads.frodo.variants import find_variant
from tests.hardware.proofs import FAILS_FROM_RESET, FORMAL, prove_tree
from tests.hardware.support import patch
from tests.technology import REAL_TECH
from tests.tiers import long

TOY = Path(__file__).parent / "data" / "toy_tech"
MOST_SLOWDOWN = 1.02
STACK_BYTES = 4096  # twice what an operation wipes


@pytest.fixture(scope="module")
def design():
    return Design(load_config("mac16"), Flow(load_technology(REAL_TECH)))


def slowdown(soc):
    return soc.critical_path.delay_ns / Soc(soc.design, has_csram=False).critical_path.delay_ns


def test_the_csram_does_not_slow_the_clock(design):
    soc = Soc(design)
    assert slowdown(soc) <= MOST_SLOWDOWN
    assert soc.critical_path.delay_ns >= max(soc.clock_limits_ns().values())


def test_a_planted_path_through_the_grant_does(design):
    """The core's address goes straight to the C-SRAM, and its grant straight back."""
    soc = Soc(design)
    tree = {"bus": (SOURCE_ROOT / "hw/soc/soc_bus.sv").read_bytes()}
    patch(tree, "bus", "if (HasCsram) begin : g_stage", "if (1'b0) begin : g_stage")
    patch(tree, "bus", "({2{ready}})", "({device_rsp.gnt, 1'b1})")
    soc.sources = with_file(soc.sources, "soc_bus.sv", tree["bus"].decode())
    assert slowdown(soc) > MOST_SLOWDOWN
    assert "prefetch_buffer" in soc.critical_path.end or "u_ram" in soc.critical_path.end


@pytest.mark.long
@pytest.mark.parametrize("hardware", ["mac16", "full", "wide", "tile", "lattice", "lattice-wide"])
def test_nor_does_it_in_the_foundrys_library(hardware):
    soc = price_soc(load_config(hardware), Flow(load_technology("sg13g2")))
    assert soc.clock_ns <= MOST_SLOWDOWN * soc.clock_without_csram_ns
    assert "2048x64" in soc.ram.macro.name


def test_the_wire_load_model_reaches_the_timing(tmp_path):
    folder = Path(shutil.copytree(TOY, tmp_path / "toy"))
    models = "".join(
        f"wire_load ({name}) {{ resistance : {kohm}; capacitance : 0.1; slope : 1;"
        " fanout_length (1, 1); }\n"
        for name, kohm in (("short", 0), ("long", 5))
    )
    cells = (folder / "cells.lib").read_text()
    cells = cells.replace("  cell (", f'{models}default_wire_load : "short";\n  cell (', 1)
    (folder / "cells.lib").write_text(cells)
    technology = load_technology(str(folder / "toy.toml"))

    def delay_ns(name):
        design = Design(load_config("plain", line_bits=64), Flow(technology.with_wire_load(name)))
        return design.critical_path("csram").delay_ns

    assert delay_ns(None) == delay_ns("short") < delay_ns("long")
    with pytest.raises(InputError, match="no wire-load model longer: it has short, long"):
        delay_ns("longer")


@pytest.mark.parametrize(
    ("n", "generator"), [long(640, "SHAKE"), long(640, "AES"), long(1344, "SHAKE"), (1344, "AES")]
)
def test_every_implementation_fits_the_ram_that_every_soc_has(n, generator):
    variant = find_variant(f"FrodoKEM-{n}-{generator}")
    for each in IMPLEMENTATIONS:
        program = Target(variant, each, each.hardware(generator)).build()
        code, data = ram_needed(program, STACK_BYTES)
        assert code <= CODE_BYTES and data <= DATA_BYTES, each.name


@pytest.mark.quick
def test_words_share_a_macros_line_only_if_it_has_a_mask():
    family = load_technology(str(TOY / "toy.toml")).macros
    wide = family.model_copy(update={"ram": family.array[1]})
    assert (ram_of(wide).line_bytes, ram_of(wide).macros) == (8, 448 // 8)
    maskless = wide.model_copy(update={"bit_mask": "NONE"})
    assert (ram_of(maskless).line_bytes, ram_of(maskless).macros) == (4, 448 // 4)


def ram_tree():
    family = load_technology(str(TOY / "toy.toml")).macros
    macro = replace(ram_of(family).macro, name="SMALL_MACRO", words=2, bits=64)
    text = render("ram.sv.j2", ram=Ram(macro, 8, code_bytes=32, data_bytes=32), pins=family)
    files = (SOURCE_ROOT / "hw/soc/generated/soc_config_pkg.sv", FORMAL / "ram_proof.sv")
    return {path.name: path.read_bytes() for path in files} | {"ram.sv": text.encode()}


@pytest.mark.parametrize("cycles", [4, long(6)])
def test_the_macros_act_as_the_simulated_ram(tmp_path, cycles):
    goal = f"-tempinduct-baseonly -verify -maxsteps {cycles}"
    prove_tree(tmp_path, "ram_proof", ram_tree(), goal)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" && known_q &&", " &&"),
        long(" && word == i / 32", ""),
        long("selected && !kept", "selected"),
    ],
    ids=["line kept from reset", "mask covers both words", "every fetch reads"],
)
def test_a_fault_planted_in_the_ram_is_found(tmp_path, old, new):
    tree = ram_tree()
    patch(tree, "ram.sv", old, new)
    prove_tree(tmp_path, "ram_proof", tree, FAILS_FROM_RESET)
