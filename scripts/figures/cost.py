"""The hardware's area, power and timing in sg13g2, and its size on an FPGA."""

from dataclasses import replace
from typing import Any

from csram.config import load_config
from csram.support.table import Cell, Number, Table
from csram.synth.design import Design
from csram.synth.fpga import estimate_core, estimate_csram
from csram.synth.published import FPGA_DESIGNS, THESIS
from csram.synth.run_cost import UM2_PER_MM2
from csram.synth.soc import Soc
from scripts.figures import lab

_PERCENT = "{:+.2f}%"
_NO_MEASURES = ("--without", "sharing", "--without", "isolation", "--without", "gating")
_CONFIGURATIONS = (
    *("plain", "corev", "hash", "corev-hash", "base", "mac16", "full", "vector", "tile"),
    *("lattice", "wide", "lattice-wide"),
)
_WIRE_LOADS = ("Zero", "1k", "5k", "50k")
_ON_FPGA = ("mac16", "tile")


def _mac16_against_base(*flags: str) -> Any:
    return lab.csram("synth", "--hw", "mac16", "--against", "base", "--tech", lab.TECH, *flags)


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
    designs = {f"`{hw}`": lab.synthesized(hw) for hw in ("base", "mac16", "full", "wide", "tile")}
    totals = ("wrapper, in all", "array")
    areas = [
        design.parts_um2 | dict(zip(totals, (design.wrapper_um2, design.array_um2), strict=True))
        for design in designs.values()
    ]
    found = dict.fromkeys(name for area in reversed(areas) for name in area if name not in totals)
    blocks = sorted(found, key=lambda name: not name.endswith(" unit"))
    rows: list[list[Cell]] = [
        [name, *(Number(area.get(name) and lab.kilogates(area[name]), "{:,.1f}") for area in areas)]
        for name in (*blocks, *totals)
    ]
    shares = (design.wrapper_um2 / design.array_um2 for design in designs.values())
    rows.append(["wrapper / array", *(Number(share, "{:.2%}") for share in shares)])
    return Table([f"kGE, of {1e-3 / lab.kilogates(1):.2f} um2 a gate", *designs], rows)


def configurations() -> Table:
    def row(hw: str) -> list[Cell]:
        design = lab.synthesized(hw)
        soc, alone = design.soc, design.soc.clock_limits_ns
        areas = soc.core_um2, design.wrapper_um2 + design.array_um2
        return [
            f"`{hw}`",
            *(Number(um2 / UM2_PER_MM2, "{:.3f}") for um2 in areas),
            Number(alone["C-SRAM"]),
            Number(alone["C-SRAM"] / base_ns - 1, "{:+.1%}"),
            *map(Number, (alone["core"], soc.clock_ns, soc.clock_without_csram_ns)),
        ]

    base_ns = lab.synthesized("base").soc.clock_limits_ns["C-SRAM"]
    alone = ("C-SRAM alone, ns", "against `base`", "Core alone, ns")
    whole = ("SoC clock, ns", "with no C-SRAM")
    return Table(["", "Core, mm2", "C-SRAM, mm2", *alone, *whole], list(map(row, _CONFIGURATIONS)))


def dma() -> Table:
    rows: list[list[Cell]] = []
    for label, hw in (("`tile`", "tile"), ("`tile` without `dma`", lab.tile_without_dma())):
        (run,) = lab.sweep("--hw", hw)
        rows.append([label, *(each.cycles for each in run.ops.values())])
    return Table(["FrodoKEM-640-SHAKE", "Keygen", "Encaps", "Decaps"], rows)


@lab.measurement
def _clock_ns(hw: str, has_csram: bool, wire_load: str) -> float:
    flow = replace(lab.flow(), technology=lab.flow().technology.with_wire_load(wire_load))
    return Soc(Design(load_config(hw), flow), has_csram).critical_path.delay_ns


def wire_loads() -> Table:
    def clocks(hw: str, has_csram: bool = True) -> list[Cell]:
        lab.synthesized(hw)
        return [Number(_clock_ns(hw, has_csram, model)) for model in _WIRE_LOADS]

    rows = [["no C-SRAM", *clocks("mac16", has_csram=False)]]
    rows += [[f"`{hw}`", *clocks(hw)] for hw in ("mac16", "full", "tile", "lattice", "corev-hash")]
    return Table(["SoC clock, ns", *(f"`{model}`" for model in _WIRE_LOADS)], rows)


def artix7() -> Table:
    core, csram = lab.measurement(estimate_core), lab.measurement(estimate_csram)
    parts = {"CV32E40P": core(load_config("mac16"))}
    parts |= {f"C-SRAM of `{hw}`": csram(load_config(hw)) for hw in _ON_FPGA}
    designs: list[tuple[str, str, Any]] = [
        (name, "estimated", used) for name, used in parts.items()
    ]
    designs += [(each.name, f"published: {each.source}", each) for each in FPGA_DESIGNS]
    rows: list[list[Cell]] = [
        [name, source, used.luts, used.flip_flops, used.dsps, Number(used.brams, "{:g}")]
        for name, source, used in designs
    ]
    return Table(["", "Figures", "LUTs", "Flip-flops", "DSPs", "BRAMs"], rows)


def extensions() -> Table:
    """Those that `vector` and `lattice` have, and `full` lacks."""
    rows: dict[str, list[Cell]] = {}
    for hw in ("vector", "lattice"):
        config, parts = load_config(hw), lab.synthesized(hw).parts_um2
        for each in config.isa.extensions:
            if each.file.rtl and not load_config("full").has(each.name):
                kind = "unit" if each.file.kind == "alu" else "engine"
                path = lab.alone(config, each.name).critical_path if kind == "unit" else None
                area = Number(lab.kilogates(parts[f"{each.name} {kind}"]), "{:.1f}")
                delay = Number(path.delay_ns if path else None)
                rows.setdefault(each.name, [f"`{each.name}`", f"`{hw}`", kind, area, delay])
    return Table(["Extension", "In", "Kind", "kGE", "Its unit, ns"], list(rows.values()))
