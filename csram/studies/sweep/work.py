"""The units of work in a sweep. Each gives a record, which is kept by the content of its inputs."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from csram.build.hardware import SOC_FOLDERS, source_tree
from csram.config import HardwareConfig
from csram.records.counts import Config
from csram.records.reading import Result, read_result
from csram.records.sweep import Failure
from csram.records.synthesis import Synthesis
from csram.sim.backends import find_backend
from csram.sim.job import DEFAULT_SIM, Job
from csram.studies.measure import simulate_priced
from csram.studies.process import Process
from csram.support.cache import Input, cached_build, digest
from csram.support.errors import RunError
from csram.support.record import Document
from csram.support.resources import PACKAGE
from csram.support.tasks import OnProgress
from csram.workloads.workload import AnySetup

_RECORDS = PACKAGE / "records"


@dataclass(frozen=True)
class Simulation:
    """One operation of one point."""

    setup: AnySetup
    operation: str
    sim: str = DEFAULT_SIM
    energy: Process | None = None
    job: Job | None = None  # once prepared

    @property
    def defines(self) -> Mapping[str, str]:
        return self.setup.workload.defines(self.setup.variant)

    @property
    def subject(self) -> str:
        """What runs, without the operation and the hardware."""
        defines = (f"{name}={value}" for name, value in self.defines.items())
        names = self.setup.variant.name, *defines, self.setup.implementation.name
        return " ".join(filter(None, names))

    @property
    def label(self) -> str:
        operation = f" {self.operation}" * (len(self.setup.workload.operations) > 1)
        return f"{self.subject}{operation} on {_describe(self.setup.config)}"

    @property
    def warnings(self) -> str:
        return self.job.program.warnings if self.job else ""

    def prepared(self) -> Self:
        """With its firmware built, so that a worker needs none of the user's sources."""
        self.setup.workload.check_setup(self.setup)
        return replace(self, job=self.setup.workload.job(self.setup, self.operation, self.sim))

    def inputs(self) -> Iterator[Input]:
        assert self.job
        backend, program = find_backend(self.sim), self.job.program
        yield repr((self.label, self.sim, self.setup.variant, self.setup.implementation))
        yield repr((program.code_bytes, program.tools, backend.tool_versions()))
        yield from (*self.job.stimulus(), *_hardware(self.setup.config, backend.folders))
        yield from (PACKAGE / "sim", PACKAGE / "workloads", _RECORDS)
        if self.energy:
            yield from self.energy.inputs()

    def perform(self, on_progress: OnProgress | None = None) -> Document:
        assert self.job
        result, cost = simulate_priced(self.job, self.energy, on_progress)
        return self.setup.workload.check(self.setup, self.operation, self.job, result, cost)

    def failure(self, error: str) -> Failure:
        setup = self.setup
        return Failure(
            workload=setup.workload.name,
            variant=setup.variant.name,
            impl=setup.implementation.name or None,
            defines=dict(self.defines) or None,
            inputs=setup.workload.other_inputs(setup.variant) or None,
            op=self.operation,
            sim=self.sim,
            config=Config.of(setup.config),
            error=error,
        )


@dataclass(frozen=True)
class AreaAndDelay:
    """The synthesis of one configuration."""

    config: HardwareConfig
    process: Process
    warnings = ""

    @property
    def label(self) -> str:
        return f"synthesis of {_describe(self.config)}"

    def prepared(self) -> Self:
        return self

    def inputs(self) -> Iterator[Input]:
        yield from (*_hardware(self.config, SOC_FOLDERS), *self.process.inputs())
        yield from (PACKAGE / "studies" / "synthesis.py", _RECORDS)

    def perform(self, on_progress: OnProgress | None = None) -> Synthesis:
        from csram.studies.synthesis import area_and_delay  # slow to import

        return area_and_delay(self.config, self.process.flow())

    def failure(self, error: str) -> Failure:
        return Failure(config=Config.of(self.config), error=error)


Work = Simulation | AreaAndDelay


def fingerprint(prepared: Work) -> str:
    return digest(prepared.inputs())


def remembered(key: str, perform: Callable[[], Document]) -> Result:
    """The record kept under a fingerprint. A failure or an interruption keeps nothing."""

    def keep(folder: Path) -> None:
        (folder / "result.json").write_text(json.dumps(perform().to_json()))

    return read_result(cached_build("result", [key], keep) / "result.json")


def perform_as_fingerprinted(prepared: Work, key: str) -> Document:
    """For another machine, whose result would be kept under the sender's fingerprint."""
    if fingerprint(prepared) != key:
        raise RunError("the worker's csram, sources or tool versions differ from this machine's")
    return prepared.perform()


def _hardware(config: HardwareConfig, folders: tuple[str, ...]) -> Iterator[Input]:
    yield config.to_toml()
    for name, content in sorted(source_tree(config, folders).items()):
        yield from (name, content)


def _describe(config: HardwareConfig) -> str:
    return f"{config.name}, {config.line_bits} bits x {config.banks}"
