"""Says how much memory a built-in workload needs, when its firmware does not fit."""

from collections.abc import Callable
from dataclasses import replace

from csram.build.compiler_messages import short_memory
from csram.build.program import Program
from csram.config import DEFAULT_CONFIG, HardwareConfig, load_config
from csram.support.errors import InputError

Build = Callable[[HardwareConfig], Program]

_MEMORIES = {"size_bytes": "C-SRAM", "ram_bytes": "RAM"}


def build_within(config: HardwareConfig, build: Build, what: str) -> Program:
    try:
        return build(config)
    except InputError as error:
        if not short_memory(str(error)):
            raise
    least = _least_that_fits(config, build, what)
    needs = [
        f"{needed >> 10:,} KiB of {memory} ({key} = {needed}), and {config.name} has {has >> 10:,}"
        for key, memory in _MEMORIES.items()
        if (needed := getattr(least, key)) > (has := getattr(config, key))
    ]
    raise InputError(f"{what} needs {'; it needs '.join(needs)}")


def _shortage(config: HardwareConfig, build: Build) -> str | None:
    try:
        build(config)
    except InputError as error:
        if key := short_memory(str(error)):
            return key
        raise
    return None


def _resized(config: HardwareConfig, key: str, size: int) -> HardwareConfig:
    return replace(config, **{key: size})  # type: ignore[arg-type]


def _least_that_fits(config: HardwareConfig, build: Build, what: str) -> HardwareConfig:
    """Data lies where the banks begin, so only linking tells. The usual sizes are a near guess."""
    usual, least = load_config(DEFAULT_CONFIG), config
    while key := _shortage(least, build):
        try:
            least = _resized(least, key, max(2 * getattr(least, key), getattr(usual, key)))
        except InputError:
            raise InputError(
                f"{what} needs more {_MEMORIES[key]} than {getattr(least, key) >> 10:,} KiB, the"
                f" most that {config.name} can have"
            ) from None
    for key in _MEMORIES:
        while (half := getattr(least, key) // 2) >= getattr(config, key):
            if _shortage(smaller := _resized(least, key, half), build):
                break
            least = smaller
    return least
