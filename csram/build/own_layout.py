"""Gives the runtime the symbols that a user's own linker script does not define.

Where the stack, the heap and the thread-local block fit is known only from the linked program, so
it is linked until they stay where they are.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section

from csram.build.strays import symbols_of
from csram.config import HardwareConfig
from csram.config.memory_map import CSRAM_BASE, RAM_BASE
from csram.support.errors import InputError

_COPIES = 4  # as many as start.S makes
_MOST_LINKS = 6
_ALIGNMENT = 16
_BEYOND_RAM = 0xF000_0000
_PLACES = ("__stack_top", "__heap_start", "__heap_end", "__tls_base")
_DROPPED_ARRAY = re.compile(r"removing unused section '\.((?:preinit|init|fini)_array)[.']")
Copy = tuple[int, int, int]  # to, from, bytes


def _no_place_for(array: str) -> InputError:
    held = "destructors" if array == "fini_array" else "constructors"
    return InputError(
        f"the linker script has no place for the program's {held}; it needs\n"
        f"  .{array} : {{ __{array}_start = .; KEEP(*(SORT(.{array}.*))) KEEP(*(.{array}*))"
        f" __{array}_end = .; }}"
    )


def require_constructors(script: str, objects: Sequence[Path]) -> None:
    """Nothing would call them, and the linker would not say so."""
    contents = [path.read_bytes() for path in objects]
    for array in ("preinit_array", "init_array", "fini_array"):
        if f"__{array}_start" not in script and any(f".{array}".encode() in c for c in contents):
            raise _no_place_for(array)


def _places_tls(script: str) -> bool:
    return ".tdata" in script or ".tbss" in script


def _provisions(script: str, places: dict[str, int], copies: Sequence[Copy]) -> str:
    values = {name: hex(address) for name, address in places.items()} | {"__global_pointer$": "0"}
    for number, copy in enumerate([*copies, *[(0, 0, 0)] * (_COPIES - len(copies))]):
        parts = zip(("to", "from", "bytes"), copy, strict=True)
        values |= {f"__csram_copy{number}_{part}": hex(value) for part, value in parts}
    if "__init_array_start" in script:  # newer picolibc walks two arrays as one
        first = "__init_array_start"
        if "__preinit_array_start" in script:
            first = f"__preinit_array_end == {first} ? __preinit_array_start : {first}"
        values |= {"__bothinit_array_start": first, "__bothinit_array_end": "__init_array_end"}
    text = "".join(f"PROVIDE({name} = {value});\n" for name, value in values.items())
    # Sections that the script does not name would follow the last of their kind, which is below.
    unplaced = [name for name in ("data", "bss") if f".{name}" not in script]
    sections = [f".{name} : {{ *(.{name} .{name}.* .s{name} .s{name}.*) }}" for name in unplaced]
    if not _places_tls(script):  # left to itself, the linker would lay such variables on each other
        base = values["__tls_base"]
        sections += [f".tdata {base} : {{ *(.tdata .tdata.*) }}"]
        sections += [f".tbss {base} + SIZEOF(.tdata) : {{ *(.tbss .tbss.*) }}"]
    return f"{text}SECTIONS {{ {' '.join(sections)} }}\n"


def _free_stretch(taken: Sequence[tuple[int, int]], config: HardwareConfig) -> tuple[int, int]:
    """The largest in RAM, between those that are taken, each a start and a size."""
    end = RAM_BASE + config.ram_bytes
    stretches, free = [], RAM_BASE
    for start, size in sorted([*taken, (end, 0)]):
        if RAM_BASE <= start <= end:
            stretches.append((free + -free % _ALIGNMENT, start - start % _ALIGNMENT))
            free = max(free, start + size)
    return max(stretches, key=lambda stretch: stretch[1] - stretch[0])


def _require_nothing_lost(elf: ELFFile, symbols: dict[str, int], config: HardwareConfig) -> None:
    for section in elf.iter_sections():
        inside = 0 <= section["sh_addr"] - CSRAM_BASE < config.size_bytes
        if section.name.startswith(".csram") and section["sh_size"] and not inside:
            raise InputError(
                "the linker script leaves CSRAM_DATA or CSRAM_BANK data outside the C-SRAM; add\n"
                f"  .csram {CSRAM_BASE:#x} : {{ *(.csram.*) }}"
            )
    if "_on_exit" in symbols and "__call_exitprocs" not in symbols:
        raise InputError(
            "the linker script drops the function that runs those given to atexit; put"
            " KEEP(*(.fini_array*)) between __fini_array_start and __fini_array_end"
        )


def _extent(tls: Sequence[Section]) -> tuple[int, int, int]:
    """Of the thread-local block: its size, that of its initial values, and its alignment."""
    start = end = filled = tls[0]["sh_addr"]
    for section in tls:
        if section["sh_addr"] < end:
            raise InputError(
                "the linker script lays thread-local variables on each other; give it"
                " *(.tdata .tdata.*) and then *(.tbss .tbss.*)"
            )
        end = section["sh_addr"] + section["sh_size"]
        filled = filled if section["sh_type"] == "SHT_NOBITS" else end
    return end - start, filled - start, max(_ALIGNMENT, *(each["sh_addralign"] for each in tls))


def _plan(
    elf: ELFFile, script: str, config: HardwareConfig, provided: dict[str, int]
) -> tuple[dict[str, int], list[Copy]]:
    """In the free stretch: the heap, then the thread-local block, then the stack."""
    symbols = symbols_of(elf)
    if not symbols and any(name in script for name in _PLACES):
        raise InputError("cannot strip a program whose linker script places the stack or the heap")
    _require_nothing_lost(elf, symbols, config)
    theirs = {n: symbols[n] for n in _PLACES if symbols.get(n, provided[n]) != provided[n]}
    sections = [s for s in elf.iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC]
    tls = [s for s in sections if s["sh_flags"] & SH_FLAGS.SHF_TLS and s["sh_size"]]
    moved = (s for s in elf.iter_segments("PT_LOAD") if s["p_vaddr"] != s["p_paddr"])
    copies = [(s["p_vaddr"], s["p_paddr"], s["p_filesz"]) for s in moved if s["p_filesz"]]
    taken = [(s["sh_addr"], s["sh_size"]) for s in sections if _places_tls(script) or s not in tls]
    bottom, top = _free_stretch([*taken, *(copy[1:] for copy in copies)], config)
    below = theirs["__stack_top"] if bottom < theirs.get("__stack_top", 0) < top else top
    below -= min(config.stack_bytes, (below - bottom) // 2)
    if tls:
        size, filled, alignment = _extent(tls)
        below = (below - size) // alignment * alignment
        # The script has left no room for the zeroed part where the block lies.
        if _places_tls(script) and "__tls_base" not in theirs:
            copies.append((below, tls[0]["sh_addr"], filled))
    if below <= bottom and not theirs.keys() >= {"__stack_top", "__tls_base"}:
        raise InputError("the linker script leaves no room in RAM for the stack and for errno")
    if len(copies) > _COPIES:
        raise InputError(f"the start-up code copies at most {_COPIES - 1} segments that use AT")
    return dict(zip(_PLACES, (top, bottom, below, below), strict=True)), copies


def complete(
    scripts: list[str], text: str, linker: Callable[..., str], product: Path, config: HardwareConfig
) -> list[str]:
    """The flags for the user's scripts, between two of ours. `linker` writes the `product`."""
    entry, provisions = product.with_name("entry.ld"), product.with_name("provisions.ld")
    entry.write_text("ENTRY(_start)\n")
    scripts = [f"-T{entry}", *scripts, f"-T{provisions}"]
    # At first an address beyond RAM, which tells our symbols from theirs.
    plan = dict.fromkeys(_PLACES, _BEYOND_RAM), list[Copy]()
    for _ in range(_MOST_LINKS):
        provisions.write_text(_provisions(text, *plan))
        # No flag here may change the program: even --strip-debug moves its code.
        if dropped := _DROPPED_ARRAY.search(linker(*scripts, "-Wl,--print-gc-sections")):
            raise _no_place_for(dropped[1])
        with product.open("rb") as file:
            plan, before = _plan(ELFFile(file), text, config, plan[0]), plan
        if plan == before:
            return scripts
    raise InputError(f"the linker script must define {', '.join(_PLACES)}")
