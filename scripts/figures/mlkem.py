"""ML-KEM's cycles and costs, and FrodoKEM's cycles on the same hardware."""

from typing import Any

from csram.support.table import Cell, Number, Table
from csram.synth.run_cost import UM2_PER_MM2
from csram.workloads.mlkem.implementations import IMPLEMENTATIONS
from csram.workloads.mlkem.other_designs import published
from csram.workloads.mlkem.variants import DEFAULT_VARIANT, VARIANTS
from scripts.figures import lab
from scripts.figures.energy import gains_of, logic_mm2
from scripts.figures.in_memory import OPERATIONS

IN_MEMORY = (("nmc-full", "lattice"), ("nmc-full", "lattice-wide"))
_RUNS = (*((each.name, each.default_hw) for each in IMPLEMENTATIONS), IN_MEMORY[-1])
RIVALS = (("simd-hash", "corev-hash"), ("simd", "corev"))
_ACTIVITY = {
    "alu_busy": "the ALU starts an operation",
    "stall_bank": "the ALU waits for a bank",
    "stall_queue": "the ALU has no work, and the queue waits for an engine",
    "keccak_busy": "`keccak` is busy",
    "sift_busy": "`sift` is busy",
    "lowpack_busy": "`lowpack` is busy",
    "dma_busy": "`dma` is busy",
    "bus_stall": "the CPU's next command waits for the C-SRAM",
}


def _label(impl: str, hw: str) -> str:
    return f"`{impl}` on `{hw}`"


def _operations(impl: str, hw: str, variant: str = DEFAULT_VARIANT.name) -> list[Any]:
    run = lab.counted("kem", "--variant", variant, "--impl", impl, "--hw", hw)
    return list(run["ops"].values())


def priced(impl: str, hw: str) -> Any:
    return lab.with_energy(impl, hw, "--variant", DEFAULT_VARIANT.name)


def cycles() -> Table:
    rows: list[list[Cell]] = []
    for name in (variant.name for variant in VARIANTS):
        for run in _RUNS:
            rows.append([name, _label(*run), *(op["cycles"] for op in _operations(*run, name))])
        rows += [[name, f"published: {d.name}", *d.cycles] for d in published(name).designs]
    return Table(["Cycles of", "by", *OPERATIONS], rows)


def sources() -> str:
    found = {d.name: d.source for variant in VARIANTS for d in published(variant.name).designs}
    return "\n".join(f"- {name}: {source}." for name, source in found.items())


def costs() -> Table:
    def each(costs: list[Any], key: str, digits: int) -> str:
        return " / ".join(f"{cost[key]:,.{digits}f}" for cost in costs)

    rows: list[list[Cell]] = []
    for run in _RUNS:
        costs = [op["energy"] for op in priced(*run)["ops"].values()]
        whole_mm2 = sum(costs[0]["area_um2"].values()) / UM2_PER_MM2
        rows.append(
            [
                _label(*run),
                *map(Number, (costs[0]["clock_ns"], logic_mm2(costs[0]), whole_mm2)),
                each(costs, "time_us", 0),
                each(costs, "total_uj", 1),
            ]
        )
    columns = ("Clock, ns", "Logic, mm2", "With memories, mm2", "Time, us", "Energy, uJ")
    return Table([DEFAULT_VARIANT.name, *columns], rows)


def gains() -> Table:
    return gains_of((priced(*run), priced(*rival)) for rival in RIVALS for run in IN_MEMORY)


def activity() -> Table:
    measured = [_operations(*run) for run in IN_MEMORY]
    rows: list[list[Cell]] = [
        [label, *(" / ".join(f"{op['activity'][key]:,}" for op in ops) for ops in measured)]
        for key, label in _ACTIVITY.items()
    ]
    return Table(["Cycles in which", *(f"`{hw}`" for _, hw in IN_MEMORY)], rows)


def frodokem() -> Table:
    rows: list[list[Cell]] = [
        [f"`{hw}`", *(op["cycles"] for op in _operations(impl, hw, "FrodoKEM-640-SHAKE"))]
        for impl, hw in IN_MEMORY
    ]
    return Table(["FrodoKEM-640-SHAKE by `nmc-full`", *OPERATIONS], rows)
