"""gdb's `monitor` commands, for what has no address."""

from csram.config import HardwareConfig
from csram.inspect.debugger.target import CsramState, RefusedError, Talk, Target
from csram.inspect.settings import settings
from csram.isa.encoding import encode
from csram.isa.parameters import REGISTERS, Parameter, Parameters

_HELP = """\
monitor cycles              the cycles and instructions so far
monitor register [8|16|32]  the C-SRAM's internal register, in lanes of so many bits; by default 16
monitor parameters          the C-SRAM's parameters, and a repeat that awaits its command
monitor help                this list"""
_ROW_BYTES = 16


def _lanes(line: bytes, bits: int) -> str:
    size, rows = bits // 8, []
    for start in range(0, len(line), _ROW_BYTES):
        row = line[start : start + _ROW_BYTES]
        lanes = (row[i : i + size][::-1].hex() for i in range(0, len(row), size))
        rows.append(f"u{bits}[{start // size}]".ljust(9) + " ".join(lanes))
    return "\n".join(rows)


def _parameters(config: HardwareConfig, state: CsramState) -> str:
    def spelled(name: str, dest: int, value: int) -> str:
        found = settings(config.isa, encode(config.isa, name, dest, immediate=value))
        assert found
        return found[1]

    held = Parameters.from_words(state.parameters)
    rows = {
        Parameter(register).name: spelled("param", held.number_of(register), held[register])
        for register in range(0 if config.has("sequencer") else Parameter.OFFSETS, REGISTERS)
    }
    own_values = state.parameters[REGISTERS + 1 :]
    for own, value in zip(config.isa.parameters.values(), own_values, strict=False):
        rows[own.name.upper()] = spelled("param", own.number, value)
    if config.has("sequencer"):
        rows["repeat"] = spelled("repeat", 0, state.repetition) if state.repetition else "none"
    return "\n".join(f"{name:14} {text}" for name, text in rows.items())


def _require(config: HardwareConfig, extension: str, what: str) -> None:
    if not config.has(extension):
        raise RefusedError(
            f"the hardware {config.name} has no {what}: it lacks the extension {extension}"
        )


def _obey(config: HardwareConfig, target: Target, line: str) -> Talk[str]:
    match line.split():
        case ["cycles"]:
            stop = yield from target.look()
            return f"{stop.cycles:,} cycles, {stop.instructions:,} instructions"
        case ["register", *width] if width in ([], ["8"], ["16"], ["32"]):
            _require(config, "alu", "internal register")
            return _lanes((yield from target.csram()).register, int(width[0]) if width else 16)
        case ["parameters"]:
            _require(config, "queue", "parameters")
            return _parameters(config, (yield from target.csram()))
        case [] | ["help"]:
            return _HELP
    raise RefusedError(f"there is no `monitor {line.strip()}`. These are the commands:\n{_HELP}")


def monitor(config: HardwareConfig, target: Target, line: str) -> Talk[str]:
    """Returns the text to show."""
    try:
        return (yield from _obey(config, target, line))
    except RefusedError as refusal:
        return str(refusal)
