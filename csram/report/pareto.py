"""The Pareto front of a cost against area."""

from collections import defaultdict
from collections.abc import Sequence

from csram.report.methods import method_of
from csram.report.views import Entry, Measure


def fronts(entries: Sequence[Entry], cost: Measure, tech: str) -> list[list[Entry]]:
    """The entries that no rival beats in one of the two and matches in the other, by area.

    Rivals do the same job, so they have the same defines and inputs, and were priced by the same
    method. Each group of rivals has its front, unless it has only one member.
    """
    groups: dict[object, list[tuple[float, float, Entry]]] = defaultdict(list)
    for entry in entries:
        if (area := entry.area_mm2(tech)) and (value := cost.of(entry)):
            job = *sorted(entry.point.defines.items()), entry.point.inputs
            groups[job, cost.tech and method_of(entry, tech)].append((area, value, entry))
    return [_front(rivals) for rivals in groups.values() if len(rivals) > 1]


def _front(rivals: Sequence[tuple[float, float, Entry]]) -> list[Entry]:
    front: list[tuple[float, float, Entry]] = []
    for rival in sorted(rivals, key=lambda each: each[:2]):
        if not front or rival[1] < front[-1][1] or rival[:2] == front[-1][:2]:
            front.append(rival)
    return [entry for *_, entry in front]
