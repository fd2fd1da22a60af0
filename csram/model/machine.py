"""The numpy model of the C-SRAM: one instruction at a time, in program order, with no timing."""

from collections.abc import Sequence

from csram.config import HardwareConfig
from csram.isa.encoding import Fault, Word
from csram.isa.lanes import to_lanes, to_line
from csram.isa.parameters import Reduction
from csram.isa.table import Instruction
from csram.model.behaviour import Behaviour, load_behaviours
from csram.model.command import Command, Decoder, FaultError


class Model(Decoder):
    """`memory` is the array; loads and stores are slices of it."""

    def __init__(self, config: HardwareConfig, memory: bytes | None = None) -> None:
        super().__init__(config)
        self.memory = bytearray(memory or config.size_bytes)
        self.register = bytes(config.line_bytes)
        self._behaviours = {e: load_behaviours(e, config) for e in config.isa.extensions}

    def execute(self, word: Word) -> Fault:
        """Runs one store to the instruction window. A fault changes nothing."""
        try:
            command = self.accept(word)
        except FaultError as error:
            return error.fault
        if command is None:
            return Fault.NONE
        instruction = command.instruction
        operation = self.config.isa.operation(instruction)
        behaviour = self._behaviours[operation.extension][operation.entry.name]
        run = self._run_job if instruction.kind == "engine" else self._run_operation
        for turn in command.turns():
            run(command, behaviour, turn)
        return Fault.NONE

    def _run_job(self, command: Command, behaviour: Behaviour, turn: Sequence[int]) -> None:
        dest, source = command.operands.get("dest"), command.operands.get("source1")
        result = behaviour.data(
            {
                "source": bytes(self.memory[source.at(turn)]) if source else b"",
                "dest_bytes": dest.size if dest else 0,
                "imm": command.immediate,
            },
            dest.size if dest else None,
        )
        if dest:
            memoryview(self.memory)[dest.at(turn)] = result

    def _source(self, command: Command, field: str, turn: Sequence[int]) -> bytes:
        if field not in command.operands:
            return self.register
        # A single lane repeats across the line.
        content = bytes(self.memory[command.operands[field].at(turn)])
        return content * (self.config.line_bytes // len(content))

    def _width(self, instruction: Instruction) -> int:
        return self.config.line_bits if instruction.width == "line" else instruction.width

    def _run_operation(self, command: Command, behaviour: Behaviour, turn: Sequence[int]) -> None:
        instruction, line_bytes = command.instruction, self.config.line_bytes
        entry, dest = instruction.entry, command.operands.get("dest")
        starts = bool(command.reduction) and turn[0] == 0
        if starts and command.reduction == Reduction.FROM_DEST:
            self.register = self._source(command, "dest", turn)

        width = self._width(self.config.isa.operation(instruction))
        offered: dict[str, object] = {"imm": command.immediate, "width": width}
        offered["lanes"] = self.config.line_bits // width
        for name, field in (("a", "source1"), ("b", "source2"), ("register", "register")):
            if name in behaviour.wants:
                offered[name] = to_lanes(self._source(command, field, turn), width)
        result = to_line(behaviour.lanes(offered), width, line_bytes)

        if entry.accumulates and not (starts and command.reduction == Reduction.FROM_ZERO):
            width = self._width(instruction)
            total = to_lanes(result, width) + to_lanes(self.register, width)
            result = to_line(total, width, line_bytes)
        if command.reduction and turn[0] < command.counts[0] - 1:
            self.register = result
            return
        if entry.lane_sum:
            result = to_line(to_lanes(result, 16).sum(), 16, line_bytes)
        if dest is None:
            self.register = result
        else:
            place = dest.at(turn)
            self.memory[place] = result[place.start % line_bytes :][: dest.size]
