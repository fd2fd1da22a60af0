"""The tables of docs/results/frodokem.md."""

from dataclasses import replace

from csram.config import load_config
from csram.records.point import Point
from csram.records.reading import Result
from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.tradeoffs import area_chart
from csram.report.views import CYCLES, views
from csram.support.resources import SOURCE_ROOT
from csram.support.table import Cell, Number, Table
from csram.workloads.frodo.other_designs import RECORDS
from csram.workloads.frodo.variants import DEFAULT_VARIANT, NBAR, find_variant
from csram.workloads.kem.cases import Operation
from scripts.figures import lab, ladder

VARIANTS = ("640-SHAKE", "976-SHAKE", "1344-SHAKE", "640-AES")
OPERATIONS = ("Keygen", "Encaps", "Decaps")
RIVALS = ("opt-hash", "simd-hash")
WIDTHS = {"full": "64,128,256,512,1024", "wide": "256,512,1024", "tile": "128"}
TILE_ROWS = 8  # each of which has a multiplier for every lane
ACTIVITY = {
    "alu_busy": "ALU busy",
    "stall_bank": "ALU waits for a bank",
    "stall_queue": "ALU waits for an engine",
    "keccak_busy": "Keccak busy",
    "bitpack_busy": "Packer busy",
    "dma_busy": "DMA busy",
}
EXAMPLES = {
    "sha3_256.c": "SHA3-256 of 10,001 bytes",
    "aes_ctr.c": "AES-128-CTR of 8,192 bytes",
    "fir.c": "FIR filter, 32 taps, 2,048 outputs",
}


def _cycles(run: Point) -> list[int]:
    return [run.ops[operation].cycles or 0 for operation in Operation]


def operations() -> Table:
    rows: list[list[Cell]] = []
    sweeps = [(f"`{hw}`", hw, VARIANTS) for hw in WIDTHS]
    for label, hw, variants in (
        *sweeps,
        ("`tile`, five AES stages", lab.tile_with_five_aes_stages(), VARIANTS[-1:]),
    ):
        for run in lab.sweep("--hw", hw, *(f"--variant=FrodoKEM-{v}" for v in variants)):
            multipliers = (
                run.config.line_bits // 16 * (TILE_ROWS if load_config(hw).has("tile") else 1)
            )
            floor = find_variant(run.variant).n ** 2 * NBAR // multipliers
            excess = Number(max(_cycles(run)) / floor, "{:.2f}x")
            name = run.variant.removeprefix("FrodoKEM-")
            rows.append([label, name, *_cycles(run), floor, excess])
    return Table(["Hardware", "FrodoKEM-", *OPERATIONS, "Floor", "Slowest / floor"], rows)


def speed_ups() -> Table:
    runs = {name: ladder.run(name) for name in (*RIVALS, *ladder.IN_MEMORY)}

    def gain(name: str, baseline: str) -> list[Cell]:
        pairs = zip(_cycles(runs[baseline]), _cycles(runs[name]), strict=True)
        gains = (Number(before / after, "{:,.1f}x") for before, after in pairs)
        return [f"{lab.label(runs[name])} against `{baseline}`", *gains]

    rows: list[list[Cell]] = [[f"{lab.label(runs[n])}, cycles", *_cycles(runs[n])] for n in RIVALS]
    rows += [gain(name, RIVALS[-1]) for name in ladder.IN_MEMORY]
    return Table(["FrodoKEM-640-SHAKE", *OPERATIONS], rows)


def record() -> Table:
    rows = [[f"{n}-SHAKE", *design.cycles] for n, design in RECORDS.items()]
    return Table(["Published, FrodoKEM-", *OPERATIONS], rows)


def activity() -> Table:
    rows: list[list[Cell]] = [
        [f"`{run.config.name}`", operation, *map(measured.activity.get, ACTIVITY)]
        for run in map(ladder.run, ladder.IN_MEMORY)
        for operation, measured in run.ops.items()
    ]
    return Table(["Hardware", "Operation", *ACTIVITY.values()], rows)


def widths() -> Table:
    rows: list[list[Cell]] = []
    for hw, bits in WIDTHS.items():
        for run in lab.sweep("--hw", hw, "--line-bits", bits, "--op", "decaps"):
            decaps = run.ops[Operation.DECAPS]
            busy = (decaps.activity[u] / (decaps.cycles or 1) for u in ("alu_busy", "keccak_busy"))
            shares = (Number(share, "{:.0%}") for share in busy)
            rows.append([f"`{hw}`", run.config.line_bits, decaps.cycles, *shares])
    return Table(["Hardware", "Bits", "Decaps", "ALU busy", "Keccak busy"], rows)


def _priced_sweep(hw: str) -> Result:
    lab.synthesized(hw)
    return lab.sweep_record("--hw", hw, "--op", "decaps", "--synth", "--tech", lab.TECH)


def cycles_and_area() -> Chart | None:
    (decaps,) = views(Results(map(_priced_sweep, WIDTHS)), DEFAULT_VARIANT.name)
    # The order decides the side of each tag, and this one keeps them apart.
    tile_first = sorted(decaps.entries, key=lambda entry: entry.point.config.name != "tile")
    return area_chart(replace(decaps, entries=tile_first), CYCLES, lab.TECH)


def banks() -> Table:
    flags = ("--banks", "1,2,4,8", "--op", "decaps")
    sweeps = {hw: lab.sweep("--hw", hw, *flags) for hw in ("full", "tile")}
    rows: list[list[Cell]] = [
        [f"`{hw}`", *(run.ops[Operation.DECAPS].cycles for run in points)]
        for hw, points in sweeps.items()
    ]
    return Table(["Decaps, by banks", *(str(run.config.banks) for run in sweeps["full"])], rows)


def examples() -> Table:
    flags = "--cflags=-lcslib_cpu -fno-schedule-insns"
    rows: list[list[Cell]] = []
    for name, job in EXAMPLES.items():
        regions = lab.counted("run", str(SOURCE_ROOT / "examples" / name), flags)["regions"]
        cpu, csram = regions["cpu"]["cycles"], regions["csram"]["cycles"]
        rows.append([f"`examples/{name}`", job, cpu, csram, Number(cpu / csram, "{:.1f}x")])
    return Table(["Example", "Job", "CPU cycles", "With `full`", "Speed-up"], rows)
