"""Spells out what a `param` or `repeat` instruction sets."""

from csram.isa.encoding import Word
from csram.isa.parameters import Loop, Parameter, Reduction
from csram.isa.table import InstructionSet


def _parameter(parameter: Parameter, value: int) -> str:
    if parameter == Parameter.OFFSETS:
        return f"dest_offset={value & 0xFF} source_offset={value >> 8}"
    if parameter in (Parameter.DEST_BYTES, Parameter.SOURCE_BYTES):
        return f"bytes={value}"
    loop = Loop.unpack(value, value)
    if parameter.name.endswith("COUNT"):
        return f"count={loop.count} dest_stride={loop.dest}"
    return f"source1_stride={loop.source1} source2_stride={loop.source2}"


def settings(isa: InstructionSet, word: Word) -> tuple[str, str] | None:
    """The instruction and its settings, or None if it sets nothing."""
    instruction = isa.by_opcode.get(word.opcode)
    name = instruction.name if instruction else None
    if name == "param" and word.dest < len(Parameter):
        parameter = Parameter(word.dest)
        return f"param {parameter.name}", _parameter(parameter, word.data)
    if name == "repeat":
        reduction = Reduction(word.data & 3)
        return name, f"loops={word.data >> 2}" + (f" reduce={reduction.name}" if reduction else "")
    return None
