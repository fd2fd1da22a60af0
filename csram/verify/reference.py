"""What the numpy model answers to bus transactions."""

from collections.abc import Sequence

from csram.config import HardwareConfig
from csram.isa.encoding import Fault, Word
from csram.model.machine import Model
from csram.verify.testbench import WHOLE_WORD, Access, Episode, Outcome


def perform(model: Model, access: Access) -> tuple[int, Fault]:
    """The read data and the fault. Only a load from memory, or of a status, has data."""
    address, data, enables, _ = access
    if access.in_window:
        if data is None and enables == WHOLE_WORD and (status := model.status(address)) is not None:
            return status, Fault.NONE
        if data is None or enables != WHOLE_WORD or address % 4:
            return 0, Fault.ACCESS
        return 0, model.execute(Word(address, data))
    start = address % len(model.memory) & ~3
    if data is None:
        return int.from_bytes(model.memory[start : start + 4], "little"), Fault.NONE
    for index, byte in enumerate(data.to_bytes(4, "little")):
        if enables >> index & 1:
            model.memory[start + index] = byte
    return 0, Fault.NONE


def replay(config: HardwareConfig, episodes: Sequence[Episode]) -> tuple[Model, Outcome]:
    """The model after these episodes, from reset, and the last one's outcome."""
    model, answers = Model(config), []
    for episode in episodes:
        model.memory[:], model.ram[:] = episode.memory, episode.ram
        answers = [perform(model, access) for access in episode.accesses]
    return model, Outcome(answers, model.register, bytes(model.memory), bytes(model.ram))
