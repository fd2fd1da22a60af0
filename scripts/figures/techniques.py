"""Packed SIMD, the other generators of A and Lizard's products, beside their papers' figures."""

from typing import Any

from csram.config import load_config
from csram.support.table import Number, Table
from csram.workloads.frodo.variants import OTHER_GENERATORS
from csram.workloads.matmul.kernels import KERNELS
from scripts.figures import lab, ladder

# Bos et al., Table 2: cycles on a Cortex-M4.
BOS_PRODUCTS = {"keygen": 6_114_896, "encaps": 6_115_378}
BOS_GENERATION = {"AES": 32_327_961, "xoshiro": 2_867_639}
# Howe et al., Table 6: slices of an Artix-7. Their AES includes the noise sampler.
HOWE_SLICES = {"SHAKE": 766, "AES": 756, "trivium": 169}
# Park et al., Table 3: milliseconds with NEON, at 1.2 GHz.
PARK_MS = {
    "1024,536,256": 93.91285,
    "1024,663,256": 159.2069,
    "1024,816,384": 224.5633,
    "1024,952,384": 361.7326,
}
PARK_CYCLES_PER_MS = 1_200_000

GENERATOR_FLAGS = {
    "SHAKE": "--variant FrodoKEM-640-SHAKE",
    "AES": "--variant FrodoKEM-640-AES",
    **{name: f"--gen-a {name}" for name in OTHER_GENERATORS},
}
ENGINES = {"SHAKE": "keccak", "AES": "aes", **{name: name for name in OTHER_GENERATORS}}
ALL_ENGINES = "--hw full --ext xoshiro --ext trivium"
SMALL_SHAPE = "32,256,32"


def _keygen(flags: str) -> Any:
    return lab.counted("compare", "--op", "keygen", *flags.split())["runs"][0]["ops"]["keygen"]


def simd_products() -> Table:
    operations = ladder.run("simd").ops
    return Table(
        ("FrodoKEM-640-SHAKE", "Whole, measured", "`matmul`, measured", "Cortex-M4, published"),
        [
            (name, measured.cycles, measured.phases["matmul"].cycles, BOS_PRODUCTS.get(name))
            for name, measured in operations.items()
        ],
    )


def generators_on_the_cpu() -> Table:
    names = ("AES", *OTHER_GENERATORS)
    runs = {name: _keygen(f"--impl nmc-opt {GENERATOR_FLAGS[name]}") for name in names}
    return Table(
        ("Generator", "`gen_a`, measured", "All of keygen, measured", "Cortex-M4's A, published"),
        [
            (name, run["phases"]["gen_a"]["cycles"], run["cycles"], BOS_GENERATION.get(name))
            for name, run in runs.items()
        ],
    )


def generators_in_memory() -> Table:
    rows = []
    for name, flags in GENERATOR_FLAGS.items():
        run, engine = _keygen(f"--impl nmc-full {ALL_ENGINES} {flags}"), ENGINES[name]
        area = lab.kilogates(lab.alone(load_config("plain", ext=[engine]), engine).area_um2)
        busy = run["activity"][f"{engine}_busy"]
        rows.append((name, run["cycles"], busy, Number(area, "{:.1f}"), HOWE_SLICES.get(name)))
    columns = ("Keygen, cycles", "Engine busy, cycles", "Engine, kGE", "Slices, published")
    return Table(("Generator", *columns), rows)


def lizard() -> Table:
    rows = []
    for shape, milliseconds in PARK_MS.items():
        run = lab.counted("matmul", "--shape", shape)
        park = Number(milliseconds * PARK_CYCLES_PER_MS / 1e6, "{:.0f}M")
        rows.append((shape, run["cycles"], Number(run["lane_use"], "{:.1%}"), park))
    return Table(("M,N,L", "Cycles, measured", "Lane use, measured", "NEON, published"), rows)


def kernels() -> Table:
    runs = [lab.counted("matmul", "--shape", SMALL_SHAPE, "--impl", name) for name in KERNELS]
    return Table(
        ("`--impl`", "Hardware", "Method", f"Cycles for {SMALL_SHAPE}"),
        [
            (f"`{run['impl']}`", f"`{run['hw']}`", KERNELS[run["impl"]].summary, run["cycles"])
            for run in runs
        ],
    )
