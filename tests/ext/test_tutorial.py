"""`csram ext check` on what the tutorial builds. tests/test_install.py follows the page itself."""

import re

import numpy as np
import pytest

from csram.config import load_config
from csram.isa.encoding import encode
from csram.model.machine import Model
from csram.studies.ext.trial import Trial
from csram.support.errors import RunError
from tests.command import csram
from tests.ext.support import MONTGOMERY, edited, tutorial_steps
from tests.technology import REAL_TECH

LINES = 3 * 256 // 8
SET_UP_CYCLES = 40  # the region's markers, a few constants, and the pipeline's drain


@pytest.mark.quick
def test_the_tutorial_lists_the_example_in_full():
    listed = {file: text for file, _, text in tutorial_steps() if file}
    kept = [path for path in MONTGOMERY.iterdir() if path.is_file()]
    assert listed == {f"montgomery/{path.name}": path.read_text() for path in kept}


@pytest.mark.quick
def test_the_model_multiplies_modulo_3329():
    config = load_config("mac16", line_bits=1024, ext=[str(MONTGOMERY)])
    a, b = np.random.default_rng(0).integers(-3328, 3329, (2, 64))
    a[:2], b[:2] = 3328, (3328, -3328)
    model = Model(config)
    model.memory[:256] = np.concatenate([a, b]).astype("<i2").tobytes()
    model.execute(encode(config.isa, "montmul16_rmm", source1=0, source2=1))
    result = np.frombuffer(model.register, "<i2").astype(int)
    assert np.array_equal(result * 2**16 % 3329, a * b % 3329)
    assert abs(result).max() < 3329


def test_the_tutorial_takes_a_line_from_six_cycles_to_two():
    flags = ("--stop-after=benchmark", "--instructions=4000", "--json")
    report = csram("ext", "check", MONTGOMERY, *flags).json
    assert len(report["test"]["runs"]) == 8 and min(report["test"]["runs"].values()) > 100
    for side, instructions in (("without", 5), ("with", 1)):
        region = report["benchmark"][side]["regions"]["pointwise"]
        assert region["csram_instructions"] == instructions * LINES
        # One store for each instruction and one addition: no stall pads either side.
        assert 0 < region["cycles"] - (instructions + 1) * LINES <= SET_UP_CYCLES


def test_cflags_reach_both_sides_and_the_cycles_come_before_synthesis(tmp_path, monkeypatch):
    def fail(*_):
        raise RunError("no synthesis today")

    monkeypatch.setattr(Trial, "price", fail)
    folder = edited(MONTGOMERY, tmp_path, "benchmark.c", "3 * 256", "POLYNOMIALS * 256")
    flags = ("--cflags=-DPOLYNOMIALS=1", "--instructions=1", f"--tech={REAL_TECH}")
    check = csram("ext", "check", folder, *flags, status=1)
    assert re.search(r"C-SRAM instructions +160 +32 ", check.out)
    steps = [line.partition(":")[0] for line in check.err.splitlines()]
    assert steps == ["test", "benchmark", "synth", "csram"]


def test_the_tutorial_reaches_the_cost_table():
    output = csram("ext", "check", MONTGOMERY, "--instructions=1", f"--tech={REAL_TECH}").out

    def row(label):
        cells = re.search(rf"{label} +(\S+) +(\S+)", output).groups()
        return [0 if cell == "-" else float(cell.replace(",", "")) for cell in cells]

    without, with_it = row("wrapper, with ALU, um2")
    assert with_it - without == pytest.approx(row("the unit's area, um2")[1], rel=0.2)
    assert 0 < row("the unit's own delay, ns")[1] <= row("clock, ns")[1]
    for label in ("time, us", "energy, nJ"):
        without, with_it = row(label)
        assert 0 < with_it < without


def test_a_mismatch_shows_the_instruction_lane_inputs_and_both_results(tmp_path):
    folder = edited(MONTGOMERY, tmp_path, "model.py", "// 2**16", "// 2**16 + (a == 0x8000)")
    message = csram("ext", "check", folder, "--stop-after=test", status=1).err
    assert re.search(r"`montmul16_[mr]{3}.*`, in 16-bit lane \d", message)
    values = {name: int(text, 16) for name, text in re.findall(r"(\w+) +(0x\w+)\n", message)}
    assert values["a"] == 0x8000 and "b" in values
    assert values["model"] == (values["RTL"] + 1) % 2**16


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("_cm_mulhi16_rrm(&q);", "", 1, "benchmark.c on mac16 returned 1"),
        ("#if CSRAM_HAS_MONTGOMERY", "#if 1", 2, "for mac16, "),
        ("HAS_MONTGOMERY", "HAS_MONTY", 2, "the same program"),
        ("#else", '#else\ncsram_region_begin("x"); csram_region_end();', 1, "'x'] without"),
        ("#else", "#else\nif (!i) __builtin_putchar('!');", 1, "prints '!' without"),
    ],
)
def test_a_benchmark_that_compares_unlike_things_is_refused(tmp_path, old, new, status, message):
    folder = edited(MONTGOMERY, tmp_path, "benchmark.c", old, new)
    flags = ("--stop-after=benchmark", "--instructions=1")
    assert message in csram("ext", "check", folder, *flags, status=status).err
