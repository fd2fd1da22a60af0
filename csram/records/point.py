"""The form that every workload's results take in tables and charts."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic import SerializerFunctionWrapHandler, model_serializer

from csram.records.counts import Config, Measurement, Tools
from csram.support.record import Document


@dataclass(frozen=True, kw_only=True)
class Point:
    """One variant of a workload, by one implementation, on one hardware configuration."""

    workload: str
    variant: str
    impl: str  # empty for a user's program, which has but one
    sim: str
    config: Config
    ops: Mapping[str, Measurement]  # by operation, or by region
    tools: Tools
    source: Document  # the record that it stands for
    protection: str | None = None
    defines: Mapping[str, str] = field(default_factory=dict)
    inputs: str = ""  # any other flags and files that tell it from its neighbours
    code_bytes: int | None = None
    csram_bytes: int | None = None
    # Where each operation is a run of its own: the version of csram that made each.
    versions: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.impl} ({self.protection})" if self.protection else self.impl

    @property
    def identity(self) -> tuple[object, ...]:
        return self.variant, self.name, self.sim, self.config, self.defines, self.inputs

    def version(self, operation: str) -> str | None:
        """csram 0.1 recorded none."""
        version = self.versions.get(operation, self.tools.get("csram"))
        return version if isinstance(version, str) else None

    def without(self, operation: str | None) -> Self:
        """What is left if an operation fails. A program's regions all come from one."""
        kept = {name: each for name, each in self.ops.items() if name != operation}
        return replace(self, ops=kept if self.versions else {})

    def updating(self, older: "Point") -> Self:
        """This point, with the operations that only the older one has run."""
        if not self.versions:
            return self
        ops, versions = {**older.ops, **self.ops}, {**older.versions, **self.versions}
        return replace(self, ops=ops, versions=versions)


class Run(Document):
    """The record of one point."""

    hw: str = ""
    sim: str
    config: Config
    tools: Tools

    @model_serializer(mode="wrap")
    def _figures_first(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields: dict[str, Any] = serialize(self)
        return dict(sorted(fields.items(), key=lambda item: item[0] in ("config", "tools")))

    @abstractmethod
    def point(self) -> Point: ...

    def joined(self, later: Self) -> Self:
        """With the record of the same point's next operation."""
        return later


def traits(point: Point) -> dict[str, str]:
    """What may tell two points of one implementation apart, each as a label words it."""
    config = point.config
    return {
        "hardware": config.name,
        "line bits": f"{config.line_bits} bits",
        "banks": f"{config.banks} bank{'s' * (config.banks > 1)}",
        **{f"-D{name}": f"{name}={value}" for name, value in point.defines.items()},
        "inputs": point.inputs,
        "simulator": point.sim,
    }


def labels(points: Sequence[Point], without: str = "") -> list[str]:
    """Each implementation's name, with whatever tells its points apart but one trait."""
    described = [(point, traits(point), point.config.settings) for point in points]

    def label(point: Point, own: dict[str, str], settings: dict[str, str]) -> str:
        alike = [each for each in described if each[0].name == point.name]
        varied = _differing(own, [other for _, other, _ in alike])
        varied.pop(without, None)
        # Hardware of one name may still differ, in its extensions or options.
        namesakes = [other for each, _, other in alike if each.config.name == point.config.name]
        changed = (f"{key} = {text}" for key, text in _differing(settings, namesakes).items())
        is_named = point.name or without == "hardware"
        hardware = varied.pop("hardware", "" if is_named else own["hardware"])
        heading = " on ".join(filter(None, (point.name, hardware)))
        return ", ".join(filter(None, (heading, *varied.values(), *changed)))

    return [label(*each) for each in described]


def _differing(own: dict[str, str], others: Sequence[dict[str, str]]) -> dict[str, str]:
    return {key: text for key, text in own.items() if any(o.get(key) != text for o in others)}
