"""FrodoKEM's time and energy in sg13g2."""

from collections.abc import Iterable
from typing import Any

from csram.records.kem import KemRun
from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.tradeoffs import energy_chart
from csram.report.views import priced_measures, views
from csram.support.table import Cell, Number, Table
from csram.synth.run_cost import COMPONENTS, UM2_PER_MM2
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from csram.workloads.kem.cases import Operation
from scripts.figures import lab, ladder

_PRICED = ("opt", "simd", "nmc-opt", "opt-hash", "simd-hash", *ladder.IN_MEMORY)
# Each is a run of the ladder, and its rival.
_CONTESTS = (
    ("nmc-opt", "opt"),
    ("nmc-opt", "simd"),
    ("nmc-full", "simd-hash"),
    ("wide", "simd-hash"),
    ("tile", "simd-hash"),
    ("tile", "nmc-full"),
    ("tile", "wide"),
    ("nmc-full", "simd"),
    ("nmc-full", "opt"),
)


def _energies() -> dict[str, dict[str, Any]]:
    """By implementation, then operation."""
    return {
        lab.label(ladder.run(name)): {
            op: m["energy"] for op, m in ladder.priced(name)["ops"].items()
        }
        for name in _PRICED
    }


def logic_mm2(cost: Any) -> float:
    return float(sum(cost["area_um2"][part] for part in ("core", "bus", "wrapper"))) / UM2_PER_MM2


def gains() -> Table:
    return gains_of((ladder.priced(name), ladder.priced(rival)) for name, rival in _CONTESTS)


def gains_of(contests: Iterable[tuple[Any, Any]]) -> Table:
    """Of each run with energy over its rival's. Each cell spans the operations of both."""

    def span(run: Any, rival: Any, key: str) -> str:
        shared = [op for op in run["ops"] if op in rival["ops"]]
        ours, theirs = ([each["ops"][op]["energy"][key] for op in shared] for each in (run, rival))
        ratios = [before / after for before, after in zip(theirs, ours, strict=True)]
        digits = 0 if min(ratios) >= 20 else 1 if min(ratios) >= 2 else 2
        return " to ".join(dict.fromkeys(f"{end(ratios):.{digits}f}" for end in (min, max)))

    rows = [
        [
            *(lab.label(KemRun.model_validate(each).point()) for each in (run, rival)),
            *(span(run, rival, key) for key in ("cycles", "time_us", "total_uj")),
        ]
        for run, rival in contests
    ]
    return Table(["Gain of", "over", "in cycles", "in time", "in energy"], rows)


def totals() -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            Number(costs["keygen"]["time_us"] / 1e3),
            Number(costs["keygen"]["area_time_mm2_ms"], "{:,.1f}"),
            Number(logic_mm2(costs["keygen"]) * costs["keygen"]["time_us"] / 1e3, "{:,.1f}"),
            *(Number(costs.get(op, {}).get("total_uj"), "{:,.0f}") for op in Operation),
        ]
        for name, costs in _energies().items()
    ]
    times = ("Keygen, ms", "mm2 x ms", "logic alone")
    return Table(["", *times, "Keygen, uJ", "Encaps, uJ", "Decaps, uJ"], rows)


def cycles_and_energy() -> Chart | None:
    runs = (KemRun.model_validate(ladder.priced(n)) for n in ("simd-hash", *ladder.IN_MEMORY))
    *_, decaps = views(Results(runs), DEFAULT_VARIANT.name)
    _, energy_uj = priced_measures(lab.TECH)
    return energy_chart(decaps, energy_uj)


def shares() -> Table:
    keygens = {name: costs["keygen"] for name, costs in _energies().items()}
    rows: list[list[Cell]] = [
        [name, *(Number(cost["components_uj"][c] / cost["total_uj"], "{:.1%}") for c in COMPONENTS)]
        for name, cost in keygens.items()
    ]
    return Table(["Keygen's energy", "Core", "RAM", "Array", "Wrapper", "Bus"], rows)


def settling() -> Table:
    keygens = {
        name: costs["keygen"]
        for name, costs in _energies().items()
        if name.startswith(("`opt`", "`nmc-full`"))
    }
    rows: list[list[Cell]] = [
        [
            name,
            *(Number(uj / cost["total_uj"] - 1, "{:+.2%}") for uj in cost["settling_uj"].values()),
            Number(cost["error_uj"] / cost["total_uj"], "{:.2%}"),
        ]
        for name, cost in keygens.items()
    ]
    windows = next(iter(keygens.values()))["settling_uj"]
    return Table(["Windows a phase", *windows, "Standard error"], rows)
