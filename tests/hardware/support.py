"""The configurations that the hardware tests build, and a small assembler for directed tests."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from csram.config import load_config
from csram.config.memory_map import CSRAM_BASE
from csram.isa.encoding import encode
from csram.verify.check import small
from csram.verify.testbench import Access, Episode, Testbench
from tests.tiers import long

SLOW = str(Path(__file__).parent / "slow")
STREAMING, SIEVE = (
    str(Path(__file__).parents[1] / "data" / "extensions" / name) for name in ("streaming", "sieve")
)
MODULAR = ("modadd", "modmul", "lowpack", "sift")
FIVE_AES_STAGES = (("aes_stages", 5),)


def variation(name, more=(), **changes):
    config = load_config(name)
    return small(replace(config, extensions=(*config.extensions, *more), **changes))


# The testbenches that tiers.py lets all tests share. Between them they have each built-in unit.
CONFIGS = {
    "base-64-bits-1-bank": variation("base", line_bits=64, banks=1),
    "mac16-unshared": variation("mac16", [SLOW], share_multipliers=False, isolate_operands=False),
    "full": variation("full"),
    "tile": variation("tile"),
    "vector": variation("vector"),
    "lattice-5-aes-stages": variation(
        "lattice", options=load_config("lattice").options + FIVE_AES_STAGES
    ),
    "streaming": variation("base", ["sequencer", "dma", SLOW, STREAMING, SIEVE], line_bits=64),
}
WIDE = variation("wide", [SLOW, *MODULAR], banks=8)


# One whole SoC with all that an extension can declare, so that each simulator is built once.
STREAMING_SOC = load_config("base", ext=["sequencer", "dma", STREAMING, SIEVE])
each_streaming_simulator = pytest.mark.parametrize("sim", ["verilator", "fast", long("spike")])


@cache
def bench(name):
    return Testbench.build(CONFIGS[name])


def patch(tree, path, old, new):
    """Replaces text that must occur exactly once in a file of a source tree."""
    text = tree[path].decode()
    assert text.count(old) == 1, f"{path} has {text.count(old)} of: {old}"
    tree[path] = text.replace(old, new).encode()


def assemble(config, program):
    """`add16_mmm 1 2 3; pause 2; load 1; store 1`, with lines and immediates in field order."""
    accesses, pause = [], 0
    for name, *texts in filter(None, map(str.split, program.split(";"))):
        numbers = [int(text, 0) for text in texts]
        if name == "pause":
            (pause,) = numbers
            continue
        if name in ("load", "store"):
            address = CSRAM_BASE + numbers[0] * config.line_bytes
            accesses.append(Access(address, None if name == "load" else 0, pause=pause))
        else:
            accesses.append(Access.of(_word(config.isa, name, numbers), pause))
        pause = 0
    return accesses


def _word(isa, mnemonic, numbers):
    name, _, mode = (mnemonic, "", "") if mnemonic in isa.by_name else mnemonic.rpartition("_")
    entry = isa[name].entry
    registers = [field for field, letter in zip(entry.operands, mode, strict=True) if letter == "r"]
    fields = [field for field in entry.fields if field not in registers]
    return encode(isa, mnemonic, **dict(zip(fields, numbers, strict=True)))


def episode(config, program, lines=None):
    """A program, on an array that is zero but for `lines`, which has bytes by first line."""
    memory = bytearray(config.size_bytes)
    for line, content in (lines or {}).items():
        start = line * config.line_bytes
        memory[start : start + len(content)] = content
    return Episode(bytes(memory), assemble(config, program))
