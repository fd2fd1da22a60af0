"""Parses an RV32 ELF file into plain values, which JSON can hold."""

from bisect import bisect_right
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from elftools.common.utils import parse_cstring_from_stream
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section, SymbolTableSection

from csram.support.errors import InputError
from csram.support.inputs import Limit, one_line
from csram.support.names import name_text

Symbol = tuple[str, int, int]  # a name, an address and a size


def _variables(section: Section, symbols: list[Symbol]) -> Iterator[Symbol]:
    """An assembly label with no `.size` reaches to the next symbol, or to its section's end."""
    yield from (symbol for symbol in symbols if symbol[2])
    if section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR:
        return
    sized = {address for _, address, size in symbols if size}
    # The linker script's marks start with two underscores.
    # Of labels that share an address, the last opens an array and the others close one.
    labels = {address: name for name, address, _ in symbols if not name.startswith("__")}
    first, end = section["sh_addr"], section["sh_addr"] + section["sh_size"]
    starts = sorted({end, *sized, *labels})
    for address, name in labels.items():
        if address not in sized and first <= address < end:
            yield name, address, starts[bisect_right(starts, address)] - address


def _name(table: SymbolTableSection, offset: int) -> str:
    """The library would give one name to two that differ in a byte which is not UTF-8."""
    start = table.stringtable["sh_offset"] + offset
    return name_text(parse_cstring_from_stream(table.stream, start) or b"")


def _parse(path: Path, elf: ELFFile) -> dict[str, Any]:
    if elf["e_machine"] != "EM_RISCV":
        raise InputError(f"{path} is for {elf.get_machine_arch()}, not RISC-V")
    if elf.elfclass != 32:
        raise InputError(f"{path} is a 64-bit program; the core is RV32IMC")
    if elf["e_type"] != "ET_EXEC":
        raise InputError(f"{path} is not a linked executable")

    if not elf.little_endian:
        raise InputError(f"{path} is big-endian; the core is little-endian")

    sections = list(elf.iter_sections())
    segments = []
    loaded = list(elf.iter_segments("PT_LOAD"))
    if sum(header["p_filesz"] for header in loaded) > Limit.ELF.most_bytes:
        raise ValueError("its segments claim more bytes than a file may have")
    for header in loaded:
        data = header.data()
        if len(data) < header["p_filesz"]:
            raise InputError(f"{path} is truncated")
        # With -Ttext, the linker maps the file's own headers just below the first section.
        inside = [s["sh_addr"] for s in sections[1:] if header.section_in_segment(s)]
        headers = header["p_offset"] == 0 and data and sections
        skip = (
            min(inside, default=header["p_vaddr"] + len(data)) - header["p_vaddr"] if headers else 0
        )
        if size := max(header["p_memsz"], len(data)) - skip:
            load_address, run_address = header["p_paddr"] + skip, header["p_vaddr"] + skip
            segments.append((load_address, data[skip:].hex(), size, run_address))

    is_code = [bool(section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR) for section in sections]
    symbols, functions, by_section = {}, [], dict[int, list[Symbol]]()
    kinds = {}
    # A symbol table lists local symbols first, so a global one takes a shared name.
    for table in (section for section in sections if isinstance(section, SymbolTableSection)):
        for entry in table.iter_symbols():
            index = entry["st_shndx"]
            if not entry.name or entry.name.startswith(("$", ".L")) or index == "SHN_UNDEF":
                continue
            name = _name(table, entry["st_name"])
            symbol = symbols[name] = (name, entry["st_value"], entry["st_size"])
            info = entry["st_info"]
            kinds[name] = "tls" if info["type"] == "STT_TLS" else str(info["bind"])[4:].lower()
            if not isinstance(index, int) or index >= len(sections):
                continue
            if is_code[index]:
                functions.append(symbol)
            if kinds[name] != "tls":
                by_section.setdefault(index, []).append(symbol)

    return {
        "entry": elf["e_entry"],
        "segments": segments,
        "symbols": list(symbols.values()),
        "kinds": kinds,
        "functions": functions,
        "variables": [v for i, each in by_section.items() for v in _variables(sections[i], each)],
        "read_only": [
            symbol[1]
            for index, each in by_section.items()
            if not sections[index]["sh_flags"] & SH_FLAGS.SHF_WRITE
            for symbol in each
        ],
        "code_bytes": sum(s["sh_size"] for s, code in zip(sections, is_code, strict=True) if code),
    }


def parse(path: Path, content: bytes) -> dict[str, Any]:
    try:
        return _parse(path, ELFFile(BytesIO(content)))
    except InputError:
        raise
    except Exception as error:  # the parser's errors share no base class
        raise InputError(f"{path} is truncated or damaged: {one_line(error)}") from None
