"""The measurements behind the figures. Threads share them, and a few run at a time."""

import json
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cache, wraps
from pathlib import Path
from subprocess import PIPE
from threading import Lock, Semaphore
from typing import Any, ParamSpec, TypeVar

from csram.config import HardwareConfig, load_config
from csram.records.point import Point
from csram.records.reading import Result, parse_result
from csram.records.results import Results
from csram.support.cache import cached_build, digest
from csram.support.children import child, output_of
from csram.support.errors import RunError
from csram.synth.cost import Flow, SocCost, UnitCost, load_technology, price_soc, price_unit
from csram.synth.cost import gate_equivalent_um2 as _gate_um2
from csram.synth.design import Design

TECH = "sg13g2"
SLOWEST = ("lattice-wide", "wide")  # to synthesize: each keeps one core busy for many minutes

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
# More than the cores, since a measurement may be waiting for another's build.
_places = Semaphore((os.cpu_count() or 1) + 2)
_scratch = tempfile.TemporaryDirectory()


def measurement(make: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
    """Is made once for each set of arguments, when a place is free. It must call no other."""
    locks, made = defaultdict[Hashable, Lock](Lock), dict[Hashable, _Value]()

    @wraps(make)
    def once(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Value:
        with locks[key := (arguments, tuple(options.items()))]:
            if key not in made:
                with _places:
                    made[key] = make(*arguments, **options)
        return made[key]

    return once


@measurement
def output(*arguments: str, fails: bool = False, cwd: Path | None = None, module: str = "") -> str:
    """What a command prints or, if it is meant to fail, what it says on standard error."""
    argv = [sys.executable, "-m", module or "csram", *arguments]
    # Most simulators take longer to build than to run, and only `bench` reports their speed.
    builds = ("CSRAM_JOBS=1", "CSRAM_QUICK_BUILDS=1") * ("bench" not in arguments)
    # Syntheses go first, since many measurements wait for them.
    prefix = ("nice", "env", "--unset=CSRAM_QUICK_BUILDS", *builds)
    with child([*prefix, *argv], stdout=PIPE, stderr=PIPE, text=True, cwd=cwd) as command:
        printed, errors = output_of(command)
    if bool(command.returncode) != fails:
        raise RunError(f"{' '.join(argv[2:])} ended with status {command.returncode}\n{errors}")
    return errors if fails else printed


def csram(*arguments: str) -> Any:
    """The JSON of a command. Builds, syntheses, sweeps and runs with --energy are cached."""
    return json.loads(output(*arguments, "--json"))


def counted(*arguments: str) -> Any:
    """The same on the fast simulator."""
    return csram(*arguments, "--sim", "fast")


def sweep_record(*flags: str, cwd: Path | None = None) -> Result:
    """On the fast simulator, unless energy needs the RTL."""
    sim, out = "verilator" if "--energy" in flags else "fast", Path(_scratch.name, digest(flags))
    printed = output("sweep", *flags, f"--sim={sim}", f"--out={out}", "--json", cwd=cwd)
    return parse_result(json.loads(printed))


def sweep(*flags: str) -> list[Point]:
    return Results([sweep_record(*flags)]).points


@cache
def flow() -> Flow:
    return Flow(load_technology(TECH))


def kilogates(area_um2: float) -> float:
    return area_um2 / _gate_um2(flow().technology) / 1e3


@dataclass(frozen=True)
class Synthesized:
    """What `csram synth` gives, but for the power, which takes a simulation."""

    soc: SocCost
    parts_um2: dict[str, float]  # of the wrapper
    array_um2: float

    @property
    def wrapper_um2(self) -> float:
        return sum(self.parts_um2.values())


@measurement
def synthesized(hw: str) -> Synthesized:
    """Call it before a command that needs the same, which would wait for it in a place."""
    design = Design(config := load_config(hw), flow())
    assert design.bank_tiling
    array_um2 = config.banks * design.bank_tiling.area_um2
    return Synthesized(price_soc(config, flow()), design.areas_um2(), array_um2)


def synthesize_early(hw: str, _on_progress: object) -> bool:
    return bool(synthesized(hw))


@measurement
def alone(config: HardwareConfig, extension: str) -> UnitCost:
    return price_unit(config, flow(), extension)


def with_energy(impl: str, hw: str, *flags: str) -> Any:
    synthesized(hw)
    return csram("kem", "--impl", impl, "--hw", hw, "--energy", "--tech", TECH, *flags)


def _tile_with(**changes: Any) -> str:
    """A configuration file, for --hw."""
    text = replace(load_config("tile"), **changes).to_toml()

    def write(folder: Path) -> None:
        (folder / "tile.toml").write_text(text)

    return str(cached_build("source", ["tile.toml", text], write) / "tile.toml")


def tile_with_five_aes_stages() -> str:
    return _tile_with(options=(*load_config("tile").options, ("aes_stages", 5)))


def tile_without_dma() -> str:
    return _tile_with(extensions=tuple(e for e in load_config("tile").extensions if e != "dma"))


def label(run: Point) -> str:
    return f"`{run.impl}` on `{run.config.name}`"
