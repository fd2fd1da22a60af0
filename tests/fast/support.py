"""Runs one job on the RTL and on the fast simulator, and compares all that they show."""

import tempfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from csram.config import load_config
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.isa.encoding import encode
from csram.isa.parameters import Loop, Reduction, repeat_immediate
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.support.errors import RunError
from tests.fast.generator.program import assemble, random_job
from tests.fast.ledger import Ledger, first_difference
from tests.shared_models import inspecting_build, on_shared_model
from tests.tiers import long

HARDWARE = ("full", "corev-hash")
SEEDS = range(8)
_TURNS = 4

# The fast simulator's settings, by gear. With blocks, it changes between the two.
GEARS = {"blocks": {}, "pipeline": {"blocks": 0}}
each_gear = pytest.mark.parametrize("gear", GEARS)
each_hardware = pytest.mark.parametrize("hw", [*HARDWARE, long("mac16")])


@dataclass(frozen=True)
class Run:
    job: Job
    console: bytes
    fault: str | None
    result: RunResult | None
    ledger: Ledger | None

    @property
    def block_share(self):
        return self.result.observed["block_instructions"] / self.result.instructions


def on_rtl(job):
    return replace(job, sim="verilator")


def on_fast(job, gear="blocks", **settings):
    return replace(job, sim="fast", settings=GEARS[gear] | settings)


def run(job):
    console, fault, result = bytearray(), None, None
    try:
        result = simulate(on_shared_model(job), on_console=console.extend)
    except RunError as error:
        fault = str(error)
    return Run(job, bytes(console), fault, result, None)


def run_with_ledger(job):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ledger")
        build = inspecting_build(job.config) if job.sim != "fast" else ()
        ledger = Observer("ledger", {"file": str(path)}, *build)
        ended = run(replace(job, observers=(*job.observers, ledger)))
        assert path.exists(), ended.fault
        return replace(ended, job=job, ledger=Ledger.read(path))


@cache
def reference(hw, seed):
    """The RTL's run of a random program, which many tests share."""
    ended = run_with_ledger(random_job(hw, seed, _TURNS))
    assert ended.fault is None
    return ended


def figures(result):
    """All that a run records, but for its memory and what names the simulator."""
    own = ("block_instructions", "ledger")
    observed = {name: report for name, report in result.observed.items() if name not in own}
    return vars(result) | {"observed": observed, "tools": None, "memory": None}


def _differing_addresses(expected, actual):
    images = ((RAM_BASE, expected.ram, actual.ram), (CSRAM_BASE, expected.csram, actual.csram))
    return [
        hex(base + offset)
        for base, one, other in images
        for offset in np.flatnonzero(np.asarray(one) != np.asarray(other))[:8].tolist()
    ]


def assert_same(rtl: Run, fast: Run):
    if rtl.ledger and (difference := first_difference(rtl.ledger, fast.ledger)):
        ends = f"the RTL's fault: {rtl.fault}\nthe fast simulator's: {fast.fault}"
        pytest.fail(f"{rtl.job.program.path}, {fast.job.settings}\n{difference}\n{ends}", False)
    assert (fast.fault, fast.console) == (rtl.fault, rtl.console)
    if rtl.result:
        assert figures(fast.result) == figures(rtl.result)
        assert _differing_addresses(rtl.result.memory, fast.result.memory) == []


def same_in_both_gears(job, runner=run):
    """Returns the RTL's run, once the fast simulator has equalled it."""
    rtl = runner(on_rtl(job))
    for gear in GEARS:
        assert_same(rtl, runner(on_fast(job, gear)))
    return rtl


def assembly_job(hw, body, before_start=""):
    """`body` is a jump's target, where blocks can start. It may end the run with `exit`."""
    text = f"""
        .option norelax
        .macro exit; lui t0, 0x20000; sw a0, 4(t0); j .; .endm
        .text; .balign 4; {before_start}
        .global _start, body
        _start: la sp, __stack_top; j body
        body: {body}
    """
    config = load_config(hw)
    return Job(assemble(config, text + "\n"), config, max_cycles=20_000)


def command(hw, mnemonic, **fields):
    """The assembly that issues one C-SRAM instruction."""
    word = encode(load_config(hw).isa, mnemonic, **fields)
    return f"li t0, {word.address:#x}; li t1, {word.data:#x}; sw t1, 0(t0);"


def long_command(turns):
    """Keeps the C-SRAM of `full` busy for about so many cycles."""
    loop = enumerate(Loop(turns, 1, 0, 0).pack())
    return (
        "".join(command("full", "param", dest=index, immediate=value) for index, value in loop)
        + command("full", "repeat", immediate=repeat_immediate(1, Reduction.NONE))
        + command("full", "bcast8_m", immediate=1)
    )
