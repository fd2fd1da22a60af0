"""The record of `csram run`."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Self

from pydantic import Field, model_validator

from csram.build.arrays import Array
from csram.inspect.profile import Profile
from csram.records.counts import Measurement, Usage
from csram.records.point import Point, Run
from csram.support.record import Count, absent, unsaved
from csram.synth.run_cost import RunCost

PROGRAM, RUN = "program", "run"  # the workload, and its one operation
WHOLE_RUN = "whole run"  # stands for the regions of a program that marks none
AN_ARRAY = "an array"  # what a script has loaded, in place of a file's name
DEFAULT_FLAG = "-O2"  # a user's own flags follow it


class Region(Usage):
    calls: Count
    ended_busy: bool  # the C-SRAM had work in hand at one of its markers
    phases: dict[str, Usage]


class ProgramRun(Usage, Run):
    program: list[str] = Field(default_factory=list)  # its files, as they were given
    loads: dict[str, str] = Field(default_factory=dict)  # by symbol: a file, or AN_ARRAY
    random: str | None = absent()  # the file of random bytes
    data_digest: str | None = absent()  # of all that was loaded, and of the random bytes
    defines: dict[str, str] | None = absent()  # of a sweep's point
    exit_code: int
    console: str
    regions: dict[str, Region]
    code_bytes: Count
    stack_bytes: Count | None
    csram_bytes: Count
    warnings: list[str] | None = absent()  # that arose while it ran
    profile: Profile | None = absent()
    energy: RunCost | None = absent()
    arrays: dict[str, Array] = unsaved(dict)  # the variables that were dumped

    @model_validator(mode="after")
    def _has_readable_flags(self) -> Self:
        _ = self.cflags
        return self

    @property
    def name(self) -> str:
        """csram 0.1 did not record the files."""
        return " ".join(self.program) or f"program with {', '.join(self.regions) or 'no regions'}"

    @property
    def cflags(self) -> list[str]:
        """The user's own."""
        words = shlex.split(str(self.tools.get("cflags", "")))
        return words[words.index(DEFAULT_FLAG) + 1 :] if DEFAULT_FLAG in words else []

    @property
    def complaint(self) -> str | None:
        return f"the program ended with exit code {self.exit_code}" if self.exit_code else None

    def point(self) -> Point:
        defines, _ = split_defines(self.cflags)
        inputs = describe_inputs(self.cflags, self.loads, self.data_digest)
        if not self.program:
            inputs = f"{inputs} {self.code_bytes:,} bytes of code".strip()
        return Point(
            workload=PROGRAM,
            variant=self.name,
            impl="",
            sim=self.sim,
            config=self.config,
            ops={name: self._measurement(name) for name in self.regions}
            or {WHOLE_RUN: self._measurement(None)},
            tools=self.tools,
            source=self,
            defines=defines,
            inputs=inputs,
            code_bytes=self.code_bytes,
            csram_bytes=self.csram_bytes,
        )

    def _measurement(self, region: str | None) -> Measurement:
        usage = dict(self if region is None else self.regions[region])
        priced = self.energy and (region is None or region in self.energy.regions)
        energy = self.energy.of_region(region) if self.energy and priced else None
        return Measurement.model_validate(usage | {"energy": energy})


def split_defines(flags: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """The macros that these compiler flags define, and the other flags."""
    defines, others, words = {}, [], iter(flags)
    for word in words:
        if word.startswith("-D"):
            name, equals, value = (word.removeprefix("-D") or next(words, "")).partition("=")
            defines[name] = value if equals else "1"
        else:
            others.append(word)
    return defines, others


def describe_inputs(flags: Iterable[str], loads: Mapping[str, str], digest: str | None) -> str:
    """All that a program was given, but for its macros."""
    _, others = split_defines(flags)
    files = (f"{symbol}={origin}" for symbol, origin in loads.items())
    return " ".join([*others, *files, *([f"data {digest}"] if digest else [])])
