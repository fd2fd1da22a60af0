"""Finds the sections that csram's linker script did not place, but that lie in its heap or stack.

Flags and added scripts put them there, and so does the linker with one such as `.noinit`.
"""

from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section, SymbolTableSection


@dataclass(frozen=True)
class Strays:
    script: str = ""  # moves the heap clear of them
    warnings: str = ""


def symbols_of(elf: ELFFile) -> dict[str, int]:
    tables = (each for each in elf.iter_sections() if isinstance(each, SymbolTableSection))
    symbols = (symbol for table in tables for symbol in table.iter_symbols())
    return {each.name: each["st_value"] for each in symbols if each["st_shndx"] != "SHN_UNDEF"}


def _end(section: Section) -> int:
    return int(section["sh_addr"] + section["sh_size"])


def _within(elf: ELFFile, start: int, end: int) -> list[Section]:
    taken = (s for s in elf.iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s["sh_size"])
    return sorted((s for s in taken if s["sh_addr"] < end and start < _end(s)), key=_end)


def _heap_around(strays: list[Section], start: int, end: int) -> str:
    """The largest stretch that they leave. By name, since the last link may move them a little."""
    starts = [(start, "__heap_start")]
    starts += [(_end(s), f'ALIGN(ADDR("{s.name}") + SIZEOF("{s.name}"), 16)') for s in strays]
    ends = [*((s["sh_addr"], f'ADDR("{s.name}")') for s in strays), (end, "__heap_end")]
    (_, first), (_, last) = max(zip(starts, ends, strict=True), key=lambda s: s[1][0] - s[0][0])
    return f"__heap_start = {first};\n__heap_end = {last};\n"


def find(program: Path) -> Strays:
    with program.open("rb") as file:
        elf = ELFFile(file)
        symbols = symbols_of(elf)
        heap = symbols["__heap_start"], symbols["__heap_end"]
        in_heap = _within(elf, *heap)
        in_stack = _within(elf, symbols["__stack_limit"], top := symbols["__stack_top"])
    warnings = ""
    if in_stack and "csram_start" in symbols:  # other start-up code chooses its own stack
        nearest = in_stack[-1]
        warnings = (
            f"warning: the section {nearest.name} lies in the stack, which overwrites it once it"
            f" is {max(0, top - _end(nearest)):,} bytes deep; put it above {top:#x}\n"
        )
    return Strays(_heap_around(in_heap, *heap) if in_heap else "", warnings)
