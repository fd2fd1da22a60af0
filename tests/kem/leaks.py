"""Compares runs that differ only in secrets: in all that they did, and in all that they left."""

from dataclasses import dataclass, replace

import numpy as np

from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.sim.bus import BusRecord
from csram.sim.job import Job, Observer
from csram.sim.result import RunResult
from csram.sim.run import simulate
from csram.workloads.kem.cases import Case
from csram.workloads.kem.firmware import AnyTarget
from csram.workloads.kem.runs import check_result, make_job
from tests.hardware.checked_soc import checked_soc, record_ram_port

STRETCH = 1 << 12  # cycles from one digest to the next
CALLERS_SECRETS = ("sk", "ss")


def other(secret):
    return bytes(byte ^ 0x5A for byte in secret[::-1])


@dataclass(frozen=True)
class Trial:
    case: Case
    public: np.ndarray  # every 16-bit lane of the public data that may be left behind


def _conduct(config, every, **window):
    """Only the ALU's immediates may be secret."""
    masks = {"R": "00", "I": "01", "U": "11"}
    by_opcode = {i.opcode: masks[i.entry.format] for i in config.isa if i.kind == "alu"}
    secret = "".join(by_opcode.get(opcode, "00") for opcode in range(256))
    return Observer("conduct", {"every": every, "secret": secret, **window})


@dataclass(frozen=True)
class Watched:
    target: AnyTarget
    public: np.ndarray
    job: Job
    result: RunResult
    ram_port: BusRecord | None


def watch(target, trial):
    """Runs one trial, and checks its outputs. The registers and the DMA take the test build."""
    config = target.config
    # Code for the plain core has no use for the build that shows the C-SRAM's registers.
    registers = bool(target.implementation.extensions)
    observers = (_conduct(config, STRETCH), *([checked_soc(config)] if registers else []))
    job = replace(make_job(target, trial.case), observers=observers)
    result, ram_port = record_ram_port(job) if registers else (simulate(job), None)
    check_result(target, trial.case, job, result)
    return Watched(target, trial.public, job, result, ram_port)


def _first_difference(results):
    """The index of the first entry in which two reports differ, and its pc."""
    pairs = zip(*(result.observed["conduct"] for result in results), strict=False)
    return next(((i, a[0]) for i, (a, b) in enumerate(pairs) if a[1] != b[1]), None)


def dma_parting(first, second):
    """The first transfer with the RAM that differs in anything but its data, or None."""
    if first.ram_port is None:
        return None
    ours, theirs = (
        set(zip(port.cycles, port.addresses, port.writes, port.enables, strict=True))
        for port in (first.ram_port, second.ram_port)
    )
    return f"cycle {min(ours ^ theirs)[0]}, on the DMA's port" if ours != theirs else None


def parting(first, second):
    """Where two runs first act differently, or None if they never do."""
    found = _first_difference((first.result, second.result))
    if found is None:
        return dma_parting(first, second)
    start = found[0] * STRETCH
    close_up = _conduct(first.job.config, 1, first=start, last=start + STRETCH)
    jobs = [replace(r.job, observers=(close_up, *r.job.observers[1:])) for r in (first, second)]
    offset, pc = _first_difference(map(simulate, jobs))
    return f"cycle {start + offset}, in {first.job.program.function_at(pc)}"


def lanes(data):
    return np.frombuffer(bytes(data) + bytes(len(data) % 2), "<u2").astype(np.int64)


def _state(run):
    memory = replace(run.result.memory, ram=run.result.memory.ram.copy())
    # With a resident key there is no sk.
    for name in run.job.program.symbols.keys() & map(run.target.symbol, CALLERS_SECRETS):
        view = memory.of_symbol(run.job.program, name)
        view[:] = bytes(len(view))
    registers = run.result.observed.get("leftovers", {})
    memories = {RAM_BASE: memory.ram, CSRAM_BASE: memory.csram}
    return memories | {name: bytes.fromhex(value) for name, value in registers.items()}


def _place(program, address):
    if address < program.symbols["__stack_top"].address and address >= RAM_BASE:
        return "the stack"
    inside = (n for n, s in program.symbols.items() if s.address <= address < s.address + s.size)
    return f"{'RAM' if address >= RAM_BASE else 'C-SRAM'}: {next(inside, 'no symbol')}"


def residue(first, second):
    """The places that keep a secret.

    What is the same after both runs holds no secret. A 16-bit lane that is not the same is
    harmless only if, in both runs, it equals one and the same lane of the public data.
    """
    public = first.public << 16 | second.public
    places, theirs = set(), _state(second)
    for where, content in _state(first).items():
        a, b = lanes(content), lanes(theirs[where])
        secret = np.flatnonzero((a != b) & ~np.isin(a << 16 | b, public))
        if isinstance(where, str):
            places |= {where.removeprefix("TOP.sim_top.u_soc.")} if secret.size else set()
        else:
            places |= {_place(first.job.program, where + 2 * int(lane)) for lane in secret}
    return sorted(places)


def leftovers_of_alike(runs):
    """Asserts that the runs acted alike, and returns the places that keep a secret."""
    first, *others = runs
    for run in others:
        where = parting(first, run)
        assert where is None, f"the runs part at {where}"
        assert run.result.cycles == first.result.cycles
    return sorted({place for run in others for place in residue(first, run)})
