"""Opens a program's DWARF, and finds the source line of an address in it."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_CUR, BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from csram.build.program import Program
from csram.support.errors import InputError
from csram.support.inputs import Limit, one_line, read_input
from csram.support.names import name_text

if TYPE_CHECKING:
    from elftools.dwarf.compileunit import CompileUnit


@contextmanager
def units_of(program: Program) -> Iterator[Iterator["CompileUnit"]]:
    """pyelftools parses as it is asked, so damage shows within the block."""
    from elftools.elf.elffile import ELFFile  # slow to import

    content = read_input(program.path, Limit.ELF)
    try:
        elf = ELFFile(BytesIO(content))
        sizes = {s.name: s.data_size for s in elf.iter_sections() if "debug" in s.name}
        if sum(sizes.values()) > Limit.ELF.most_bytes:
            raise ValueError(f"it claims {sum(sizes.values()):,} bytes")
        described = ".debug_info" in sizes
        yield elf.get_dwarf_info(False, follow_links=False).iter_CUs() if described else iter(())
    except Exception as error:  # the parser's errors share no base class
        cause = one_line(f"{type(error).__name__}: {error}")
        raise InputError(
            f"{program.title} has debug information that is damaged, or of a form that csram cannot"
            f" read ({cause}); rebuild it with a plain -g, or strip that"
        ) from None


def _require_finite_lists(unit: "CompileUnit") -> None:
    """DWARF 5 can list billions of folders or files in no bytes, and pyelftools would make each."""
    start = unit.get_top_DIE().attributes.get("DW_AT_stmt_list")
    if not start or not (section := unit.dwarfinfo.debug_line_sec):
        return
    from elftools.dwarf.enums import DW_FORM_raw2name

    stream, structs = section.stream, unit.structs
    number = structs.Dwarf_uleb128("")
    stream.seek(start.value)
    structs.Dwarf_initial_length("").parse_stream(stream)
    if structs.Dwarf_uint16("").parse_stream(stream) < 5:
        return
    stream.seek(unit.dwarf_format() // 8 + 7, SEEK_CUR)  # to opcode_base
    stream.seek(stream.read(1)[0] - 1, SEEK_CUR)
    for _ in ("folders", "files"):
        forms = [number.parse_stream(stream) for _ in range(2 * stream.read(1)[0])][1::2]
        for _ in range(number.parse_stream(stream)):
            before = stream.tell()
            for form in forms:
                if parser := structs.Dwarf_dw_form[DW_FORM_raw2name[form]]:
                    parser.parse_stream(stream)
            if stream.tell() == before:
                raise ValueError("a list of source files has empty entries")


class SourceLines:
    def __init__(self, program: Program) -> None:
        self._places: dict[int, str | None] = {}
        with units_of(program) as units:
            for unit in units:
                self._read(unit)
        self._addresses = sorted(self._places)

    def _read(self, unit: "CompileUnit") -> None:
        _require_finite_lists(unit)
        table = unit.dwarfinfo.line_program_for_CU(unit)
        if table is None:
            return
        files = [PurePosixPath(name_text(f.name)).name for f in table["file_entry"]]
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
