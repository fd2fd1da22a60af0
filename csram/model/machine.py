"""The numpy model of the C-SRAM: one instruction at a time, in program order, with no timing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from csram.config import HardwareConfig
from csram.isa.encoding import Fault, Word, status_address
from csram.isa.lanes import to_lanes, to_line
from csram.isa.parameters import Reduction
from csram.isa.table import Instruction
from csram.model.behaviour import Behaviour, ExtensionModel
from csram.model.command import Command, Decoder, FaultError


class Model(Decoder):
    """`memory` is the array; loads and stores are slices of it.

    `ram` is the RAM, where an engine uses it. A shorter one repeats, for the tests' sake.
    """

    def __init__(self, config: HardwareConfig, memory: bytes | None = None) -> None:
        super().__init__(config)
        self.memory = bytearray(memory or config.size_bytes)
        self.register = bytes(config.line_bytes)
        self.ram = bytearray(config.ram_bytes if config.isa.ram_engine else 0)
        self._models = {e: ExtensionModel(e, config) for e in config.isa.extensions}

    def status(self, address: int) -> int | None:
        """What a load from the instruction window gives, unless it is a fault."""
        for extension, model in self._models.items():
            if extension.file.status and address == status_address(extension):
                return model.status()
        return None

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
        behaviour = self._models[operation.extension].behaviours[operation.entry.name]
        run = self._run_job if instruction.kind == "engine" else self._run_operation
        for turn in command.turns():
            run(command, behaviour, turn)
        return Fault.NONE

    def _control(self, instruction: Instruction, word: Word) -> None:
        super()._control(instruction, word)
        for extension, model in self._models.items():
            if instruction.clears_state and extension.file.state:
                model.reset()

    def _settings(self, command: Command) -> dict[str, object]:
        """The immediate, and the parameters of the extension that runs the command."""
        file = self.config.isa.operation(command.instruction).extension.file
        return {"imm": command.immediate} | {
            p.name: self.parameters[p.number] for p in file.parameter
        }

    def _job_operand(
        self, command: Command, field: str, turn: Sequence[int]
    ) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """A memory, and the operand's places in it. The RAM stands in for a missing operand."""
        operand = command.operands.get(field, command.ram)
        memory = self.memory if field in command.operands else self.ram
        place = operand.at(turn) if operand else slice(0, 0)
        return np.frombuffer(memory, np.uint8), np.arange(place.start, place.stop) % (
            len(memory) or 1
        )

    def _run_job(self, command: Command, behaviour: Behaviour, turn: Sequence[int]) -> None:
        source_memory, source = self._job_operand(command, "source1", turn)
        dest_memory, dest = self._job_operand(command, "dest", turn)
        offered = self._settings(command) | {
            "source": source_memory[source].tobytes(),
            "dest": dest_memory[dest].tobytes(),
            "dest_bytes": len(dest),
        }
        if "dest" in command.operands or command.ram:
            dest_memory[dest] = np.frombuffer(behaviour.data(offered, len(dest)), np.uint8)
        else:
            behaviour.perform(offered)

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
        offered = self._settings(command) | {"width": width}
        offered["lanes"] = self.config.line_bits // width
        for name, field in (("a", "source1"), ("b", "source2"), ("register", "register")):
            if name in behaviour.wants:
                offered[name] = to_lanes(self._source(command, field, turn), width)
        if "dest" not in entry.operands:
            return behaviour.perform(offered)
        result = to_line(behaviour.lanes(offered), width, line_bytes)

        if entry.accumulates and not (starts and command.reduction == Reduction.FROM_ZERO):
            width = self._width(instruction)
            total = to_lanes(result, width) + to_lanes(self.register, width)
            result = to_line(total, width, line_bytes)
        if command.reduction and turn[0] < command.counts[0] - 1:
            self.register = result
            return
        if entry.lane_sum:
            width = self._width(instruction)
            result = to_line(to_lanes(result, width).sum(), width, line_bytes)
        if dest is None:
            self.register = result
        else:
            place = dest.at(turn)
            self.memory[place] = result[place.start % line_bytes :][: dest.size]
