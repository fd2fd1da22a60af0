"""The format of extension.toml, and what makes one entry well formed."""

import keyword
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from csram.isa.parameters import Parameter
from csram.support.toml_file import Document, Table

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Width = Literal[8, 16, 32, "line"]
Kind = Literal["alu", "engine", "control"]
FieldName = Literal["dest", "source1", "source2", "immediate"]

FORMAT_FIELDS: dict[str, tuple[FieldName, ...]] = {
    "R": ("dest", "source1", "source2"),
    "I": ("dest", "source1", "immediate"),
    "U": ("dest", "immediate"),
    "S": ("source1", "immediate"),
}
_LANE_KEYS = {"lane_source", "lane_dest", "lane_sum"}
_ALU_KEYS = {"latency", "pipelined", "reads_register", "accumulates", *_LANE_KEYS}
_ENGINE_KEYS = {"source_bytes", "ram", "variable_time"}
_KEYS_REFUSED = {"alu": _ENGINE_KEYS, "engine": {*_ALU_KEYS, "dest_is_index"}, "control": set()}
# A parameter's name is also that of a port, of a model's argument and of a macro.
_TAKEN_NAMES = {
    *("clk", "clear", "valid", "opcode", "a", "b", "register", "immediate", "job", "granted"),
    *("rvalid", "rdata", "ram_granted", "ram_rvalid", "ram_rdata"),
    *("self", "imm", "width", "lanes", "options", "source", "dest", *keyword.kwlist),
    *(parameter.name.lower() for parameter in Parameter),
}


class Entry(Table):
    """One instruction, or one for each of several widths on consecutive opcodes."""

    name: Name
    opcode: Annotated[int, Field(ge=0, le=0xFF)]
    format: Literal["R", "I", "U", "S"]
    summary: str
    widths: Annotated[list[Width], Field(min_length=1)] = ["line"]
    unused: list[FieldName] = []
    modes: Annotated[list[str], Field(min_length=1)] | None = None
    immediate_range: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None
    latency: Annotated[int, Field(ge=1, le=8)] = 1
    pipelined: bool = False
    reads_register: bool = False
    executes: Name | None = None
    accumulates: bool = False
    lane_source: bool = False
    lane_dest: bool = False
    lane_sum: bool = False
    dest_is_index: bool = False
    source_bytes: Annotated[int, Field(ge=1, le=255)] | None = None
    ram: bool = False
    variable_time: bool = False

    @property
    def has_lane_operand(self) -> bool:
        return self.lane_source or self.lane_dest

    @property
    def immediate_bits(self) -> int:
        return 16 if self.format == "I" else 32

    @cached_property
    def fields(self) -> tuple[FieldName, ...]:
        return tuple(field for field in FORMAT_FIELDS[self.format] if field not in self.unused)

    @cached_property
    def operands(self) -> tuple[FieldName, ...]:
        """The fields that name a line or the register, in the order of the mode's letters."""
        not_lines = ("immediate", "dest") if self.dest_is_index else ("immediate",)
        return tuple(field for field in self.fields if field not in not_lines)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        count = len(self.operands)
        largest_immediate = (1 << self.immediate_bits) - 1
        least, most = self.immediate_range or (0, 0)
        problems = {
            f"format {self.format} has no such field to leave unused": (
                not set(self.unused) <= set(FORMAT_FIELDS[self.format])
            ),
            f"each mode needs {count} letters, m or r": any(
                len(mode) != count or not set(mode) <= {"m", "r"} for mode in self.modes or ()
            ),
            "its widths run past opcode 0xFF": self.opcode + len(self.widths) > 0x100,
            "accumulating needs a lane width": self.accumulates and "line" in self.widths,
            "lane operands and sums are 8, 16 or 32 bits wide": (
                (self.has_lane_operand or self.lane_sum) and "line" in self.widths
            ),
            "pipelined belongs to the instruction that it executes": (
                self.pipelined and self.executes is not None
            ),
            "lane_source needs modes with source 2 in memory": self.lane_source
            and ("source2" not in self.fields or any(m.endswith("r") for m in self.modes or "r")),
            f"an instruction in format {self.format} needs source 1; use format U": (
                self.format in "IS" and "source1" in self.unused
            ),
            "ram needs format U or S, with no field unused: the immediate is the RAM's address": (
                self.ram and (self.format not in "US" or bool(self.unused))
            ),
            "lane_dest needs modes with a destination in memory": (
                self.lane_dest and any(mode.startswith("r") for mode in self.modes or "r")
            ),
            "lane_sum needs lane_dest": self.lane_sum and not self.lane_dest,
            "immediate_range needs an immediate that can hold it": (
                self.immediate_range is not None
                and not ("immediate" in self.fields and 0 <= least <= most <= largest_immediate)
            ),
        }
        for problem, found in problems.items():
            if found:
                raise ValueError(problem)
        return self


class OwnParameter(Table):
    """A parameter register that an extension brings."""

    name: Name
    number: Annotated[int, Field(ge=0, le=0xFF)]
    bits: Annotated[int, Field(ge=1, le=32)] = 32
    summary: str

    @model_validator(mode="after")
    def _has_a_free_name(self) -> Self:
        if self.name in _TAKEN_NAMES:
            raise ValueError(f"a parameter cannot be named {self.name}, which has another meaning")
        return self


class ExtensionFile(Document):
    name: Name
    summary: str
    kind: Kind = "alu"
    requires: list[Name] = []
    shares: list[Name] = []
    isolate: bool = False
    state: bool = False
    status: bool = False
    rtl: list[Annotated[str, Field(pattern=r"^[A-Za-z0-9_]+\.s?v$")]] = []
    options: dict[Name, Annotated[list[int], Field(min_length=1)]] = {}
    parameter: list[OwnParameter] = []
    instruction: list[Entry]

    @model_validator(mode="after")
    def _lists_its_top_module(self) -> Self:
        top = f"csram_{'engine' if self.kind == 'engine' else 'unit'}_{self.name}"
        if self.rtl and f"{top}.sv" not in self.rtl:
            raise ValueError(f"rtl must list {top}.sv, which holds the module {top}")
        return self

    @model_validator(mode="after")
    def _has_a_module_for_its_registers(self) -> Self:
        if self.status and self.kind != "engine":
            raise ValueError("only an engine has a status")
        for key in ("state", "status", "parameter"):
            if getattr(self, key) and not self.rtl:
                raise ValueError(f"{key} needs a module, but no rtl file is listed")
        names = [each.name for each in self.parameter]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the parameter {twice[0]} is declared twice")
        return self

    @model_validator(mode="after")
    def _entries_suit_the_kind(self) -> Self:
        for entry in self.instruction:
            if self.kind == "alu" and entry.format == "S":
                raise ValueError(f"{entry.name}: format S is for an engine")
            changes_state = self.state and not entry.executes and not entry.accumulates
            if self.kind == "alu" and "dest" not in entry.operands and not changes_state:
                raise ValueError(
                    f"{entry.name}: an ALU instruction needs a destination,"
                    " unless it only changes the state of a unit with state = true"
                )
            if self.kind == "alu" and self.state and entry.latency > 1 and not entry.pipelined:
                raise ValueError(
                    f"{entry.name}: in a unit with state, an instruction has a latency of 1"
                    " or is pipelined"
                )
            if self.kind == "engine" and "source2" in entry.operands:
                raise ValueError(f"{entry.name}: an engine's instruction has one source at most")
            if self.kind == "engine" and "r" in "".join(entry.modes or ()):
                raise ValueError(f"{entry.name}: an engine's operands are in memory")
            if keys := sorted(entry.model_fields_set & _KEYS_REFUSED[self.kind]):
                raise ValueError(f"{entry.name}: {keys[0]} has no meaning in an {self.kind} entry")
            if self.kind != "control" and not self.rtl and not entry.executes:
                raise ValueError(f"{entry.name}: no rtl file is listed to run it")
        return self
