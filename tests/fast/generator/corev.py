"""Pieces with the CORE-V instructions that the fast simulator models."""

from csram.config.memory_map import CSRAM_BASE
from tests.fast.generator.computing import access_size, computed_pointer, through_memory
from tests.fast.generator.listing import DATA, PRELOADED, REPEATS_LEFT, ZERO

# Opcode, funct3 and funct7.
_AT_BOTH_WIDTHS = (0x00, 0x18, 0x24, 0x40, 0x4C, 0x70)  # add, max, sra, dotup, sdotup, shuffle2
_ARITHMETIC = (
    *(f"0x2B, 3, {n}" for n in (0x20, 0x2D, 0x48, 0x49)),  # cv.ror, cv.max, cv.mac, cv.msu
    *(f"0x7B, 0, {n}" for n in (*_AT_BOTH_WIDTHS, 0x54, 0x78, 0x79)),  # cv.sdotsp.h, cv.pack[.h]
    *(f"0x7B, 1, {n}" for n in (*_AT_BOTH_WIDTHS, 0x7C, 0x7D)),  # cv.packlo.b, cv.packhi.b
)
# funct3, and funct7 less the shift: cv.adduN, then cv.mulhhs and cv.mulhhu, which may round.
_SHIFTING = ((2, 0x20), (4, 0x20), (5, 0x20), (4, 0x60), (5, 0x60))
_BIT_FIELDS = (0x20, 0x40)  # cv.extractu, cv.insert
_LOOP_CSRS = (0xCC0, 0xCC1, 0xCC2, 0xCC2, 0xCC4, 0xCC5, 0xCC6, 0xCC6)
_SETUPI, _SETUP = 12, 14  # in rd, plus the loop's number
_SHORTEST_BODY, _LONGEST_SETUPI_BODY = 3, 30


def arithmetic(code):
    first, second = code.source(), code.source()
    operation, bits = code.random.choice(_ARITHMETIC), code.random.randrange(32)
    if code.chance(0.2):
        funct3, funct7 = code.random.choice(_SHIFTING)
        operation = f"0x5B, {funct3}, {funct7 + bits}"
    elif code.chance(0.1):
        operation = f"0x5B, 0, {code.random.choice(_BIT_FIELDS) + bits}"
        second = f"x{code.random.randrange(32 - bits)}"
    code.emit(f".insn r {operation}, {code.dest()}, {first}, {second}")


def read_loop_state(code):
    code.emit(f"csrr {code.dest()}, {code.random.choice(_LOOP_CSRS):#x}")


def _access(code, pointer, step, rd):
    size = access_size(code)
    width, unsigned = size // 2, size < 4 and code.chance(0.5)
    indexed, increment = 4 * code.chance(0.4), code.random.choice((4, 4, 4, -4, 8, 0, 1, -2))
    forms = (
        f"i 0x0B, {4 * unsigned + width}, {rd}, {pointer}, {increment}",
        f"s 0x2B, {width}, {code.source()}, {increment}({pointer})",
        f"r 0x2B, 3, {8 * unsigned + indexed + width}, {rd}, {pointer}, {step}",
        f"r 0x2B, 3, {16 + indexed + width}, {step}, {pointer}, {code.source()}",
    )
    code.emit(f".insn {code.random.choice(forms)}")


def walk(code, base=DATA):
    """Post-increment and indexed accesses. The last may load into its own pointer or step."""
    with code.holding() as pointer, code.holding() as step:
        code.emit(f"andi {step}, {code.source()}, {7 if code.chance(0.2) else 12}")
        computed_pointer(code, pointer, base)
        if code.chance(0.3):
            through_memory(code, step)
        for _ in range(code.random.randrange(4)):
            code.gap()
            _access(code, pointer, step, code.dest())
    _access(code, pointer, step, code.dest())


def walk_in_csram(code):
    code.constant(PRELOADED[0], CSRAM_BASE + code.config.bank_bytes - 32)
    walk(code, PRELOADED[0])


def _count(code):
    """A register with a small number. It may take no instruction, so that two loops can touch."""
    if code.chance(0.35):
        return code.random.choice((ZERO, REPEATS_LEFT, REPEATS_LEFT))
    turns = code.scratch()
    code.emit(f"andi {turns}, {code.source()}, {code.random.choice((1, 3, 7))}")
    if code.chance(0.3):
        through_memory(code, turns)
    with code.holding(turns):
        code.gap()
    return turns


def _loop(code, number, write_body):
    turns = _count(code)
    code.directive(".balign 4")
    setup_at, start = len(code.lines), code.instructions
    with code.using(wide_share=1, mix=code.leaves):
        write_body()
        while code.instructions - start < _SHORTEST_BODY:
            code.pieces(1, code.leaves)
    length = code.instructions - start
    if length <= _LONGEST_SETUPI_BODY and code.chance(0.5):
        operands = f"x{_SETUPI + number}, x{length + 1}, {code.random.randrange(5)}"
    else:
        operands = f"x{_SETUP + number}, {turns}, {length + 1}"
    code.lines.insert(setup_at, f".insn i 0x2B, 4, {operands}")
    code.instructions += 1


def hardware_loop(straight):
    """A piece that loops over pieces of `straight`, of which none jumps, traps or flushes."""

    def flat(code):
        code.pieces(code.random.choice((0, 0, 1, 2, 3, 4)), straight)

    def nested(code):
        flat(code)
        for _ in range(code.random.choice((1, 1, 2))):
            _loop(code, 0, lambda: flat(code))
        code.pieces(code.random.choice((2, 2, 3, 5)), code.leaves)

    def piece(code):
        number, body = code.random.choice(((0, flat), (1, flat), (1, nested)))
        uncompressed = {leaf: share for leaf, share in code.leaves.items() if leaf in straight}
        with code.using(leaves=uncompressed):
            _loop(code, number, lambda: body(code))

    return piece
