"""The C-SRAM's random stream, cut into steps that are legal in any order."""

from collections.abc import Iterator
from math import prod

from csram.isa.encoding import Word, encode
from csram.isa.parameters import Parameter, Parameters
from csram.model.command import decode, make_command
from csram.model.machine import Model
from csram.verify.streams import Stream
from csram.verify.testbench import Access
from tests.fast.generator.computing import DATA_BYTES

# A core that only waits shows little, so most longer jobs are left out.
_MOST_JOB_BYTES = (*[200] * 30, 3000)
_BYTES_LIKE_A_TURN = 100


class _FaultsOnly(Model):
    """Computes nothing, which would take most of the time."""

    def _run_job(self, *_):
        pass

    _run_operation = _run_job


def _parameters_read(isa, instruction, repetition):
    entry, is_engine = instruction.entry, instruction.kind == "engine"
    yield from range(2 * (repetition >> 2))
    yield from (own.number for own in isa.operation(instruction).extension.file.parameter)
    if is_engine or entry.has_lane_operand:
        yield Parameter.OFFSETS.value
    if is_engine:
        yield from (Parameter.DEST_BYTES.value, Parameter.SOURCE_BYTES.value)


def _job_bytes(command):
    if command.instruction.kind != "engine":
        return 0
    size = _BYTES_LIKE_A_TURN + sum(operand.size for operand in command.operands.values())
    return prod(command.counts) * size


def _among_the_data(random, command, access):
    """A command that uses the RAM gets an address at which the core is busy too, if it fits."""
    reach = command.ram.reach(command.counts)
    if len(reach) > DATA_BYTES:
        return None
    offset = random.randint(0, DATA_BYTES - len(reach)) + command.ram.start - reach.start
    return access._replace(data=f"data + {offset}")


def _legal_accesses(stream):
    while True:
        episode, outcome = stream.episode()
        for access, (_, fault) in zip(episode.accesses, outcome.answers, strict=True):
            if not fault:
                yield access


def legal_steps(config, seed) -> Iterator[list[Access]]:
    """Loads, stores and commands. A command brings the settings that it reads."""
    focus = [engine.name for engine in config.isa.extensions if engine.uses_ram]
    stream, parameters, repetition = Stream(config, seed, focus), Parameters(), 0
    stream.model = _FaultsOnly(config)
    for access in _legal_accesses(stream):
        word = Word(access.address, access.data)
        instruction = decode(config, word) if access.in_window and access.data is not None else None
        if instruction and instruction.name == "param":
            parameters[word.dest] = word.data
        elif instruction and instruction.name == "repeat":
            repetition = word.data
        elif not instruction or instruction.kind == "control":
            yield [access]
        else:
            command = make_command(config, instruction, word, parameters, repetition)
            settings = [
                encode(
                    config.isa, "param", parameters.number_of(index), immediate=parameters[index]
                )
                for index in _parameters_read(config.isa, instruction, repetition)
            ]
            if repetition:
                settings.append(encode(config.isa, "repeat", immediate=repetition))
            repetition = 0
            last = _among_the_data(stream.random, command, access) if command.ram else access
            if last and _job_bytes(command) <= stream.random.choice(_MOST_JOB_BYTES):
                yield [*map(Access.of, settings), last]
