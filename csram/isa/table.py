"""The instruction table: the entries of a configuration's extensions, checked together."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path

from csram.isa.extension_file import Entry, ExtensionFile, Kind, OwnParameter, Width
from csram.support.errors import InputError
from csram.support.inputs import Limit, require_file
from csram.support.resources import source_dir
from csram.support.toml_file import read_document

ALWAYS_PRESENT = "control"
# No user's extension can have one of these names, or an instruction with the name of one of theirs.
# Any other built-in extension gives way, since the user's may be older than it.
RESERVED = (
    *("control", "alu", "mul8", "mac16", "queue", "sequencer", "lanes", "interleave"),
    *("keccak", "aes", "bitpack", "sampling", "xoshiro", "trivium"),
)
FIRST_USER_OPCODE = FIRST_USER_PARAMETER = 0xC0
MAX_UNITS = 16
MAX_ENGINES = 8
MODE_BITS = {"dest": 4, "source1": 2, "source2": 1}


@cache
def builtin_folders() -> dict[str, Path]:
    files = sorted((source_dir("hw") / "csram" / "extensions").glob("*/extension.toml"))
    return {file.parent.name: file.parent for file in files}


@dataclass(frozen=True, eq=False)
class Extension:
    folder: Path
    file: ExtensionFile

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def requires(self) -> list[str]:
        """What it lists, and the parts of the wrapper that its entries cannot do without."""
        file = self.file
        has_lane_operand = any(entry.has_lane_operand for entry in file.instruction)
        implied = {
            "alu": file.kind == "alu",
            "queue": file.kind == "engine" or has_lane_operand or bool(file.parameter),
            "state": file.state,
        }
        needed = [name for name, is_needed in implied.items() if is_needed and name != self.name]
        return [*needed, *file.requires, *file.shares]

    @property
    def uses_ram(self) -> bool:
        return any(entry.ram for entry in self.file.instruction)

    @cached_property
    def instructions(self) -> tuple["Instruction", ...]:
        return tuple(
            Instruction(self, entry, width, entry.opcode + offset)
            for entry in self.file.instruction
            for offset, width in enumerate(entry.widths)
        )


@dataclass(frozen=True, eq=False)
class Instruction:
    extension: Extension
    entry: Entry
    width: Width
    opcode: int

    @cached_property
    def name(self) -> str:
        return self.entry.name + ("" if self.width == "line" else str(self.width))

    @cached_property
    def kind(self) -> Kind:
        return self.extension.file.kind

    @property
    def clears_state(self) -> bool:
        return self.kind == "control" and self.extension.name == "state"

    @property
    def lane_bytes(self) -> int:
        """Of a lane operand."""
        assert self.width != "line"
        return self.width // 8

    @cached_property
    def modes(self) -> dict[str, int]:
        """The mode bits of each allowed mode, by its letters."""
        operands = self.entry.operands
        choices = "mr" if self.kind == "alu" else "m"
        every = ["".join(letters) for letters in product(choices, repeat=len(operands))]
        return {
            mode: sum(
                MODE_BITS[o] for o, letter in zip(operands, mode, strict=True) if letter == "r"
            )
            for mode in self.entry.modes or every
        }

    def mnemonic(self, mode: str) -> str:
        return f"{self.name}_{mode}" if mode else self.name


@dataclass(frozen=True)
class InstructionSet:
    extensions: tuple[Extension, ...]  # each after those that it requires

    def __iter__(self) -> Iterator[Instruction]:
        return iter(sorted(self.by_opcode.values(), key=lambda instruction: instruction.opcode))

    def __getitem__(self, name: str) -> Instruction:
        return self.by_name[name]

    @cached_property
    def by_opcode(self) -> dict[int, Instruction]:
        return {i.opcode: i for extension in self.extensions for i in extension.instructions}

    @cached_property
    def by_name(self) -> dict[str, Instruction]:
        return {instruction.name: instruction for instruction in self}

    @cached_property
    def parameters(self) -> dict[int, OwnParameter]:
        """The extensions' own, by number."""
        return {p.number: p for extension in self.extensions for p in extension.file.parameter}

    @cached_property
    def ram_engine(self) -> Extension | None:
        return next((extension for extension in self.extensions if extension.uses_ram), None)

    @property
    def options(self) -> dict[str, list[int]]:
        """The choices of each of its extensions' options, the default first."""
        return {
            f"{extension.name}_{name}": allowed
            for extension in self.extensions
            for name, allowed in extension.file.options.items()
        }

    @property
    def files(self) -> list[Path]:
        """Those that describe its extensions."""
        return [
            extension.folder / name
            for extension in self.extensions
            for name in ("extension.toml", "model.py", *extension.file.rtl)
        ]

    def has(self, extension: str) -> bool:
        return any(present.name == extension for present in self.extensions)

    def of_kind(self, kind: Kind) -> list[Extension]:
        """The extensions of this kind that have RTL of their own."""
        return [e for e in self.extensions if e.file.kind == kind and e.file.rtl]

    def operation(self, instruction: Instruction) -> Instruction:
        """The instruction whose unit and model function do this one's work."""
        return self[instruction.entry.executes or instruction.name]


@cache
def _builtin_file(folder: Path) -> ExtensionFile:
    """Read once, since every rendering needs them all."""
    return read_document(folder / "extension.toml", ExtensionFile)


def _load_extension(name_or_folder: str) -> Extension:
    builtin = builtin_folders()
    if "/" not in name_or_folder and name_or_folder not in builtin:
        raise InputError(f"unknown extension '{name_or_folder}': there are {', '.join(builtin)}")
    folder = builtin.get(name_or_folder, Path(name_or_folder))
    if name_or_folder in builtin:
        extension = Extension(folder, _builtin_file(folder))
    else:
        extension = Extension(folder, read_document(folder / "extension.toml", ExtensionFile))
    for name in extension.file.rtl:
        if not (folder / name).is_file():
            raise InputError(f"extension {extension.name}: {folder / name} does not exist")
    if name_or_folder not in builtin:
        for name in (*extension.file.rtl, "model.py"):
            if (folder / name).exists():
                require_file(folder / name, Limit.EXTENSION)
        _check_user_extension(extension)
    return extension


def find_extension(folder_or_name: str) -> tuple[str, Extension]:
    """What a user names on the command line, and how a configuration lists it."""
    builtin, folder = builtin_folders(), Path(os.path.realpath(folder_or_name))
    if folder in builtin.values():
        source = folder.name
    elif (folder / "extension.toml").exists():
        source = str(folder)
    elif (source := folder_or_name.lower()) not in builtin:
        raise InputError(
            f"{folder_or_name} is neither a folder with an extension.toml (`csram ext new` writes"
            f" one) nor a built-in extension: {', '.join(builtin)}"
        )
    return source, _load_extension(source)


def _check_user_extension(extension: Extension) -> None:
    if extension.name in RESERVED:
        raise InputError(f"{extension.folder}: the name {extension.name} is a built-in extension's")
    if extension.file.shares:
        raise InputError(f"extension {extension.name}: shares is for built-in extensions")
    if extension.file.kind == "control":
        raise InputError(f"extension {extension.name}: kind must be alu or engine")
    if not extension.instructions:
        raise InputError(f"extension {extension.name} has no [[instruction]]")
    for instruction in extension.instructions:
        if instruction.opcode < FIRST_USER_OPCODE:
            raise InputError(
                f"extension {extension.name}: {instruction.name} has opcode"
                f" {instruction.opcode:#04x}; users' opcodes are {FIRST_USER_OPCODE:#x} to 0xff"
            )
    for parameter in extension.file.parameter:
        if parameter.number < FIRST_USER_PARAMETER:
            raise InputError(
                f"extension {extension.name}: the parameter {parameter.name} has number"
                f" {parameter.number:#04x}; users' numbers are {FIRST_USER_PARAMETER:#x} to 0xff"
            )
    # Firmware has the macros of these instructions, whatever the hardware.
    _check_distinct([*map(_load_extension, RESERVED), extension])


def _check_parameters(extensions: Sequence[Extension]) -> None:
    """Extensions that declare the same parameter share its register."""
    seen: dict[str, tuple[str, tuple[str, int, int]]] = {}
    for extension in extensions:
        for parameter in extension.file.parameter:
            ours = (parameter.name, parameter.number, parameter.bits)
            for key in (f"number {parameter.number:#04x}", f"name {parameter.name}"):
                owner, theirs = seen.setdefault(key, (extension.name, ours))
                if theirs != ours:
                    raise InputError(
                        f"{extension.name} and {owner} have different parameters with the {key}:"
                        " to share one, give it the same name, number and bits"
                    )


def _check_distinct(extensions: Sequence[Extension]) -> None:
    _check_parameters(extensions)
    seen: dict[str, Instruction] = {}
    for instruction in (i for extension in extensions for i in extension.instructions):
        # Names lose their underscores in SystemVerilog.
        name = instruction.name.replace("_", "")
        for key in (f"opcode {instruction.opcode:#04x}", f"the name {name}"):
            other = seen.setdefault(key, instruction)
            if other is not instruction:
                raise InputError(
                    f"{instruction.name} ({instruction.extension.name}) and {other.name}"
                    f" ({other.extension.name}) both have {key}"
                )


def _check_together(isa: InstructionSet) -> None:
    _check_distinct(isa.extensions)
    for instruction in isa:
        target = instruction.entry.executes
        runs = isa.by_name.get(target or "")
        if target and (not runs or runs.entry.executes or runs.kind != instruction.kind):
            raise InputError(
                f"{instruction.name} executes {target}, which no {instruction.kind} unit here runs"
            )
    _check_borrowed_operands(isa)
    _check_files(isa)
    if len(on_ram := [e.name for e in isa.extensions if e.uses_ram]) > 1:
        raise InputError(f"{' and '.join(on_ram)} use the RAM, which has a port for one engine")
    if any(e.file.state for e in isa.extensions) and not any(i.clears_state for i in isa):
        raise InputError("state = true needs the built-in extension state: rename yours")
    if len(isa.of_kind("alu")) > MAX_UNITS or len(isa.of_kind("engine")) > MAX_ENGINES:
        raise InputError(f"a C-SRAM holds {MAX_UNITS} ALU units and {MAX_ENGINES} engines at most")


def _check_borrowed_operands(isa: InstructionSet) -> None:
    for instruction in isa:
        operation = isa.operation(instruction)
        if lacking := sorted(set(operation.entry.fields) - set(instruction.entry.fields)):
            raise InputError(
                f"{instruction.name} executes {operation.name}, which needs {lacking[0]}"
            )


def _check_files(isa: InstructionSet) -> None:
    """Each module is in a file of its name, so two files of one name are two such modules."""
    owners: dict[str, str] = {}
    for extension in isa.extensions:
        for name in extension.file.rtl:
            if name in owners:
                raise InputError(f"{owners[name]} and {extension.name} both list {name}")
            owners[name] = extension.name


def load_instruction_set(names_or_folders: Iterable[str]) -> InstructionSet:
    """Loads these extensions, and the ones that they require."""
    named: dict[str, Extension] = {}
    for extension in map(_load_extension, (ALWAYS_PRESENT, *names_or_folders)):
        other = named.setdefault(extension.name, extension)
        if other.folder != extension.folder:
            raise InputError(f"{other.folder} and {extension.folder} are both named {other.name}")
    ordered: dict[str, Extension] = {}

    def add(name: str, wanted_by: tuple[str, ...]) -> None:
        if name in wanted_by:
            raise InputError(f"extensions require each other: {' > '.join((*wanted_by, name))}")
        if name not in ordered:
            if name not in named and name not in builtin_folders():
                raise InputError(
                    f"{wanted_by[-1]} requires {name}, which is not built in: add it with --ext"
                )
            extension = named.get(name) or _load_extension(name)
            for required in extension.requires:
                add(required, (*wanted_by, name))
            ordered[name] = extension

    for name in named:
        add(name, ())
    isa = InstructionSet(tuple(ordered.values()))
    _check_together(isa)
    return isa


@cache
def every_builtin() -> InstructionSet:
    """More than one C-SRAM can hold."""
    extensions = tuple(map(_load_extension, builtin_folders()))
    _check_distinct(extensions)
    return InstructionSet(extensions)


def with_absent_builtins(isa: InstructionSet) -> InstructionSet:
    """All that firmware can name. An instruction that the hardware lacks faults when it runs."""
    users = [each for each in isa.extensions if each.folder not in builtin_folders().values()]
    known = []
    for extension in every_builtin().extensions:
        with suppress(InputError):
            _check_distinct([*users, extension])
            known += [extension] * all(user.name != extension.name for user in users)
    return InstructionSet((*known, *users))
