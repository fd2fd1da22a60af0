"""The listing and the tables of docs/reference/builtin-extensions.md."""

from typing import Any

from csram.config import load_config
from csram.support.resources import SOURCE_ROOT
from csram.support.table import Cell, Number, Table
from csram.synth.cost import Flow, load_technology, price_unit
from scripts.figures import lab

_EXAMPLE = SOURCE_ROOT / "examples/vector.c"
# With these, `mac16` has all of `vector` that `full` has too.
_COMMON = ("sequencer", "lanes", "interleave")


def listing() -> str:
    source = _EXAMPLE.read_text(encoding="utf-8")
    shown = source[source.index("enum {") : source.index("// What follows checks")]
    return f"```c\n{shown.strip()}\n```"


def _price(hw: str, *extensions: str) -> dict[str, float]:
    survey = lab.synth(hw, "--remaps", "0", *(f"--ext={name}" for name in extensions))
    (design,) = survey["designs"].values()
    return {
        "kge": (design["area_ge"]["wrapper"] + design["area_ge"]["bus"]) / 1e3,
        "add_pj": design["workloads"]["add"]["wrapper_mw"]["total"] * survey["clock_ns"],
        "csram_ns": design["critical_path_ns"],
        "soc_ns": design["soc_clock_ns"],
    }


def _row(name: str, price: Any, before: Any = None, unit_ns: float | None = None) -> list[Cell]:
    costs = [
        Number(price[key] - before[key], "{:+.1f}") if before else Number(price[key], "{:.1f}")
        for key in ("kge", "add_pj")
    ]
    return [name, *costs, Number(unit_ns), Number(price["csram_ns"]), Number(price["soc_ns"])]


def prices() -> Table:
    return extension_prices("vector", beyond=("full",))


def extension_prices(hw: str, beyond: tuple[str, ...]) -> Table:
    """Each extension that `hw` has and those configurations lack, added alone to one start."""
    config, flow = load_config(hw), Flow(load_technology(lab.TECH))
    own = set(config.extensions).difference(*(load_config(name).extensions for name in beyond))
    added = {e.name: e for e in config.isa.extensions if e.name in own}
    rows = [_row("the starting point", _price("mac16", *_COMMON))]
    for name, extension in added.items():
        others = (*_COMMON, *(required for required in extension.requires if required in added))
        unit = price_unit(config, flow, name) if extension.file.rtl else None
        before, after = _price("mac16", *others), _price("mac16", *others, name)
        rows.append(_row(f"`{name}`", after, before, unit.critical_path.delay_ns if unit else None))
    rows.append(_row(f"`{hw}`, with them all", _price(hw)))
    delays = ("Its unit, ns", "C-SRAM alone, ns", "SoC clock, ns")
    return Table(["", "Wrapper and bus, kGE", "Wrapper, pJ an `add16`", *delays], rows)


def jobs() -> Table:
    run = lab.csram("run", str(_EXAMPLE), "--hw", "vector", "--energy", "--tech", lab.TECH)
    rows: list[list[Cell]] = []
    for name, region in run["regions"].items():
        busy = region["activity"]["alu_busy"] + region["activity"]["dma_busy"]
        spent = run["energy"]["regions"][name]["components_uj"]
        each = (spent[part] * 1e6 / busy for part in ("wrapper", "array", "ram"))
        rows.append([f"`{name}`", region["cycles"], busy, *(Number(pj, "{:,.0f}") for pj in each)])
    energies = ("Wrapper, pJ", "Array, pJ", "RAM, pJ")
    return Table(["Job", "Cycles", "Busy cycles", *energies], rows)
