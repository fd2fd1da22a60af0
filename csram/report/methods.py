"""Tells times and energies from csram 0.1 apart from later ones, which they do not compare with."""

from csram.records.results import Results
from csram.report.views import Entry, entries

OLD = "csram 0.1"
_DIFFERENCE = (
    f"{OLD} timed each part of the SoC alone, priced the RAM on another macro, and had no stage in"
    " its bus. Its times are too short, and its energies for CPU code too high."
)
_MIXED = f"These results mix times or energies from {OLD} with later ones, which do not compare."
_ALL_OLD = f"These times and energies are from {OLD}."


def method_of(entry: Entry, tech: str | None = None) -> tuple[object, ...] | None:
    """Two times or energies compare only if this is the same for both."""
    price = entry.prices.get(tech) if tech else entry.price
    if price is None:
        return None
    return price.tech, price.timed.wire_load, price.timed.whole_soc, entry.version is not None


def method_label(current: bool) -> str | None:
    """For a column that is left out when nothing is old."""
    return None if current else OLD


def method_warning(results: Results) -> str:
    """Empty unless some time or energy is old."""
    current = {design.whole_soc for s in results.surveys for design in s.designs.values()}
    for variant in results.variants:
        for entry in entries(results, variant):
            if entry.measured.cycles and entry.price:
                current |= {entry.version is not None, entry.price.timed.whole_soc}
    if all(current):
        return ""
    return f"{_MIXED if any(current) else _ALL_OLD} {_DIFFERENCE} Measure them again."
