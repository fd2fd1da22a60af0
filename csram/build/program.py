"""An RV32 ELF file: what to load, and where its symbols are."""

from dataclasses import dataclass, field
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.support.errors import InputError

_MAGIC = b"\x7fELF"


@dataclass(frozen=True)
class Segment:
    address: int
    data: bytes
    size: int  # beyond the data, it is filled with zeros


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int


@dataclass(frozen=True)
class Program:
    path: Path
    entry: int
    segments: tuple[Segment, ...]
    symbols: dict[str, Symbol]
    functions: tuple[Symbol, ...]  # by address; an assembly label has size 0
    code_bytes: int
    csram_bytes: int
    # Of a program that we compiled:
    warnings: str = ""
    tools: dict[str, str] = field(default_factory=dict)
    inputs: tuple[Path, ...] = ()  # the sources, headers, data and libraries that went into it

    def symbol(self, name: str) -> Symbol:
        if name not in self.symbols:
            raise InputError(
                f"the program has no symbol '{name}' (one that is static, or that nothing uses,"
                " may have been optimised away)"
            )
        return self.symbols[name]

    def save(self, path: Path) -> None:
        try:
            path.write_bytes(self.path.read_bytes())
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None

    def function_at(self, pc: int) -> str | None:
        if not any(0 <= pc - segment.address < segment.size for segment in self.segments):
            return None
        before = [function for function in self.functions if function.address <= pc]
        around = [function for function in before if pc < function.address + function.size]
        return (around or before)[-1].name if before else None


def _parse(path: Path, elf: ELFFile) -> Program:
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
    for header in elf.iter_segments("PT_LOAD"):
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
            segments.append(Segment(header["p_paddr"] + skip, data[skip:], size))

    is_code = [bool(section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR) for section in sections]
    symbols, functions = {}, []
    # A symbol table lists local symbols first, so a global one takes a shared name.
    for table in (section for section in sections if isinstance(section, SymbolTableSection)):
        for entry in table.iter_symbols():
            index = entry["st_shndx"]
            if not entry.name or entry.name.startswith(("$", ".L")) or index == "SHN_UNDEF":
                continue
            symbol = symbols[entry.name] = Symbol(entry.name, entry["st_value"], entry["st_size"])
            if isinstance(index, int) and index < len(is_code) and is_code[index]:
                functions.append(symbol)

    return Program(
        path,
        elf["e_entry"],
        tuple(segments),
        symbols,
        tuple(sorted(functions, key=lambda function: function.address)),
        code_bytes=sum(s["sh_size"] for s, code in zip(sections, is_code, strict=True) if code),
        csram_bytes=sum(s.size for s in segments if CSRAM_BASE <= s.address < RAM_BASE),
    )


def read_program(path: Path) -> Program:
    try:
        with path.open("rb") as file:
            if file.read(len(_MAGIC)) != _MAGIC:
                raise InputError(
                    f"{path} is not an ELF file, nor named like a C or assembly source"
                )
            return _parse(path, ELFFile(file))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ELFError as error:
        raise InputError(f"{path} is truncated or damaged: {error}") from None
