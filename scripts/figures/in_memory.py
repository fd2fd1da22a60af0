"""The tables of docs/in-memory.md."""

from csram.frodo.cases import Operation
from csram.frodo.variants import NBAR, find_variant
from csram.report.published import RECORDS
from csram.report.table import Cell, Number, Table
from csram.resources import SOURCE_ROOT
from scripts.figures.lab import Lab

HARDWARE = ("full", "wide")
VARIANTS = ("640-SHAKE", "976-SHAKE", "1344-SHAKE", "640-AES")
OPERATIONS = ("Keygen", "Encaps", "Decaps")
ACTIVITY = {
    "alu_busy": "ALU busy",
    "stall_bank": "ALU waits for a bank",
    "stall_queue": "ALU waits for an engine",
    "keccak_busy": "Keccak busy",
    "bitpack_busy": "Packer busy",
}
EXAMPLES = {
    "sha3_256.c": "SHA3-256 of 10,001 bytes",
    "aes_ctr.c": "AES-128-CTR of 8,192 bytes",
    "fir.c": "FIR filter, 32 taps, 2,048 outputs",
}


def operations(lab: Lab) -> Table:
    rows: list[list[Cell]] = []
    for hw in HARDWARE:
        for name in VARIANTS:
            variant = find_variant(f"FrodoKEM-{name}")
            run = lab.kem("nmc-full", variant.name, hw)
            cycles = [run.ops[operation].cycles or 0 for operation in Operation]
            floor = variant.n**2 * NBAR * 16 // run.config.line_bits
            rows.append([f"`{hw}`", name, *cycles, floor, Number(max(cycles) / floor, "{:.2f}x")])
    return Table(["Hardware", "FrodoKEM-", *OPERATIONS, "Floor", "Slowest / floor"], rows)


def record(lab: Lab) -> Table:
    rows = [[f"{n}-SHAKE", *design.cycles] for n, design in RECORDS.items()]
    return Table(["Published, FrodoKEM-", *OPERATIONS], rows)


def activity(lab: Lab) -> Table:
    rows: list[list[Cell]] = [
        [f"`{hw}`", str(operation), *(measured.activity[name] for name in ACTIVITY)]
        for hw in HARDWARE
        for operation, measured in lab.kem("nmc-full", hw=hw).ops.items()
    ]
    return Table(["Hardware", "Operation", *ACTIVITY.values()], rows)


def examples(lab: Lab) -> Table:
    frodo = SOURCE_ROOT / "sw/frodo"
    shared = [frodo / name for name in ("bytes.c", "symmetric/shake.c", "symmetric/keccak_f1600.S")]
    flags = f"--cflags='-I{frodo}' -fno-schedule-insns -DKECCAK_PADDING=0x06"
    rows: list[list[Cell]] = []
    for name, job in EXAMPLES.items():
        sources = map(str, (SOURCE_ROOT / "examples" / name, *shared))
        regions = lab.csram("run", *sources, flags)["regions"]
        cpu, csram = regions["cpu"]["cycles"], regions["csram"]["cycles"]
        rows.append([f"`examples/{name}`", job, cpu, csram, Number(cpu / csram, "{:.1f}x")])
    return Table(["Example", "Job", "CPU cycles", "With `full`", "Speed-up"], rows)
