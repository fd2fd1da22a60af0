"""Turns the arguments that several functions share into what the layers below take."""

import os
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from csram.build.arrays import ArrayLike, Input
from csram.config import HardwareConfig
from csram.config.choice import HardwareChoice
from csram.inspect.observe import Inspection
from csram.records.program import AN_ARRAY
from csram.sim.backends import find_backend, require_signals
from csram.studies.process import Process
from csram.support.errors import InputError
from csram.support.inputs import Limit, read_input
from csram.workloads.program import CHECK_MACRO, UserProgram

File = str | os.PathLike[str]
Files = File | Iterable[File]  # one may stand for a list of one, as it may for names and numbers
Hardware = File | HardwareConfig  # a name, a file, or what `api.config` returned
Names = str | Iterable[str]
Numbers = int | Iterable[int]
Loads = Mapping[str, ArrayLike | File]


def several(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def texts(given: Files | None) -> list[str]:
    return [] if given is None else list(map(os.fspath, several(given)))


def text(given: File | None) -> str | None:
    return None if given is None else os.fspath(given)


def files_among(*given: object) -> list[Path]:
    """Those arguments that name a file, as against arrays, bytes and built-in names."""
    paths = (Path(each) for each in given if isinstance(each, str | os.PathLike))
    return list(filter(os.path.isfile, paths))


def within(name: str, value: int, least: int, most: int | None = None) -> int:
    if value < least or (most is not None and value > most):
        limits = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{name} must be {limits}, not {value}")
    return value


def named_hardware(hw: Hardware) -> str | HardwareConfig:
    return hw if isinstance(hw, HardwareConfig) else os.fspath(hw)


def macro_value(name: str, value: object) -> str:
    """As C spells it: `#if True` would be false."""
    is_truth = isinstance(value, bool) or getattr(value, "dtype", None) == "bool"  # or numpy's
    text = str(int(bool(value)) if is_truth else value)
    if value is None or not text:
        raise InputError(f"--define {name} lacks a value")
    if "," in text:
        raise InputError(f"{name}={text}: a value cannot hold a comma; a sweep takes a list")
    return text


def hardware(
    hw: Hardware | None, line_bits: int | None, banks: int | None, ext: Files
) -> HardwareChoice:
    return HardwareChoice(
        None if hw is None else named_hardware(hw), line_bits, banks, tuple(texts(ext))
    )


def simulator(sim: str) -> str:
    return find_backend(sim.casefold()).name


def energy_process(
    energy: bool, tech: File | None, download: bool, clock_ns: float | None, sim: str
) -> Process | None:
    if not energy:
        if tech or download or clock_ns:
            raise InputError("--tech, --download and --clock-ns need --energy")
        return None
    require_signals(sim, "--energy")
    return Process.find(text(tech), download, clock_ns)


def inspection(
    profile: bool,
    flamegraph: File | None,
    trace: File | None,
    waves: File | None,
    cycles: tuple[int | None, int | None],
    region: str | None,
    energy: bool,
) -> Inspection:
    trace_file, waves_file, stacks = (Path(f) if f else None for f in (trace, waves, flamegraph))
    chosen = Inspection(profile or bool(stacks), trace_file, waves_file, *cycles, region, stacks)
    if energy and chosen != Inspection():
        raise InputError("--energy runs apart from --profile, --trace and --waves")
    return chosen


def compiler_flags(cflags: Names) -> tuple[str, ...]:
    """A string is split as a shell would split it; a list is taken word for word."""
    try:
        return tuple(shlex.split(cflags) if isinstance(cflags, str) else map(str, cflags))
    except ValueError as error:
        raise InputError(f"cannot split the flags {cflags!r}: {error}") from None


def user_program(
    program: Files,
    cflags: Names,
    load: Loads | None,
    random: bytes | File,
    check: bool,
    max_cycles: int,
) -> UserProgram:
    return UserProgram(
        paths=tuple(map(Path, texts(program))),
        flags=(*[f"-D{CHECK_MACRO}"] * check, *compiler_flags(cflags)),
        loads={
            name: Input.read(Path(given))
            if isinstance(given, str | os.PathLike)
            else Input.of(given, AN_ARRAY)
            for name, given in (load or {}).items()
        },
        random_bytes=read_input(Path(random), Limit.RANDOM)
        if isinstance(random, str | os.PathLike)
        else bytes(random),
        random_file=os.fspath(random) if isinstance(random, str | os.PathLike) else None,
        max_cycles=max_cycles,
    )
