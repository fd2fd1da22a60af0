"""What a program's DWARF says: the types of its variables, and the source line of an address."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from csram.build.program import Program, Symbol

if TYPE_CHECKING:
    from elftools.dwarf.compileunit import CompileUnit
    from elftools.dwarf.die import DIE

Layout = tuple[str, tuple[int, ...]]  # a type as numpy spells it, and a shape

# numpy's letter for each DW_ATE_* encoding that it has.
_KINDS = {2: "b", 4: "f", 5: "i", 6: "i", 7: "u", 8: "u"}
_TRANSPARENT = {f"DW_TAG_{tag}" for tag in ("typedef", "const_type", "volatile_type", "variable")}


@contextmanager
def _units(program: Program) -> Iterator[Iterator["CompileUnit"]]:
    from elftools.elf.elffile import ELFFile  # slow to import

    with program.path.open("rb") as file:
        elf = ELFFile(file)
        described = elf.get_section_by_name(".debug_info") is not None
        yield elf.get_dwarf_info().iter_CUs() if described else iter(())


def _declared(entry: "DIE") -> tuple[str, int, tuple[int, ...]] | None:
    """The kind and the size of an element, and the shape."""
    shape: list[int] = []
    while entry.tag in {*_TRANSPARENT, "DW_TAG_array_type"} and "DW_AT_type" in entry.attributes:
        for dimension in entry.iter_children():
            bound = dimension.attributes.get("DW_AT_upper_bound")
            shape.append(bound.value + 1 if bound else -1)
        entry = entry.get_DIE_from_attribute("DW_AT_type")
    if entry.tag != "DW_TAG_base_type":
        return None
    kind = _KINDS.get(entry.attributes["DW_AT_encoding"].value)
    size = entry.attributes["DW_AT_byte_size"].value
    return (kind, size, tuple(shape)) if kind and size <= 8 else None


def layout(program: Program, symbol: Symbol) -> Layout:
    """A number, or an array of numbers, is as declared. Anything else is a row of bytes."""
    with _units(program) as units:
        for unit in units:
            for entry in unit.get_top_DIE().iter_children():
                name = entry.attributes.get("DW_AT_name")
                if entry.tag != "DW_TAG_variable" or not name or name.value != symbol.name.encode():
                    continue
                declared = _declared(entry)
                if declared is None:
                    return "u1", (symbol.size,)
                kind, size, shape = declared
                if size * prod(shape) == symbol.size:
                    return f"<{kind}{size}", shape
    return "u1", (symbol.size,)


class SourceLines:
    def __init__(self, program: Program) -> None:
        self._places: dict[int, str | None] = {}
        with _units(program) as units:
            for unit in units:
                self._read(unit)
        self._addresses = sorted(self._places)

    def _read(self, unit: "CompileUnit") -> None:
        table = unit.dwarfinfo.line_program_for_CU(unit)
        if table is None:
            return
        files = [PurePosixPath(f.name.decode(errors="replace")).name for f in table["file_entry"]]
        first_file = 0 if table["version"] >= 5 else 1
        for state in (entry.state for entry in table.get_entries() if entry.state):
            if state.end_sequence:
                self._places.setdefault(state.address, None)
                continue
            name = files[state.file - first_file]
            # An inlined helper of csram.h counts to the line that used it.
            if not name.startswith("csram") or not name.endswith(".h"):
                self._places[state.address] = f"{name}:{state.line}"

    def at(self, address: int) -> str | None:
        index = bisect_right(self._addresses, address)
        return self._places[self._addresses[index - 1]] if index else None
