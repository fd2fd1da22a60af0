"""An RV32 ELF file: what to load, and where its symbols are."""

from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from csram.errors import InputError
from csram.memory_map import CSRAM_BASE, RAM_BASE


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

    def symbol(self, name: str) -> Symbol:
        if name not in self.symbols:
            raise InputError(
                f"the program has no symbol '{name}' (one that is static, or that nothing uses,"
                " may have been optimised away)"
            )
        return self.symbols[name]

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

    segments = []
    for header in elf.iter_segments("PT_LOAD"):
        data = header.data()
        if len(data) < header["p_filesz"]:
            raise InputError(f"{path} is truncated")
        if header["p_memsz"]:
            segments.append(Segment(header["p_paddr"], data, max(header["p_memsz"], len(data))))

    sections = list(elf.iter_sections())
    is_code = [bool(section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR) for section in sections]
    symbols, functions = {}, []
    # A symbol table lists local symbols first, so a global one takes a shared name.
    for table in (section for section in sections if isinstance(section, SymbolTableSection)):
        for entry in table.iter_symbols():
            if not entry.name or entry.name.startswith(("$", ".L")):
                continue
            symbol = symbols[entry.name] = Symbol(entry.name, entry["st_value"], entry["st_size"])
            index = entry["st_shndx"]
            if isinstance(index, int) and is_code[index]:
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
            return _parse(path, ELFFile(file))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ELFError as error:
        raise InputError(f"{path} is not an ELF file, or is truncated: {error}") from None
