"""Reads the JSON of `csram kem`, `compare`, `synth` and `sweep` into one set of results."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from csram.errors import InputError
from csram.frodo.cases import Operation

Count = Annotated[int, Field(ge=0, lt=1 << 63)]
PositiveCount = Annotated[Count, Field(gt=0)]
Amount = Annotated[float, Field(ge=0)]


class Record(BaseModel):
    """Fields that the report has no use for are passed over."""

    model_config = ConfigDict(allow_inf_nan=False, frozen=True)


class Config(Record):
    model_config = ConfigDict(extra="allow")

    name: str
    line_bits: PositiveCount
    banks: PositiveCount


class Area(Record):
    """In um2. The array is None where the technology has no macro."""

    wrapper: Amount
    array: Amount | None
    alu: Amount | None = None
    core: Amount | None = None

    @property
    def csram(self) -> float:
        return self.wrapper + (self.array or 0)


class Timed(Record):
    """csram 0.1 timed each part of the SoC alone, and so reported no path through it."""

    soc_path: dict[str, str] | None = None
    wire_load: str | None = None

    @property
    def whole_soc(self) -> bool:
        return self.soc_path is not None


class Energy(Timed):
    tech: str
    clock_ns: Amount
    area_um2: Area
    total_uj: Amount
    time_us: Amount
    area_time_mm2_ms: Amount
    components_uj: dict[str, Amount | None]


class Counts(Record):
    cycles: Count | None
    instructions: Count


class Timeline(Record):
    bin_cycles: PositiveCount
    busy_cycles: dict[str, list[Count]]


class Measurement(Counts):
    cycles: PositiveCount | None
    csram_instructions: Count
    phases: dict[str, Counts]
    activity: dict[str, Count] = Field(default_factory=dict)
    stack_bytes: Count | None = None
    timeline: Timeline | None = None
    energy: Energy | None = None
    version: str | None = None  # of the csram that measured it; 0.1 recorded none


class Run(Record):
    variant: str
    impl: str
    sim: str
    protection: str | None = None
    config: Config
    ops: dict[Operation, Measurement] = Field(min_length=1)
    code_bytes: Count | None = None
    csram_bytes: Count | None = None
    tools: dict[str, str | dict[str, str]]

    @property
    def name(self) -> str:
        return f"{self.impl} ({self.protection})" if self.protection else self.impl

    @property
    def version(self) -> str | None:
        version = self.tools.get("csram")
        return version if isinstance(version, str) else None

    @property
    def point(self) -> tuple[str, str, str, Config]:
        return self.variant, self.name, self.sim, self.config


class Design(Timed):
    config: Config
    area_um2: Area
    critical_path_ns: Amount
    soc_clock_ns: Amount
    slack_ns: float | None = None
    power_mw: dict[str, Amount] = Field(default_factory=dict)


class Survey(Record):
    tech: str
    designs: dict[str, Design] = Field(min_length=1)
    clock_ns: Amount | None = None
    workload: str | None = None
    clock_gating: bool | None = None
    tools: dict[str, str]


class Failure(Record):
    """Of a simulation or, where it names no variant, of a synthesis."""

    config: Config
    error: str
    variant: str | None = None
    impl: str | None = None
    op: Operation | None = None


class _Collection(Record):
    schema_version: Literal[1] = Field(alias="schema")
    runs: list[Run] = Field(default_factory=list)
    syntheses: list[Survey] = Field(default_factory=list)
    failures: list[Failure] = Field(default_factory=list)


@dataclass(frozen=True)
class Price:
    """What one configuration costs in one technology."""

    tech: str
    area_um2: Area
    clock_ns: float
    timed: Timed
    critical_path_ns: float | None = None


@dataclass
class Results:
    runs: list[Run] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def variants(self) -> list[str]:
        return list(dict.fromkeys(run.variant for run in self.runs))

    def of_variant(self, variant: str) -> list[Run]:
        return [run for run in self.runs if run.variant == variant]

    def add(self, run: Run) -> None:
        """A point measured again keeps its place, and takes the newer figures."""
        stamp = {"version": run.version}
        stamped = {name: each.model_copy(update=stamp) for name, each in run.ops.items()}
        run = run.model_copy(update={"ops": stamped})
        for index, known in enumerate(self.runs):
            if known.point == run.point:
                ops = dict(sorted((known.ops | run.ops).items(), key=_in_order))
                self.runs[index] = run.model_copy(update={"ops": ops})
                return
        self.runs.append(run)

    def prices(self, run: Run) -> dict[str, Price]:
        """By technology, from the run's own energy estimate or any synthesis of its hardware."""
        energies = filter(None, (each.energy for each in run.ops.values()))
        own = {each.tech: Price(each.tech, each.area_um2, each.clock_ns, each) for each in energies}
        designs = [(s.tech, d) for s in self.surveys for d in s.designs.values()]
        found = dict(own)
        # The last one counts, and any that timed the whole SoC before one that did not.
        for tech, design in sorted(designs, key=lambda item: item[1].whole_soc):
            if design.config == run.config:
                price = own.get(tech, Price(tech, design.area_um2, design.soc_clock_ns, design))
                delay_ns = design.critical_path_ns
                found[tech] = replace(price, area_um2=design.area_um2, critical_path_ns=delay_ns)
        return found

    def price_of(self, run: Run, measured: Measurement) -> Price | None:
        """The operation's own clock, if it has an energy estimate; or else that of its run."""
        if not (own := measured.energy):
            return self.price(run)
        return replace(self.prices(run)[own.tech], clock_ns=own.clock_ns, timed=own)

    def price(self, run: Run) -> Price | None:
        """In the technology of its energy estimate, if it has one."""
        return next(iter(self.prices(run).values()), None)


def labels(runs: Sequence[Run]) -> list[str]:
    """Each implementation's name, with whatever tells its runs apart."""

    def details(run: Run) -> tuple[str, ...]:
        config = run.config
        banks = f"{config.banks} bank{'s' * (config.banks > 1)}"
        return f" on {config.name}", f", {config.line_bits} bits", f", {banks}", f", {run.sim}"

    def label(run: Run) -> str:
        alike = zip(*(details(other) for other in runs if other.name == run.name), strict=True)
        varied = [len(set(values)) > 1 for values in alike]
        return run.name + "".join(compress(details(run), varied))

    # Hardware of one name may still differ, in its extensions or options.
    found = [label(run) for run in runs]
    return [
        f"{text} #{found[: index + 1].count(text)}" if found.count(text) > 1 else text
        for index, text in enumerate(found)
    ]


def results_from(document: Any, into: Results | None = None) -> Results:
    """Raises ValueError unless one of the four commands could have written the document."""
    if not isinstance(document, dict) or not document.keys() & {"ops", "designs", "runs"}:
        raise ValueError("it has no `ops`, `runs` or `designs`")
    if "runs" not in document:
        kind = "runs" if "ops" in document else "syntheses"
        document = {"schema": document.get("schema"), kind: [document]}
    try:
        collection = _Collection.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    results = into or Results()
    for run in collection.runs:
        results.add(run)
    results.surveys += [each for each in collection.syntheses if each not in results.surveys]
    results.failures += [each for each in collection.failures if each not in results.failures]
    return results


def load_results(paths: Iterable[Path]) -> Results:
    """A folder stands for the sweep.json in it."""
    results = Results()
    for given in paths:
        path = given / "sweep.json" if given.is_dir() else given
        try:
            results_from(json.loads(path.read_bytes()), results)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{path} is not the JSON of csram kem, compare, synth or sweep: {error}"
            ) from None
    return results


def _in_order(item: tuple[Operation, Measurement]) -> int:
    return list(Operation).index(item[0])
