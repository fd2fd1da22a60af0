"""What masking and the resident key cost, and the verdicts of the leakage test."""

from typing import Any

from csram.support.table import Cell, Number, Table
from scripts.figures import lab, ladder

TRACES = {"nmc-full": 2000, "opt": 1000}


def _cost(impl: str, operation: str, flag: str) -> tuple[int, int, Number]:
    without = ladder.run(impl).ops[operation].cycles or 0
    with_flag = lab.counted("kem", "--impl", impl, "--op", operation, flag)["ops"][operation][
        "cycles"
    ]
    return without, with_flag, Number(with_flag / without - 1, "{:+.2%}")


def _leakage(impl: str) -> Any:
    """The unmasked run, then the masked."""
    return lab.csram("leakage", "--impl", impl, "--traces", str(TRACES[impl]))["runs"]


def _largest_t(step: Any) -> Number:
    return Number(max(step["largest_t"].values()), "{:.1f}")


def masking() -> Table:
    return Table(
        ("Decapsulation cycles, FrodoKEM-640-SHAKE", "Unmasked", "Masked", "Change"),
        [(f"`{impl}`", *_cost(impl, "decaps", "--masked")) for impl in TRACES],
    )


def leakage() -> Table:
    rows: list[tuple[Cell, ...]] = [
        (
            f"`{impl}`, {'masked' if run['masked'] else 'unmasked'}",
            name,
            run["traces"],
            step["points"],
            Number(step["threshold"], "{:.1f}"),
            _largest_t(step),
            step["leaking_points"],
        )
        for impl in TRACES
        for run in _leakage(impl)
        for name, step in run["steps"].items()
        if run["masked"] or name == "product"
    ]
    return Table(("", "Step", "Traces", "Points", "Threshold", "Largest t", "Points above"), rows)


def resident_key() -> Table:
    return Table(
        ("Cycles, FrodoKEM-640-SHAKE", "NIST interface", "Resident key", "Change"),
        [(op, *_cost("nmc-full", op, "--resident-key")) for op in ("keygen", "decaps")],
    )


def summary() -> Table:
    rows: list[tuple[Cell, ...]] = [
        (
            f"`{impl}`, measured",
            _cost(impl, "decaps", "--masked")[2],
            traces,
            *(_largest_t(run["steps"]["product"]) for run in _leakage(impl)),
        )
        for impl, traces in TRACES.items()
    ]
    published = ("FPGA, published by Howe et al.", Number(0, "{:.0%}"), None, None, None)
    columns = ("Masking", "Decapsulation cycles", "Traces", "Largest t, unmasked", "Masked")
    return Table(columns, [*rows, published])
