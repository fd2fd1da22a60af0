"""Area, timing and energy in sg13g2."""

from typing import Any

from csram.report.table import Cell, Number, Table
from csram.synth.published import THESIS
from csram.synth.run_cost import COMPONENTS
from scripts.figures.lab import TECH, Lab

_PERCENT = "{:+.2f}%"
_NO_MEASURES = ("--without", "sharing", "--without", "isolation", "--without", "gating")


def _against_base(lab: Lab, hw: str, *flags: str) -> Any:
    return lab.csram("synth", "--hw", hw, "--against", "base", "--tech", TECH, *flags)


def _designs(lab: Lab) -> dict[str, Any]:
    surveys = _against_base(lab, "mac16"), _against_base(lab, "full", "--remaps", "0")
    return {name: design for survey in surveys for name, design in survey["designs"].items()}


def _operations(lab: Lab) -> dict[str, Any]:
    choices = (("opt", "--op", "keygen"), ("nmc-full",))
    reports = (lab.csram("compare", "--energy", "--tech", TECH, "--impl", *c) for c in choices)
    return {
        f"`{run['impl']}` {name}": operation["energy"]
        for report in reports
        for run in report["runs"]
        for name, operation in run["ops"].items()
    }


def thesis(lab: Lab) -> Table:
    survey = _against_base(lab, "mac16")
    naive = _against_base(lab, "mac16", "--remaps", "0", *_NO_MEASURES)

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


def measures(lab: Lab) -> Table:
    surveys = {
        "with": _against_base(lab, "mac16"),
        "without": _against_base(lab, "mac16", "--remaps", "0", *_NO_MEASURES),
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


def hierarchy(lab: Lab) -> Table:
    designs = _designs(lab)
    gate_um2 = _against_base(lab, "mac16")["gate_equivalent_um2"]
    totals = {"wrapper, in all": "wrapper", "array": "array", "core": "core"}
    areas = [
        design["blocks_um2"] | {label: design["area_um2"][key] for label, key in totals.items()}
        for design in designs.values()
    ]
    blocks = dict.fromkeys(name for area in reversed(areas) for name in area if name not in totals)
    rows: list[list[Cell]] = [
        [
            name,
            *(Number(area.get(name), "{:,.0f}") for area in areas),
            Number(areas[-1][name] / gate_um2 / 1e3 if name in areas[-1] else None, "{:,.1f}"),
        ]
        for name in (*blocks, *totals)
    ]
    shares = (area["wrapper, in all"] / area["array"] for area in areas)
    rows.append(["wrapper / array", *(Number(share, "{:.2%}") for share in shares), None])
    return Table(["um2", *(f"`{name}`" for name in designs), "`full`, kGE"], rows)


def timing(lab: Lab) -> Table:
    designs = _designs(lab)
    rows: list[list[Cell]] = [
        [
            f"`{name}`",
            Number(design["critical_path_ns"]),
            Number(design["critical_path_ns"] / designs["base"]["critical_path_ns"] - 1, "{:+.1%}"),
            *(Number(design["soc_clock_limits_ns"][part]) for part in ("core", "RAM")),
            Number(design["soc_clock_ns"]),
        ]
        for name, design in designs.items()
    ]
    return Table(["ns", "C-SRAM", "against `base`", "core", "RAM", "SoC clock"], rows)


def energy(lab: Lab) -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            Number(cost["time_us"] / 1e3),
            Number(cost["area_time_mm2_ms"], "{:,.1f}"),
            *(Number(cost["components_uj"][part], "{:,.1f}") for part in COMPONENTS),
            Number(cost["total_uj"], "{:,.1f}"),
        ]
        for name, cost in _operations(lab).items()
    ]
    return Table(["", "ms", "mm2 x ms", *(f"{part}, uJ" for part in (*COMPONENTS, "total"))], rows)


def settling(lab: Lab) -> Table:
    keygens = {name: cost for name, cost in _operations(lab).items() if name.endswith("keygen")}
    rows: list[list[Cell]] = [
        [
            name,
            *(Number(uj / cost["total_uj"] - 1, "{:+.2%}") for uj in cost["settling_uj"].values()),
            Number(cost["error_uj"] / cost["total_uj"], "{:.2%}"),
        ]
        for name, cost in keygens.items()
    ]
    windows = next(iter(keygens.values()))["settling_uj"]
    return Table(["windows a phase", *windows, "standard error"], rows)
