"""The format of extension.toml, and what makes one entry well formed."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from csram.support.toml_file import Document, Table

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Width = Literal[8, 16, 32, "line"]
Kind = Literal["alu", "engine", "control"]
FieldName = Literal["dest", "source1", "source2", "immediate"]

FORMAT_FIELDS: dict[str, tuple[FieldName, ...]] = {
    "R": ("dest", "source1", "source2"),
    "I": ("dest", "source1", "immediate"),
    "U": ("dest", "immediate"),
}
_ALU_KEYS = {"latency", "reads_register", "accumulates", "lane_source", "lane_dest", "lane_sum"}
_KEYS_REFUSED = {"alu": {"source_bytes"}, "engine": {*_ALU_KEYS, "dest_is_index"}, "control": set()}


class Entry(Table):
    """One instruction, or one for each of several widths on consecutive opcodes."""

    name: Name
    opcode: Annotated[int, Field(ge=0, le=0xFF)]
    format: Literal["R", "I", "U"]
    summary: str
    widths: Annotated[list[Width], Field(min_length=1)] = ["line"]
    unused: list[FieldName] = []
    modes: Annotated[list[str], Field(min_length=1)] | None = None
    immediate_range: Annotated[list[int], Field(min_length=2, max_length=2)] | None = None
    latency: Annotated[int, Field(ge=1, le=8)] = 1
    reads_register: bool = False
    executes: Name | None = None
    accumulates: bool = False
    lane_source: bool = False
    lane_dest: bool = False
    lane_sum: bool = False
    dest_is_index: bool = False
    source_bytes: Annotated[int, Field(ge=1, le=255)] | None = None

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
        largest_immediate = 0xFFFF if self.format == "I" else 0xFFFF_FFFF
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
            "lane operands and sums are 16 bits wide": (
                (self.lane_source or self.lane_dest or self.lane_sum) and self.widths != [16]
            ),
            "lane_source needs modes with source 2 in memory": self.lane_source
            and ("source2" not in self.fields or any(m.endswith("r") for m in self.modes or "r")),
            "an instruction in format I needs source 1; use format U": (
                self.format == "I" and "source1" in self.unused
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


class ExtensionFile(Document):
    name: Name
    summary: str
    kind: Kind = "alu"
    requires: list[Name] = []
    shares: list[Name] = []
    isolate: bool = False
    rtl: list[Annotated[str, Field(pattern=r"^[A-Za-z0-9_]+\.s?v$")]] = []
    options: dict[Name, Annotated[list[int], Field(min_length=1)]] = {}
    instruction: list[Entry]

    @model_validator(mode="after")
    def _lists_its_top_module(self) -> Self:
        top = f"csram_{'engine' if self.kind == 'engine' else 'unit'}_{self.name}"
        if self.rtl and f"{top}.sv" not in self.rtl:
            raise ValueError(f"rtl must list {top}.sv, which holds the module {top}")
        return self

    @model_validator(mode="after")
    def _entries_suit_the_kind(self) -> Self:
        for entry in self.instruction:
            if self.kind == "alu" and "dest" not in entry.operands:
                raise ValueError(f"{entry.name}: an ALU instruction needs a destination")
            if self.kind == "engine" and "source2" in entry.operands:
                raise ValueError(f"{entry.name}: an engine's instruction has one source at most")
            if self.kind == "engine" and "r" in "".join(entry.modes or ()):
                raise ValueError(f"{entry.name}: an engine's operands are in memory")
            if keys := sorted(entry.model_fields_set & _KEYS_REFUSED[self.kind]):
                raise ValueError(f"{entry.name}: {keys[0]} has no meaning in an {self.kind} entry")
            if self.kind != "control" and not self.rtl and not entry.executes:
                raise ValueError(f"{entry.name}: no rtl file is listed to run it")
        return self
