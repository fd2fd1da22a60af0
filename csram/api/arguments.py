"""Turns the arguments that several functions share into what the layers below take."""

import os
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from csram.build.arrays import Input
from csram.config.choice import HardwareChoice
from csram.sim.backends import find_backend, require_signals
from csram.studies.process import Process
from csram.support.errors import InputError
from csram.workloads.program import UserProgram

File = str | os.PathLike[str]
Files = File | Iterable[File]  # one may stand for a list of one, as it may for names and numbers
Names = str | Iterable[str]
Numbers = int | Iterable[int]
Loads = Mapping[str, ArrayLike | File]


def several(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def texts(given: Files | None) -> list[str]:
    return [] if given is None else list(map(os.fspath, several(given)))


def text(given: File | None) -> str | None:
    return None if given is None else os.fspath(given)


def within(name: str, value: int, least: int, most: int | None = None) -> int:
    if value < least or (most is not None and value > most):
        limits = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{name} must be {limits}, not {value}")
    return value


def hardware(
    hw: File | None, line_bits: int | None, banks: int | None, ext: Files
) -> HardwareChoice:
    return HardwareChoice(text(hw), line_bits, banks, tuple(texts(ext)))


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


def compiler_flags(cflags: Names) -> tuple[str, ...]:
    """A string is split as a shell would split it; a list is taken word for word."""
    try:
        return tuple(shlex.split(cflags) if isinstance(cflags, str) else cflags)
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
    try:
        random_bytes = random if isinstance(random, bytes) else Path(random).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    return UserProgram(
        paths=tuple(map(Path, texts(program))),
        flags=(*["-DCSRAM_CHECK"] * check, *compiler_flags(cflags)),
        loads={
            name: Input.read(Path(given))
            if isinstance(given, str | os.PathLike)
            else Input.of(given)
            for name, given in (load or {}).items()
        },
        random_bytes=random_bytes,
        max_cycles=max_cycles,
    )
