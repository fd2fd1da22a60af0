"""Seeded random programs, dense in hazards, that run for as many turns as they are told.

A program is a loop over sections. Each has a character of its own: long quiet stretches let the
fast simulator's blocks run, and the others keep it in its pipeline or make it change gear.
"""

import struct
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from csram.build.firmware import Source, build_firmware
from csram.config import load_config
from csram.config.memory_map import PERIPHERAL_BASE
from csram.sim.job import Job
from tests.fast.generator import computing, corev, devices, jumps, listing, patches, system

_SECTIONS = 30
_SUBROUTINES = 12
_MOST_CYCLES_A_TURN = 400_000
_RANDOM_BYTES_A_TURN = 8192

_UNCOMPRESSED_LEAVES = {
    computing.arithmetic: 8,
    computing.aligned_access: 7,
    computing.long_arithmetic: 1.2,
    computing.fresh_noise: 1.5,
    computing.fields_that_name_no_operand: 0.7,
}
_JUMPS = {
    jumps.skip: 4,
    jumps.short_skip: 2,
    jumps.either: 1,
    jumps.jump: 5,
    jumps.call: 1,
    jumps.loop: 1,
    jumps.switch: 0.5,
}
_MEMORY = {computing.access_by_pointer: 2, computing.stack_frame: 0.5, patches.patchable: 0.3}
_SYSTEM = {
    system.any_csr: 5,
    system.absent_csr: 0.3,
    system.read_counter: 2,
    system.counter_carries: 0.3,
    system.inhibited_counters: 0.7,
    system.counted_events: 1.5,
    system.fence: 1.5,
    system.illegal: 4,
    system.trap: 1,
    system.change_handler: 0.5,
    system.return_without_trap: 1,
    computing.misaligned_access: 5,
}
_PATCHES = {
    patches.patch_ahead: 4,
    patches.patch_behind: 2,
    patches.patch_own_loop: 1,
    patches.replace_word: 3,
    patches.replace_at_any_alignment: 2,
    patches.data_among_code: 0.5,
}
_HOST = {devices.console: 1.5, devices.random_word: 2, devices.phase: 1, devices.region: 1.5}
# Single instructions that blocks hand back to the pipeline, in the midst of other pieces' hazards.
_LEAVING_BLOCKS = {
    computing.misaligned_access: 2,
    system.unflushing_csr: 2,
    devices.console: 0.5,
    devices.random_word: 0.5,
}


@dataclass(frozen=True)
class Character:
    mix: listing.Mix
    most_repeats: int = 1
    more_leaves: listing.Mix = field(default_factory=dict)


def _scaled(mix, factor):
    return {piece: share * factor for piece, share in mix.items()}


def _corev_pieces(traffic):
    """Those to add to the quiet mix, those for the bus's, and the hardware loops."""
    straight = _UNCOMPRESSED_LEAVES | {
        corev.arithmetic: 3,
        corev.walk: 2,
        corev.walk_in_csram: 0.5,
        corev.read_loop_state: 1,
        traffic.straight_burst: 0.5,
        patches.patchable: 1,
        patches.patch_behind: 1,
        **_scaled(_LEAVING_BLOCKS, 0.5),
    }
    return {corev.walk: 2}, {corev.walk_in_csram: 2}, {corev.hardware_loop(straight): 8}


def _characters(code, traffic):
    """The first is quiet."""
    walks, csram_walks, loops = _corev_pieces(traffic) if code.config.corev else ({}, {}, {})
    quiet = code.leaves | _JUMPS | _MEMORY | walks
    bus = _HOST | {traffic.burst: 12} | csram_walks
    rare = _SYSTEM | _PATCHES | bus | loops
    return [
        Character(quiet, 6),
        Character(quiet, 6),
        Character(quiet | _scaled(rare, 0.05), 4),
        Character(quiet | {jumps.jump: 20}, 2, _scaled(_LEAVING_BLOCKS, 2)),
        Character(quiet | _SYSTEM),
        Character(quiet | _PATCHES, 3),
        Character(quiet | (loops or _LEAVING_BLOCKS), 2),
        Character(_scaled(quiet, 0.4) | bus),
        Character(quiet | bus),
        Character(quiet | rare | {system.counted_events: 6}, 1, _scaled(_LEAVING_BLOCKS, 0.5)),
    ]


def _function(code, name):
    code.directive(f".global {name}; {name}:")


def _section(code, character):
    _function(code, top := code.new_label("section"))
    code.emit(f"li {listing.REPEATS_LEFT}, {code.random.randint(1, character.most_repeats)}")
    code.place(f".L{top}")
    leaves, wide_share = code.leaves | character.more_leaves, code.random.choice((0, 0, 0.2, 0.6))
    with code.using(mix=character.mix, leaves=leaves, wide_share=wide_share):
        code.pieces(code.random.randint(20, 50))
    code.emit(f"addi {listing.REPEATS_LEFT}, {listing.REPEATS_LEFT}, -1")
    code.emit(f"bnez {listing.REPEATS_LEFT}, .L{top}")


def _start(code):
    code.directive(".option norelax; .text; .balign 4")
    _function(code, "_start")
    values = {
        listing.STACK: "__stack_top",
        listing.PERIPHERALS: PERIPHERAL_BASE,
        listing.DATA: f"data + {computing.DATA_BYTES // 2}",
        listing.EDGES: "edges",
        listing.NOISE: code.random.getrandbits(32) | 1,
        listing.NOISE_FACTOR: 0x2C92_77B5,
        listing.LINK: system.HANDLERS[0],
    }
    for register, value in values.items():
        code.constant(register, value)
    code.emit(f"csrw mtvec, {listing.LINK}")
    code.emit(f"csrwi {system.MCOUNTINHIBIT:#x}, 0")
    code.emit(f"lw {listing.TURNS_LEFT}, turns")


def _variables(config):
    yield ".data; .balign 4"
    yield f"edges: .word {', '.join(map(str, computing.EDGE_VALUES))}"
    yield ".global turns; turns: .word 0; .size turns, 4"
    yield f".global data; data: .skip {computing.DATA_BYTES}; .size data, . - data"
    yield from (f'{name}: .asciz "{name}"' for name in devices.NAMES)
    yield '.section .csram.data.array, "aw", @nobits'
    yield f".global array; array: .skip {config.size_bytes}; .size array, . - array"


def random_assembly(config, seed):
    leaves = _UNCOMPRESSED_LEAVES | {computing.hint: 0.6}
    code = listing.Listing(config, seed, leaves | ({corev.arithmetic: 3} if config.corev else {}))
    characters = _characters(code, devices.Traffic(config, seed))
    system.handlers(code)
    with code.using(mix=characters[0].mix):
        for _ in range(_SUBROUTINES):
            jumps.subroutine(code)
    _start(code)
    code.place(".Lturn")
    sections = characters * (_SECTIONS // len(characters))
    for character in code.random.sample(sections, len(sections)):
        _section(code, character)
    code.emit(f"addi {listing.TURNS_LEFT}, {listing.TURNS_LEFT}, -1")
    code.emit(f"bnez {listing.TURNS_LEFT}, .Lturn")
    devices.leave(code)
    return "\n".join([*code.lines, *code.elsewhere, *_variables(config), ""])


def assemble(config, text):
    """A program with a `_start` of its own. Only its global labels become symbols."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "program.s")
        source.write_text(text)
        flags = ("-g0", f"-ffile-prefix-map={folder}=.")
        return build_firmware(config, [Source(source, flags)], ["-Wl,--discard-all,-u,array"])


def random_job(hw, seed, turns):
    config, random = load_config(hw), Random(seed)
    loads = {
        "turns": struct.pack("<I", turns),
        "data": random.randbytes(computing.DATA_BYTES),
        "array": random.randbytes(config.size_bytes),
    }
    return Job(
        assemble(config, random_assembly(config, seed)),
        config,
        loads,
        random_bytes=random.randbytes(_RANDOM_BYTES_A_TURN * turns),
        max_cycles=_MOST_CYCLES_A_TURN * turns,
        sim="verilator",
    )
