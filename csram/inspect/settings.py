"""Spells out what a `param` or `repeat` instruction sets."""

from csram.isa.encoding import Word
from csram.isa.parameters import Parameter, Reduction, is_signed, strides_in
from csram.isa.table import InstructionSet


def _parameter(parameter: Parameter, value: int) -> str:
    if parameter == Parameter.OFFSETS:
        return f"dest_offset={value & 0xFF} source_offset={value >> 8}"
    if parameter in (Parameter.DEST_BYTES, Parameter.SOURCE_BYTES):
        return f"bytes={value}"
    low, high = strides_in(value, is_signed(parameter))
    if "COUNT" in parameter.name:
        return f"count={value & 0xFFFF} dest_stride={high}"
    return f"source1_stride={low} source2_stride={high}"


def settings(isa: InstructionSet, word: Word) -> tuple[str, str] | None:
    """The instruction and its settings, or None if it sets nothing."""
    instruction = isa.by_opcode.get(word.opcode)
    name = instruction.name if instruction else None
    if name == "param" and word.dest < len(Parameter):
        parameter = Parameter(word.dest)
        return f"param {parameter.name}", _parameter(parameter, word.data)
    if name == "param" and word.dest in isa.parameters:
        own = isa.parameters[word.dest].name
        return f"param {own.upper()}", f"{own}={word.data}"
    if name == "repeat":
        reduction = Reduction(word.data & 3)
        return name, f"loops={word.data >> 2}" + (f" reduce={reduction.name}" if reduction else "")
    return None
