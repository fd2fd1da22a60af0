"""From RTL to cells, a block at a time, so that an unchanged block is never mapped again."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from csram.support.cache import Input, cached_build
from csram.support.errors import InputError
from csram.synth.cells import load_library
from csram.synth.macros import Macro
from csram.synth.netlist import CLOCK_PORT
from csram.synth.technology import Technology
from csram.synth.yosys import (
    YOSYS_VERSION,
    link_files,
    list_sources,
    render,
    run_yosys,
    script_file,
)

# The load that each block's outputs are sized to drive.
_OUTPUT_LOAD_FF = 10
# Between an instance's name and its pin's, in a port that stands for that pin.
PIN_SEPARATOR = "__"


@dataclass(frozen=True)
class Block:
    """An RTL module with all below it flattened in, but for the other blocks."""

    name: str
    source: Path
    ports: Sequence[str]
    registers: Mapping[str, str]  # the declaring module, by path
    children: Mapping[str, str]  # module by instance
    lean: bool = False  # to be mapped for area more than for speed


Blocks = Mapping[str, Block]


@dataclass(frozen=True)
class Flow:
    technology: Technology
    gate_clocks: bool = True  # where the technology has a cell for it
    ordering: int = 0  # any other number shuffles the logic before it is mapped

    def __post_init__(self) -> None:
        cells = self.technology.cells
        library = load_library(cells.liberty)
        for name in (cells.nand2, cells.driver):
            library.group(name)
        if cells.clock_gate and not library.cell(cells.clock_gate).clock_gate:
            raise InputError(f"{cells.clock_gate} is not a latch_posedge clock-gating cell")
        library.wire_load(cells.wire_load)

    @property
    def clock_gate(self) -> str | None:
        return self.technology.cells.clock_gate if self.gate_clocks else None


@dataclass(frozen=True)
class Linked:
    """A flat mapped netlist: `folder` holds netlist.json and netlist.v."""

    top: str
    folder: Path
    libraries: tuple[Path, ...]


def with_file(sources: Sequence[Path], name: str, text: str) -> list[Path]:
    """The sources, with this text in place of the file of this name."""

    def write(folder: Path) -> None:
        (folder / name).write_text(text)

    file = cached_build("source", [name, text], write) / name
    return [file if path.name == name else path for path in sources]


def elaborate(
    sources: Sequence[Path],
    top: str,
    block_modules: Sequence[str] = (),
    options: Sequence[str] = (),
    macro_files: Sequence[Path] = (),
) -> dict[str, Block]:
    """Split a design at the modules whose names match `block_modules`."""
    macros = {f"macro{number}.lib": path for number, path in enumerate(macro_files)}
    script = render(
        "elaborate.ys", top=top, block_modules=block_modules, options=options, macro_files=macros
    )

    def build(folder: Path) -> None:
        link_files(folder, macros)
        list_sources(folder, sources)
        run_yosys(script, folder, f"reading {top}")
        design = folder / "design.json"
        outlines = _split(json.loads(design.read_text())["modules"], folder)
        (folder / "outlines.json").write_text(json.dumps(outlines))
        design.unlink()

    inputs: list[Input] = [YOSYS_VERSION, Path(__file__), script, *sources, *macro_files]
    folder = cached_build("elaborated", inputs, build)
    outlines = json.loads((folder / "outlines.json").read_text())
    return {name: Block(name, folder / f"{name}.block.json", *outlines[name]) for name in outlines}


def subtree(blocks: Blocks, top: str) -> Iterator[Block]:
    """A block and those below it. Macros are children too, but not blocks."""
    if top in blocks:
        yield blocks[top]
        for child in dict.fromkeys(blocks[top].children.values()):
            yield from subtree(blocks, child)


def rtl_signals(blocks: Blocks, top: str, scope: str) -> dict[str, str]:
    """All that gate-level simulation needs from an instance of `top`: each path, and its module."""

    def registers(name: str, path: str) -> Iterator[tuple[str, str]]:
        yield from ((f"{path}.{each}", module) for each, module in blocks[name].registers.items())
        for instance, child in blocks[name].children.items():
            yield from registers(child, f"{path}.{instance}")

    ports = ((f"{scope}.{port}", top) for port in blocks[top].ports if port != CLOCK_PORT)
    return dict(sorted({*ports, *registers(top, scope)}))


def map_block(block: Block, flow: Flow) -> Path:
    """A folder with the block's netlist.json, its children left as instances."""
    cells = flow.technology.cells
    gate = flow.clock_gate
    files = {
        "map.abc": render("map.abc", lean=block.lean),
        "abc.constr": f"set_driving_cell {cells.driver}\nset_load {_OUTPUT_LOAD_FF}\n",
    }

    def build(folder: Path) -> None:
        pins = load_library(cells.liberty).cell(gate).clock_gate if gate else None
        link_files(folder, {"block.json": block.source})
        # Left to choose, ABC would size the gates for another wire-load model than OpenSTA's.
        liberty = re.sub(rb"default_wire_load_selection[^;]*;", b"", cells.liberty.read_bytes())
        (folder / "cells.lib").write_bytes(liberty)
        for name, content in files.items():
            (folder / name).write_text(content)
        script = render("map.ys", top=block.name, cells=cells, gate=pins, ordering=flow.ordering)
        run_yosys(script, folder, f"mapping {block.name}")
        (folder / "cells.lib").unlink()

    settings = repr((gate, cells.dont_use, flow.ordering, files))
    template = script_file("map.ys")
    inputs: list[Input] = [YOSYS_VERSION, template, settings, cells.liberty, block.source]
    return cached_build("mapped", inputs, build)


def own_area_um2(block: Block, flow: Flow) -> float:
    """Without its children."""
    statistics = json.loads((map_block(block, flow) / "stat.json").read_text())
    return float(statistics["modules"][f"\\{block.name}"].get("area", 0))


def link(blocks: Blocks, top: str, flow: Flow, macros: Sequence[Macro] = ()) -> Linked:
    """A child that is neither a block nor a macro is cut out, and its pins become ports."""
    libraries = (flow.technology.cells.liberty, *dict.fromkeys(macro.liberty for macro in macros))
    names = {f"library{number}.lib": path for number, path in enumerate(libraries)}
    parts = list(subtree(blocks, top))
    netlists = {f"{block.name}.json": map_block(block, flow) / "netlist.json" for block in parts}
    known = {*blocks, *(macro.name for macro in macros)}
    absent = {c: block for block in parts for c in block.children.values() if c not in known}
    script = render(
        "link.ys",
        top=top,
        libraries=names,
        blocks=[*netlists, *(f"{module}.json" for module in absent)],
        absent=absent,
        separator=PIN_SEPARATOR,
    )

    def build(folder: Path) -> None:
        link_files(folder, names | netlists)
        for module, parent in absent.items():
            stub = json.loads(parent.source.read_text())["modules"][module]
            (folder / f"{module}.json").write_text(json.dumps({"modules": {module: stub}}))
        run_yosys(script, folder, f"linking {top}")

    # A mapped block's folder is named after all that went into it.
    mapped = [netlist.parent.name for netlist in netlists.values()]
    return Linked(top, cached_build("linked", [script, *mapped, *libraries], build), libraries)


def _split(modules: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Write each module to a file that holds nothing of its surroundings; return the outlines."""
    names: dict[str, str] = {}
    for full_name in modules:
        name = full_name.partition("$")[0]
        twins = sum(other.partition("$")[0] == name for other in names)
        names[full_name] = f"{name}_{twins + 1}" if twins else name
    outlines, declared_in = {}, dict(_declarations(folder / "registers.txt"))
    for full_name, module in modules.items():
        if "blackbox" in module["attributes"]:
            continue
        cells, stubs, children = {}, {}, {}
        for number, (name, cell) in enumerate(module["cells"].items()):
            cell["attributes"] = {}
            if cell["type"].startswith("$"):
                name = f"${number}"
            else:
                cell["type"], cell["parameters"] = names.get(cell["type"], cell["type"]), {}
                stubs[cell["type"]] = _stub(cell)
                children[name] = cell["type"]
            cells[name] = cell
        wires = {
            name: {"bits": wire["bits"], "attributes": {"register": 1}}
            for name, wire in module["netnames"].items()
            if "register" in wire["attributes"] and not name.startswith("$")
        }
        own = {names[full_name]: {"ports": module["ports"], "cells": cells, "netnames": wires}}
        (folder / f"{names[full_name]}.block.json").write_text(json.dumps({"modules": stubs | own}))
        registers = {name: declared_in[_path(full_name, name)] for name in wires}
        outlines[names[full_name]] = [list(module["ports"]), registers, children]
    return outlines


def _declarations(listing: Path) -> Iterator[tuple[str, str]]:
    """Each register's path from the top, and the module that it is in before flattening."""
    for line in listing.read_text().splitlines():
        full_name, _, wire = line.partition("/")
        yield _path(full_name, wire), full_name.partition("$")[0]


def _path(full_name: str, wire: str) -> str:
    """Slang names each module but the top MODULE$INSTANCE."""
    return f"{full_name.rpartition('$')[2]}.{wire}"


def _stub(instance: dict[str, Any]) -> dict[str, Any]:
    ports, first = {}, 2
    for name, bits in instance["connections"].items():
        direction = instance["port_directions"][name]
        ports[name] = {"direction": direction, "bits": list(range(first, first + len(bits)))}
        first += len(bits)
    return {"attributes": {"blackbox": 1}, "ports": ports}
