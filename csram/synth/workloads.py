"""The power of a C-SRAM on its own, under fixed streams of bus transactions on random data."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from csram.build.hardware import CSRAM_FOLDERS, build_verilated, source_tree
from csram.config import HardwareConfig
from csram.config.memory_map import CSRAM_BASE
from csram.isa.encoding import encode
from csram.sim import probes
from csram.support.cache import cached_build
from csram.support.errors import RunError
from csram.support.scratch import scratch_folder
from csram.support.tools import run_tool
from csram.synth.activity import Part, Plan, read_parts
from csram.synth.blocks import rtl_signals
from csram.synth.design import CSRAM, WRAPPER, Design
from csram.synth.meters import LogicMeter, Meter, array_meter, bank_ports

WORKLOADS = {
    "idle": "no request",
    "memory": "word loads and stores by turns, one a cycle",
    "add": "add16_mmm back to back, over three banks",
    "mac": "ffmac16_rmm back to back, over two banks",
}
_MNEMONICS = {"add": "add16_mmm", "mac": "ffmac16_rmm"}
_TRANSACTIONS = 512
_DATA_LINES = 64  # in each of the two source banks
_EVERY_CYCLE = 1 << 20  # windows to keep


@dataclass(frozen=True)
class Power:
    internal_mw: float
    switching_mw: float
    leakage_mw: float

    @property
    def total_mw(self) -> float:
        return self.internal_mw + self.switching_mw + self.leakage_mw


@dataclass(frozen=True)
class Drain:
    """Energy in the mean cycle, and leakage."""

    internal_pj: float = 0
    switching_pj: float = 0
    leakage_mw: float = 0

    def __add__(self, other: "Drain") -> "Drain":
        return Drain(
            self.internal_pj + other.internal_pj,
            self.switching_pj + other.switching_pj,
            self.leakage_mw + other.leakage_mw,
        )

    def at(self, clock_ns: float) -> Power:
        return Power(self.internal_pj / clock_ns, self.switching_pj / clock_ns, self.leakage_mw)


@dataclass(frozen=True)
class WorkloadCost:
    cycles: int
    wrapper: Drain
    array: Drain | None

    @property
    def csram(self) -> Drain:
        return self.wrapper + (self.array or Drain())


def workload_costs(design: Design) -> dict[str, WorkloadCost]:
    """Each workload that the design can run. Raises RunError if its netlist and RTL disagree."""
    stream = transactions(design.config)

    def build(folder: Path) -> None:
        meters = LogicMeter(design.netlist(WRAPPER), "u_wrapper"), array_meter(design)
        costs = {
            name: [part.cycles, *(meter and _drain(meter, part) for meter in meters)]
            for name, part in sample_bench(design, stream).items()
            if name in WORKLOADS
        }
        (folder / "costs.json").write_text(json.dumps(costs))

    inputs = [stream, *design.power_inputs(WRAPPER)]
    costs = json.loads((cached_build("power", inputs, build) / "costs.json").read_text())
    return {
        name: WorkloadCost(costs[name][0], *(drain and Drain(*drain) for drain in costs[name][1:]))
        for name in WORKLOADS
        if name in costs
    }


def sample_bench(design: Design, stream: str) -> dict[str, Part]:
    """Runs the RTL, and keeps every cycle."""
    banks = bank_ports(design)
    signals = rtl_signals(design.wrapper_blocks, WRAPPER, "u_wrapper")
    for bank in banks:
        signals |= bank.signals
    plan = Plan(CSRAM, _EVERY_CYCLE, signals, tuple(bank.tally for bank in banks))
    tree = source_tree(design.config, (*CSRAM_FOLDERS, probes.FOLDER))
    tree |= probes.files(plan.variables)
    bench = build_verilated(tree, "csram:sim:activity", "Vcsram", target="bench")
    with scratch_folder() as folder:
        (folder / "transactions").write_text(stream)
        (folder / "plan").write_text(plan.text())
        run_tool([bench, "transactions", "plan", "samples"], "the workload", folder, RunError)
        return read_parts(folder / "samples", plan)


def _drain(meter: Meter, part: Part) -> tuple[float, float, float]:
    spent, windows = meter.dynamic_energy(part), len(part.raw_windows)
    return spent.internal_pj.sum() / windows, spent.switching_pj.sum() / windows, meter.leakage_mw


def transactions(config: HardwareConfig) -> str:
    """The bench's input: the same data and addresses for every design of one size."""
    return "".join(f"{line}\n" for line in _lines(config))


def _lines(config: HardwareConfig) -> Iterator[str]:
    dice = random.Random(0)
    bank_lines = config.lines // config.banks
    span = min(_DATA_LINES, bank_lines // 3 or 1)
    # With fewer than three banks, the operands share them.
    areas = [(k % config.banks * bank_lines + k // config.banks * span) for k in range(3)]
    first_lines = [line % config.lines for line in areas]
    words = [
        CSRAM_BASE + line * config.line_bytes + offset
        for line in first_lines[:2]
        for offset in range(0, span * config.line_bytes, 4)
    ]
    yield from (f"store {address} {dice.getrandbits(32)}" for address in words)

    yield "part memory"
    for _ in range(_TRANSACTIONS // 2):
        yield f"load {dice.choice(words)}"
        yield f"store {dice.choice(words)} {dice.getrandbits(32)}"

    for name, mnemonic in _MNEMONICS.items():
        if mnemonic.partition("_")[0] in config.isa.by_name:
            yield f"part {name}"
            for step in range(_TRANSACTIONS):
                source1, source2, dest = (first + step % span for first in first_lines)
                word = encode(config.isa, mnemonic, dest * ("_m" in mnemonic), source1, source2)
                yield f"store {word.address} {word.data}"
            yield from ["part draining", *["idle"] * 16]

    yield from ["part idle", *["idle"] * 16]
