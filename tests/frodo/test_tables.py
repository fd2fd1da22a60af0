"""The comparison's tables, drawn from made-up counts as large as any that a run gives."""

import re
from dataclasses import replace

import pytest
from rich.console import Console

from csram.cli.comparison_tables import comparison, single_run
from csram.sim.result import Counts, Region
from csram.studies.measure import joined
from csram.workloads.frodo.firmware import PHASES
from csram.workloads.frodo.implementations import find_implementation
from csram.workloads.frodo.variants import DEFAULT_VARIANT, find_variant
from csram.workloads.kem.cases import Operation
from csram.workloads.kem.runs import OperationRun
from tests.frodo.support import make_target

pytestmark = pytest.mark.quick

LARGEST = dict(zip(PHASES, (280e6, 180e6, 600e3, 6e6, 200e3, 100e3), strict=True))


def made_up_run(name, speed_up, *, timed=True, variant=DEFAULT_VARIANT):
    def counts(largest):
        cycles = int(largest / speed_up)
        activity = {"alu_busy": cycles // 2, "keccak_busy": cycles, "stall_bank": cycles // 10}
        return cycles if timed else None, cycles * 3 // 4, speed_up // 10, activity if timed else {}

    target = make_target(variant, replace(find_implementation("nmc"), name=name))
    phases = {phase: Counts(*counts(cycles)) for phase, cycles in LARGEST.items()}
    region = Region(*counts(sum(LARGEST.values())), calls=1, phases=phases, ended_busy=False)
    outputs = {"ss": bytes(32)}
    runs = [OperationRun(target, op, region, outputs, 1, 2, 3, {}) for op in Operation]
    return joined([run.record("verilator" if timed else "spike") for run in runs]).point()


def ladder(**options):
    speed_ups = {"ref": 1, "opt": 2, "opt-hash": 10, "nmc-full": 1000}
    return [made_up_run(name, speed_up, **options) for name, speed_up in speed_ups.items()]


def render(tables, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(tables)
    return capture.get()


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


@pytest.mark.parametrize("width", [80, 100])
def test_nothing_is_folded_or_cut_in_a_terminal(width):
    for tables in (comparison(ladder()), single_run(ladder()[0])):
        assert render(tables, width) == render(tables, 200)


def test_speed_ups_are_given_over_each_baseline_that_ran():
    lines = rows(render(comparison(ladder())))
    assert "vs ref vs opt vs opt-hash" in lines
    assert {"nmc-full mac16 466,900 350,175", "nmc-full 1,000.00x 500.00x 100.00x"} <= set(lines)
    assert re.findall(r"vs \S+", render(comparison(ladder()[1::2]))) == ["vs opt"] * 2


def test_the_best_rival_with_the_hash_engines_takes_the_weaker_ones_place():
    lines = rows(render(comparison([*ladder(), made_up_run("simd-hash", 40)])))
    assert {"vs ref vs opt vs simd-hash", "nmc-full 1,000.00x 500.00x 25.00x"} <= set(lines)


def test_activity_is_shown_as_shares_for_the_runs_that_use_the_csram():
    lines = rows(render(comparison(ladder())))
    assert "alu keccak" in lines
    assert "nmc-full 50.0 100.0" in lines
    assert "nmc-full 10.0 - - - -" in lines
    assert "opt 50.0 100.0" not in lines


def test_without_cycles_the_speed_ups_are_in_instructions():
    text = render(comparison(ladder(timed=False)))
    assert "speed-ups in instructions" in text
    assert "nmc-full 1,000.00x 500.00x 100.00x" in rows(text)
    assert "None" not in text


def test_the_thesis_figures_are_labelled_and_only_stand_beside_their_own_variant():
    lines = rows(render(comparison(ladder())))
    assert "thesis, C-SRAM published 9,597,440 5,485,440 72,610,000" in lines
    assert "thesis" not in render(comparison(ladder(variant=find_variant("FrodoKEM-976-SHAKE"))))
