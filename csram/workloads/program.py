"""A user's own program as a workload. It checks itself, and returns zero if all is well."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from csram.build import arrays
from csram.build.firmware import SOURCE_SUFFIXES, Source, build_firmware
from csram.build.flags import read_flags
from csram.build.program import Program, read_program
from csram.build.side_files import named_outputs
from csram.config import HardwareConfig
from csram.records.counts import Config
from csram.records.point import Point
from csram.records.program import (
    AN_ARRAY,
    DEFAULT_FLAG,
    PROGRAM,
    RUN,
    ProgramRun,
    describe_inputs,
    split_defines,
)
from csram.sim.job import DEFAULT_MAX_CYCLES, Job
from csram.sim.result import RunResult
from csram.support.cache import digest
from csram.support.errors import InputError, RunError
from csram.support.inputs import Limit, require_file
from csram.support.outputs import Output
from csram.synth.run_cost import RunCost
from csram.workloads.workload import Setup, Workload

DEFAULT_HW = "full"
CHECK_MACRO = "CSRAM_CHECK"
MOST_CYCLES = (1 << 63) - 1
_LAST_WORDS = 200  # characters of a failed program's console


@dataclass(frozen=True)
class UserProgram:
    """C, C++ and assembly sources, or one ELF file, and all that it is given."""

    paths: tuple[Path, ...]
    flags: tuple[str, ...] = ()
    defines: Mapping[str, str] | None = None
    loads: Mapping[str, arrays.Input] = field(default_factory=dict)  # by symbol
    dumps: tuple[str, ...] = ()
    random_bytes: bytes = b""
    random_file: str | None = None
    max_cycles: int = DEFAULT_MAX_CYCLES
    anchored: bool = False

    def __post_init__(self) -> None:
        if not self.paths:
            raise InputError("give the program's files")
        for path in self.paths:
            if not path.exists():
                raise InputError(f"there is no file {path}")
            require_file(path, Limit.ELF if path == self._elf else Limit.SOURCE)
            if not path.stat().st_size:
                raise InputError(f"{path} is empty")
        if self._elf and len(self.paths) > 1:
            suffixes = ", ".join(SOURCE_SUFFIXES)
            raise InputError(f"{self._elf} is not a source ({suffixes}); an ELF file runs alone")
        if self._elf and self.all_flags:
            raise InputError(
                f"--cflags, --define and --check need sources; {self._elf} is not compiled here"
            )
        for name in self.defines or ():
            if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
                raise InputError(f"cannot define {name!r}: it is not the name of a C macro")
        if not 1 <= self.max_cycles <= MOST_CYCLES:
            raise InputError(f"--max-cycles must be from 1 to {MOST_CYCLES}")
        read_flags(self.all_flags)
        if self._elf:
            read_program(self._elf)

    @property
    def name(self) -> str:
        return " ".join(map(str, self.paths))

    @property
    def _elf(self) -> Path | None:
        return next((path for path in self.paths if path.suffix not in SOURCE_SUFFIXES), None)

    @property
    def all_flags(self) -> tuple[str, ...]:
        return *self.flags, *(f"-D{name}={value}" for name, value in (self.defines or {}).items())

    @property
    def origins(self) -> dict[str, str]:
        return {name: given.origin for name, given in self.loads.items()}

    @property
    def data_digest(self) -> str | None:
        """Tells runs apart whose files have the same names."""
        data = [*(given.array.tobytes() for given in self.loads.values()), self.random_bytes]
        return digest(data)[:8] if any(data) else None

    def build(self, config: HardwareConfig) -> Program:
        if self._elf:
            return read_program(self._elf)
        flags = self.all_flags
        sources = [Source(path, (DEFAULT_FLAG, *flags), self.anchored) for path in self.paths]
        for_link = [*flags, *(f"-Wl,--undefined={name}" for name in (*self.loads, *self.dumps))]
        program = build_firmware(config, sources, for_link)
        if loaded := arrays.perhaps_folded(program, self.loads):
            return build_firmware(config, [replace(s, loaded=loaded) for s in sources], for_link)
        return program

    @property
    def side_files(self) -> list[Output]:
        return named_outputs(read_flags(self.all_flags))

    def job(self, config: HardwareConfig, sim: str) -> Job:
        program = self.build(config)
        loads = {name: given.load_for(program, name) for name, given in self.loads.items()}
        warnings = [f"warning: {load.warning}\n" for load in loads.values() if load.warning]
        return Job(
            replace(program, warnings="".join([program.warnings, *warnings])),
            config,
            loads={name: load.data for name, load in loads.items()},
            dumps=self.dumps,
            random_bytes=self.random_bytes,
            max_cycles=self.max_cycles,
            sim=sim,
            check_bounds=CHECK_MACRO in split_defines(self.all_flags)[0],
        )

    def record(self, job: Job, result: RunResult, cost: RunCost | None) -> ProgramRun:
        """Whatever its exit code."""
        program = job.program
        return ProgramRun.model_validate(
            vars(result)
            | {
                "program": list(map(str, self.paths)),
                "loads": self.origins,
                "random": self.random_file,
                "data_digest": self.data_digest,
                "defines": self.defines,
                "hw": job.config.name,
                "sim": job.sim,
                "code_bytes": program.code_bytes,
                "csram_bytes": program.csram_bytes,
                "config": Config.of(job.config),
                "tools": result.tools | program.tools,
                "energy": cost,
                "warnings": result.observed.get("warnings"),
                "arrays": {n: arrays.as_declared(program, n, d) for n, d in result.dumps.items()},
            }
        )


@dataclass(frozen=True)
class AsWritten:
    name: str = ""
    summary: str = "the program as it is written"
    default_hw: str = DEFAULT_HW
    extensions: tuple[str, ...] = ()


class UserPrograms(Workload[UserProgram, AsWritten]):
    name = PROGRAM
    operations = (RUN,)
    implementations = (AsWritten(),)
    default_implementation = ""
    inputs = "its own inputs"
    checked = "the program returned zero"
    has_own_regions = True

    def defines(self, variant: UserProgram) -> Mapping[str, str]:
        return split_defines(variant.all_flags)[0]

    def other_inputs(self, variant: UserProgram) -> str:
        return describe_inputs(variant.all_flags, variant.origins, variant.data_digest)

    def job(self, setup: Setup[UserProgram, AsWritten], operation: str, sim: str) -> Job:
        return setup.variant.job(setup.config, sim)

    def check(
        self,
        setup: Setup[UserProgram, AsWritten],
        operation: str,
        job: Job,
        result: RunResult,
        cost: RunCost | None,
    ) -> ProgramRun:
        run = setup.variant.record(job, result, cost)
        if run.complaint:
            printed = run.console.strip().rpartition("\n")[2][-_LAST_WORDS:]
            complaint = run.complaint + f" after printing {printed!r}" * bool(printed)
            raise RunError("; ".join([complaint, *(run.warnings or ())]))
        return run

    def command(self, point: Point) -> list[str]:
        record = point.source
        if not isinstance(record, ProgramRun):
            return []  # the two sides of an extension's check, which has its own command
        loads = [
            f"--load={symbol}={f'{symbol}.npy' if origin == AN_ARRAY else origin}"
            for symbol, origin in record.loads.items()
        ]
        loads += [f"--random={record.random}"] * bool(record.random)
        flags = [f"--cflags={shlex.join(record.cflags)}"] * bool(record.cflags)
        length = record.cycles or record.instructions
        flags += [f"--max-cycles={2 * length}"] * (length >= DEFAULT_MAX_CYCLES)
        return ["run", *(record.program or ["PROGRAM"]), *flags, *loads]
