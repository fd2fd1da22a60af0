"""Divides the area of a block that was mapped flat among the parts of its RTL.

A flip-flop belongs to the part that declares it. A gate belongs to a part if it feeds only that
part's flip-flops or, failing that, is fed only by them. The rest is shared.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from csram.synth.cells import Library

_Owners = frozenset[str]


def area_by_part(
    netlist: Path, library: Library, parts: Mapping[str, str], shared: str
) -> dict[str, float]:
    """`parts` gives the part for each instance path; a register takes the first it is under."""
    (module,) = json.loads(netlist.read_text())["modules"].values()
    cells = {name: c for name, c in module["cells"].items() if c["type"] in library.groups}
    inputs, outputs = (
        {n: _nets(c, side) for n, c in cells.items()} for side in ("input", "output")
    )
    declared = {
        net: next((part for path, part in parts.items() if name.startswith(f"{path}.")), shared)
        for name, wire in module["netnames"].items()
        if "register" in wire["attributes"]
        for net in wire["bits"]
    }
    owner = {
        name: next((declared[net] for net in outputs[name] if net in declared), shared)
        for name, cell in cells.items()
        if library.cell(cell["type"]).flip_flop
    }
    driver = {net: name for name in cells for net in outputs[name]}
    # None stands for all that is outside the block.
    sources = {name: {driver.get(net) for net in inputs[name]} for name in cells}
    sinks: dict[str | None, set[str | None]] = defaultdict(set)
    for name in cells:
        for source in sources[name]:
            sinks[source].add(name)
    leaving = [net for port in module["ports"].values() for net in port["bits"]]
    leaving += [n for k, c in module["cells"].items() if k not in cells for n in _nets(c, "input")]
    for net in leaving:
        sinks[driver.get(net)].add(None)

    gates = {name: sources[name] - {None} for name in cells if name not in owner}
    order = [name for name in TopologicalSorter(gates).static_order() if name in gates]

    def spread(names: Iterable[Any], neighbours: Mapping[Any, set[Any]]) -> dict[Any, _Owners]:
        reached: dict[Any, _Owners] = {name: frozenset([part]) for name, part in owner.items()}
        reached[None] = frozenset([shared])
        for name in names:
            reached[name] = frozenset().union(*(reached[other] for other in neighbours[name]))
        return reached

    feeds, fed_by = spread(reversed(order), sinks), spread(order, sources)
    areas: dict[str, float] = defaultdict(float)
    for name, cell in cells.items():
        sole = [min(found) for found in (feeds[name], fed_by[name]) if len(found) == 1]
        part = next((part for part in sole if part != shared), shared)
        areas[part] += library.cell(cell["type"]).area_um2
    return {part: areas[part] for part in (*parts.values(), shared) if part in areas}


def _nets(cell: Mapping[str, Any], direction: str) -> list[int]:
    pins = (pin for pin, way in cell["port_directions"].items() if way == direction)
    return [net for pin in pins for net in cell["connections"][pin] if isinstance(net, int)]
