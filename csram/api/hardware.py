"""`api.config`, `api.synth` and `api.rtl`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware, Names
from csram.config import DEFAULT_CONFIG, SWITCHES, HardwareConfig, load_config
from csram.records.synthesis import DEFAULT_REMAPS, Synthesis
from csram.studies.export import export_rtl
from csram.studies.process import Process
from csram.support import tools
from csram.support.errors import InputError
from csram.support.tasks import SILENT, Watcher

MEASURES = (*SWITCHES, "gating")
MOST_REMAPS = 16


def config(
    hw: Hardware = DEFAULT_CONFIG,
    *,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
) -> HardwareConfig:
    """A hardware configuration, checked."""
    return arguments.hardware(hw, line_bits, banks, ext).load(DEFAULT_CONFIG)


def rtl(
    folder: File,
    *,
    hw: Hardware = DEFAULT_CONFIG,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
) -> HardwareConfig:
    """Writes out a C-SRAM's RTL and C macros, and returns its configuration."""
    chosen = config(hw, line_bits=line_bits, banks=banks, ext=ext)
    export_rtl(chosen, Path(folder))
    return chosen


def synth(
    *,
    hw: Hardware = DEFAULT_CONFIG,
    against: Hardware | None = None,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    wire_load: str | None = None,
    remaps: int = DEFAULT_REMAPS,
    without: Names = (),
    fpga: bool = False,
    watcher: Watcher = SILENT,
) -> Synthesis:
    """Prices a C-SRAM, alone or against another. `ext` adds to `hw` alone."""
    # The Liberty parser is slow to import, and the other functions start without it.
    from csram.studies.synthesis import price_all, survey_record
    from csram.synth.survey import Survey

    own, added = arguments.named_hardware(hw), arguments.texts(ext)
    other = None if against is None else arguments.named_hardware(against)
    left_out = arguments.texts(without)
    arguments.within("--remaps", remaps, 0, MOST_REMAPS)
    if own == other and not added:
        raise InputError(f"--hw and --against are both {_called(own)}")
    if unknown := set(left_out) - set(MEASURES):
        raise InputError(f"--without takes {', '.join(MEASURES)}; not {min(unknown)!r}")
    switches: dict[str, Any] = {SWITCHES[name]: False for name in left_out if name in SWITCHES}
    asked = [(given, more) for given, more in ((other, []), (own, added)) if given is not None]
    loaded = [replace(load_config(hw, line_bits, banks, more), **switches) for hw, more in asked]
    # A file made by `csram config` keeps its source's name; such designs go by their arguments.
    by_argument = ["+".join((_called(given), *more)) for given, more in asked]
    namings = [each.name for each in loaded], by_argument, ["against", "hw"]
    names = next(each for each in namings if len(set(each)) == len(loaded))
    configs = dict(zip(names, loaded, strict=True))
    flow = Process.find(arguments.text(tech), download, clock_ns).flow()
    technology = flow.technology.with_wire_load(wire_load)
    flow = replace(flow, technology=technology, gate_clocks="gating" not in left_out)
    tools.version("verilator")

    priced = price_all(configs, flow, remaps if other else 0, fpga, watcher)
    return survey_record(Survey(flow, priced, clock_ns))


def _called(hw: str | HardwareConfig) -> str:
    return hw if isinstance(hw, str) else hw.name
