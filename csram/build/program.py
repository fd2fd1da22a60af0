"""An RV32 ELF file: what to load, and where its symbols are."""

from dataclasses import dataclass, field
from pathlib import Path

from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.support.cache import keep_note, read_note
from csram.support.errors import InputError
from csram.support.inputs import Limit, read_input

_MAGIC = b"\x7fELF"
_PARSER = Path(__file__).with_name("elf.py")


@dataclass(frozen=True)
class Segment:
    address: int
    data: bytes
    size: int  # beyond the data, it is filled with zeros
    run_address: int  # if it is another, the program's start-up code copies the data there


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int

    @property
    def end(self) -> int:
        return self.address + self.size


@dataclass(frozen=True)
class Program:
    path: Path
    entry: int
    segments: tuple[Segment, ...]
    symbols: dict[str, Symbol]
    functions: tuple[Symbol, ...]  # by address; an assembly label has size 0
    variables: tuple[Symbol, ...]  # with functions, and every one of those that share a name
    code_bytes: int
    csram_bytes: int
    read_only: frozenset[int]  # the addresses of the symbols in sections that are not writable
    kinds: dict[str, str]  # of each symbol: global, weak, local or tls
    # Of a program that we compiled:
    warnings: str = ""
    tools: dict[str, str] = field(default_factory=dict)
    inputs: tuple[Path, ...] = ()  # the sources, headers, data and libraries that went into it

    @property
    def title(self) -> str:
        """For messages. A program that we compiled lies in the cache, which tells nobody much."""
        return "the linked program" if self.inputs else str(self.path)

    def symbol(self, name: str) -> Symbol:
        if name not in self.symbols:
            raise InputError(
                f"the program has no symbol '{name}' (one that is static, or that nothing uses,"
                " may have been optimised away)"
            )
        return self.symbols[name]

    def variable(self, name: str) -> Symbol:
        """One that the host can load and dump."""
        symbol = self.symbol(name)
        if not symbol.size:
            raise InputError(f"the symbol {name} has no size; in assembly, give it a .size")
        if self.kinds[name] == "tls":
            raise InputError(f"{name} is thread-local, so it has no address of its own")
        return symbol

    def function_at(self, pc: int) -> str | None:
        if not any(0 <= pc - segment.address < segment.size for segment in self.segments):
            return None
        before = [function for function in self.functions if function.address <= pc]
        around = [function for function in before if pc < function.address + function.size]
        return (around or before)[-1].name if before else None


def read_program(path: Path) -> Program:
    content = read_input(path, Limit.ELF)
    if not content.startswith(_MAGIC):
        raise InputError(f"{path} is not an ELF file, nor named like a source")
    if (parsed := read_note("elf", [content, _PARSER])) is None:
        from csram.build.elf import parse  # slow to import and to run

        keep_note("elf", [content, _PARSER], parsed := parse(path, content))
    segments = [Segment(at, bytes.fromhex(data), *rest) for at, data, *rest in parsed["segments"]]
    functions = [Symbol(*fields) for fields in parsed["functions"]]
    return Program(
        path,
        parsed["entry"],
        tuple(segments),
        {fields[0]: Symbol(*fields) for fields in parsed["symbols"]},
        tuple(sorted(functions, key=lambda function: function.address)),
        tuple(Symbol(*fields) for fields in parsed["variables"]),
        code_bytes=parsed["code_bytes"],
        csram_bytes=sum(s.size for s in segments if CSRAM_BASE <= s.address < RAM_BASE),
        read_only=frozenset(parsed["read_only"]),
        kinds=parsed["kinds"],
    )
