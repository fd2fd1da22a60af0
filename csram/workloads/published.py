"""Other people's figures for a workload, which are shown beside the measured ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class PublishedDesign:
    name: str
    source: str
    cycles: tuple[int | None, ...]  # in the order of the workload's operations


@dataclass(frozen=True)
class PublishedCurve:
    """Cycles against area, in another technology's units."""

    title: str
    area_label: str
    points: Sequence[tuple[str, float, int]]  # a label, an area and cycles


@dataclass(frozen=True)
class Published:
    designs: Sequence[PublishedDesign] = ()
    note: str = ""
    curves: Mapping[str, PublishedCurve] = field(default_factory=dict)  # by operation
