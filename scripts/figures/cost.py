"""Area, timing and energy in sg13g2."""

from collections.abc import Iterable
from typing import Any

from csram.records.kem import KemRun
from csram.records.results import Results
from csram.report.chart import Chart
from csram.report.tradeoffs import energy_chart
from csram.report.views import priced_measures, views
from csram.support.table import Cell, Number, Table
from csram.synth.published import FPGA_DESIGNS, THESIS
from csram.synth.run_cost import COMPONENTS
from csram.workloads.frodo.variants import DEFAULT_VARIANT
from scripts.figures import lab

_PERCENT = "{:+.2f}%"
_NO_MEASURES = ("--without", "sharing", "--without", "isolation", "--without", "gating")
_CONFIGURATIONS = (
    *("plain", "corev", "hash", "corev-hash", "base", "mac16", "full", "wide"),
    *("lattice", "lattice-wide", "tile"),
)
_WIRE_LOADS = ("Zero", "0_5k", "1k", "5k", "10k", "50k")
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


def _mac16_against_base(*flags: str) -> Any:
    return lab.synth("mac16", "--against", "base", *flags)


def _design(hw: str, *flags: str) -> Any:
    (design,) = lab.synth(hw, "--remaps", "0", *flags)["designs"].values()
    return design


def _designs(*names: str) -> dict[str, Any]:
    """By label: these configurations, and then `tile` with the faster AES engine."""
    files = {f"`{name}`": name for name in names}
    files[lab.FIVE_STAGES] = lab.tile_with_five_aes_stages()
    return {label: _design(hw) for label, hw in files.items()}


def _gate_um2() -> float:
    return float(_mac16_against_base()["gate_equivalent_um2"])


def _energies() -> dict[str, dict[str, Any]]:
    """By implementation, then operation."""
    return {
        lab.label(lab.ladder()[name]): {op: each["energy"] for op, each in run["ops"].items()}
        for name, run in lab.ladder_documents().items()
    }


def thesis() -> Table:
    survey = _mac16_against_base()
    naive = _mac16_against_base("--remaps", "0", *_NO_MEASURES)

    def value(design: Any, key: str) -> Number:
        name, _, unit = key.rpartition("_")
        if unit == "ns":
            return Number(design[key])
        if unit == "mw":
            return Number(design["power_mw"][name], "{:,.3f}")
        return Number(design["area_um2"][name], "{:,.0f}")

    rows: list[list[Cell]] = [
        [
            label,
            *(value(design, key) for design in survey["designs"].values()),
            Number(survey["changes"][key]["percent"], _PERCENT),
            Number(survey["changes"][key]["noise_percent"], "{:.2f}%"),
            Number(naive["changes"][key]["percent"], _PERCENT),
            Number(published.percent, _PERCENT),
        ]
        for key, (label, published) in THESIS.items()
        if key != "slack_ns"
    ]
    changes = ("change", "noise", "change without the measures", "thesis, published")
    return Table(["", "`base`", "`mac16`", *changes], rows)


def measures() -> Table:
    surveys = {
        "with": _mac16_against_base(),
        "without": _mac16_against_base("--remaps", "0", *_NO_MEASURES),
    }
    workloads = ("idle", "memory", "add", "mac")
    rows: list[list[Cell]] = [
        [
            f"`{name}` {label}",
            *(
                Number(spent and spent["wrapper_mw"]["total"] * survey["clock_ns"], "{:.1f}")
                for spent in map(design["workloads"].get, workloads)
            ),
        ]
        for label, survey in surveys.items()
        for name, design in survey["designs"].items()
    ]
    return Table(["wrapper, pJ a cycle", "idle", "loads and stores", "add16", "ffmac16"], rows)


def hierarchy() -> Table:
    designs, gate_um2 = _designs("base", "mac16", "full", "wide", "tile"), _gate_um2()
    totals = {"wrapper, in all": "wrapper", "array": "array"}
    areas = [
        design["blocks_um2"] | {label: design["area_um2"][key] for label, key in totals.items()}
        for design in designs.values()
    ]
    found = dict.fromkeys(name for area in reversed(areas) for name in area if name not in totals)
    blocks = sorted(found, key=lambda name: not name.endswith(" unit"))
    rows: list[list[Cell]] = [
        [
            name,
            *(Number(area.get(name) and area[name] / gate_um2 / 1e3, "{:,.1f}") for area in areas),
        ]
        for name in (*blocks, *totals)
    ]
    shares = (area["wrapper, in all"] / area["array"] for area in areas)
    rows.append(["wrapper / array", *(Number(share, "{:.2%}") for share in shares)])
    return Table([f"kGE, of {gate_um2:.2f} um2 a gate", *designs], rows)


def configurations() -> Table:
    base_ns = _design("base")["critical_path_ns"]
    rows: list[list[Cell]] = [
        [
            label,
            *(Number(design["area_um2"][part] / 1e6, "{:.3f}") for part in ("core", "csram")),
            Number(design["critical_path_ns"]),
            Number(design["critical_path_ns"] / base_ns - 1, "{:+.1%}"),
            Number(design["soc_clock_limits_ns"]["core"]),
            Number(design["soc_clock_ns"]),
            Number(design["soc_clock_without_csram_ns"]),
        ]
        for label, design in _designs(*_CONFIGURATIONS).items()
    ]
    alone = ("C-SRAM alone, ns", "against `base`", "Core alone, ns")
    whole = ("SoC clock, ns", "with no C-SRAM")
    return Table(["", "Core, mm2", "C-SRAM, mm2", *alone, *whole], rows)


def dma() -> Table:
    rows: list[list[Cell]] = []
    for label, hw in (("`tile`", "tile"), ("`tile` without `dma`", lab.tile_without_dma())):
        results = Results([lab.sweep_record("--hw", hw, "--synth", "--tech", lab.TECH)])
        (run,) = results.points
        wrapper_um2 = results.prices(run)[lab.TECH].area_um2["wrapper"] or 0
        area = Number(wrapper_um2 / _gate_um2() / 1e3, "{:,.1f}")
        rows.append([label, *(each.cycles for each in run.ops.values()), area])
    return Table(["FrodoKEM-640-SHAKE", "Keygen", "Encaps", "Decaps", "Wrapper, kGE"], rows)


def wire_loads() -> Table:
    def clocks(hw: str, field: str) -> list[Cell]:
        return [Number(_design(hw, "--wire-load", model)[field]) for model in _WIRE_LOADS]

    rows = [["no C-SRAM", *clocks("mac16", "soc_clock_without_csram_ns")]]
    rows += [
        [f"`{hw}`", *clocks(hw, "soc_clock_ns")]
        for hw in ("mac16", "full", "tile", "lattice", "lattice-wide", "corev-hash")
    ]
    return Table(["SoC clock, ns", *(f"`{model}`" for model in _WIRE_LOADS)], rows)


def gains() -> Table:
    documents = lab.ladder_documents()
    return gains_of((documents[name], documents[rival]) for name, rival in _CONTESTS)


def gains_of(contests: Iterable[tuple[Any, Any]]) -> Table:
    """Of each run with energy over its rival's. Each cell spans the three operations."""

    def span(run: Any, rival: Any, key: str) -> str:
        ours, theirs = ([op["energy"][key] for op in each["ops"].values()] for each in (run, rival))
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


def energy() -> Table:
    def logic_mm2(cost: Any) -> float:
        return float(sum(cost["area_um2"][part] for part in ("core", "bus", "wrapper"))) / 1e6

    rows: list[list[Cell]] = [
        [
            name,
            Number(costs["keygen"]["time_us"] / 1e3),
            Number(costs["keygen"]["area_time_mm2_ms"], "{:,.1f}"),
            Number(logic_mm2(costs["keygen"]) * costs["keygen"]["time_us"] / 1e3, "{:,.1f}"),
            *(Number(cost["total_uj"], "{:,.0f}") for cost in costs.values()),
        ]
        for name, costs in _energies().items()
    ]
    times = ("Keygen, ms", "mm2 x ms", "logic alone")
    return Table(["", *times, "Keygen, uJ", "Encaps, uJ", "Decaps, uJ"], rows)


def cycles_and_energy() -> Chart | None:
    documents = lab.ladder_documents()
    runs = (KemRun.model_validate(documents[n]) for n in ("simd-hash", *lab.IN_MEMORY))
    *_, decaps = views(Results(runs), DEFAULT_VARIANT.name)
    _, energy_uj = priced_measures(lab.TECH)
    return energy_chart(decaps, energy_uj)


def energy_shares() -> Table:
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


def artix7() -> Table:
    names = ("mac16", "full", "wide", "tile", "lattice", "lattice-wide")
    estimates = {hw: _design(hw, "--fpga")["artix7_estimate"] for hw in names}
    parts = {"CV32E40P": estimates["full"]["core"]}
    parts |= {f"C-SRAM of `{hw}`": estimate["csram"] for hw, estimate in estimates.items()}
    rows: list[list[Cell]] = [
        [name, "estimated", used["luts"], used["flip_flops"], used["dsps"], _brams(used["brams"])]
        for name, used in parts.items()
    ]
    rows += [
        [
            each.name,
            f"published: {each.source}",
            each.luts,
            each.flip_flops,
            each.dsps,
            _brams(each.brams),
        ]
        for each in FPGA_DESIGNS
    ]
    return Table(["", "Figures", "LUTs", "Flip-flops", "DSPs", "BRAMs"], rows)


def _brams(count: float) -> Number:
    return Number(count, "{:g}")
