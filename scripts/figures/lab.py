"""The measurements behind the figures, each made by a command that a user could type."""

import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from csram.config import load_config
from csram.records.kem import KemRun
from csram.records.point import Point
from csram.records.reading import Result, parse_result
from csram.records.results import Results
from csram.support.cache import cached_build
from csram.support.errors import RunError

TECH = "sg13g2"
# The runs of the ladder in which nmc-full is on other hardware than its own.
FASTER = ("wide", "tile")
IN_MEMORY = ("nmc-full", *FASTER)
FIVE_STAGES = "`tile`, five AES stages"
_CSRAM = (sys.executable, "-m", "csram")


def output(*arguments: str) -> str:
    done = subprocess.run([*_CSRAM, *arguments], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise RunError(f"csram {' '.join(arguments)} failed")
    return done.stdout


def complaint(*arguments: str) -> str:
    """What a command that is meant to fail prints on standard error."""
    done = subprocess.run([*_CSRAM, *arguments], capture_output=True, text=True, check=False)
    if not done.returncode:
        raise RunError(f"csram {' '.join(arguments)} should have failed")
    return done.stderr


@cache
def csram(*arguments: str) -> Any:
    """The JSON of a command. Builds, syntheses, sweeps and runs with --energy are cached."""
    return json.loads(output(*arguments, "--json"))


def counted(*arguments: str) -> Any:
    """The same on the fast simulator, unless energy needs the RTL."""
    return csram(*arguments, "--sim", "verilator" if "--energy" in arguments else "fast")


@cache
def sweep_record(*flags: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        return parse_result(counted("sweep", "--out", folder, *flags))


def sweep(*flags: str) -> list[Point]:
    return Results([sweep_record(*flags)]).points


def synth(hw: str, *flags: str) -> Any:
    return csram("synth", "--hw", hw, "--tech", TECH, *flags)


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


def with_energy(*flags: str) -> Any:
    return csram("compare", "--energy", "--tech", TECH, *flags)["runs"]


def ladder_documents() -> dict[str, Any]:
    """FrodoKEM-640-SHAKE in every implementation on its own hardware, and then on faster hardware.

    Energy needs the RTL, so those runs give the cycles too.
    """
    faster = {hw: with_energy("--impl", "nmc-full", "--hw", hw)[0] for hw in FASTER}
    return {run["impl"]: run for run in with_energy()} | faster


def ladder() -> dict[str, Point]:
    return {name: KemRun.model_validate(run).point() for name, run in ladder_documents().items()}


def label(run: Point) -> str:
    return f"`{run.impl}` on `{run.config.name}`"
