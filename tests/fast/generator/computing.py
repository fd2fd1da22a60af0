"""Pieces that compute, load and store, in RAM alone."""

from tests.fast.generator.listing import DATA, EDGES, NOISE, NOISE_FACTOR, STACK, number

DATA_BYTES = 512  # DATA points at the middle
# A divisor's leading zeros, or ones, decide how long a division takes.
EDGE_VALUES = (
    *(0, 0, 1, 2, 3, 0x7FFF, 0x8000, 0xFFFF, 0x1_0000, 0x4000_0000, 0x7FFF_FFFF),
    *(0x8000_0000, 0x8000_0000, 0x8000_0001, 0xC000_0000, 0xFFFF_0000, 0xFFFF_8000),
    *(0xFFFF_FFFD, 0xFFFF_FFFE, 0xFFFF_FFFF, 0xFFFF_FFFF),
)
LOADS = {1: "lb lbu", 2: "lh lhu", 4: "lw"}
STORES = {1: "sb", 2: "sh", 4: "sw"}


def immediate(code):
    random = code.random
    return random.choice((random.randint(-32, 31), random.randint(-2048, 2047), 0, -1))


def arithmetic(code):
    first, second, dest = code.source(), code.source(), code.dest()
    if code.chance(0.5):
        first = dest  # as a compressed instruction must have it
    upper = code.random.choice((immediate(code) & 0xFFFFF, code.random.getrandbits(20)))
    forms = (
        f"{code.one_of('add sub xor or and')} {dest}, {first}, {second}",
        f"{code.one_of('add xor sll srl sra slt sltu mul mul')} {dest}, {first}, {second}",
        f"{code.one_of('addi addi xori ori andi slti sltiu')} {dest}, {first}, {immediate(code)}",
        f"{code.one_of('slli srli srai')} {dest}, {first}, {code.random.randrange(32)}",
        f"{code.one_of('lui auipc')} {dest}, {upper}",
        f"mv {dest}, {second}",
        f"li {dest}, {immediate(code)}",
    )
    code.emit(code.random.choices(forms, (4, 4, 4, 2, 1, 1, 1))[0])


def fields_that_name_no_operand(code):
    """Immediates with the bits of a busy register where rs1 and rs2 would be."""
    first, second = number(code.source()), number(code.source())
    if code.chance(0.5):
        code.emit(f"{code.one_of('lui auipc')} {code.dest()}, {second << 8 | first << 3}")
    else:
        code.emit(f"xori {code.dest()}, {NOISE}, {second}")


def hint(code):
    bits, rd, rs = code.random.randrange(1, 32) << 2, number(code.scratch()), number(code.source())
    with_no_result = [0x0001 | bits, 0x4001 | bits, 0x6001 | bits, 0x0002 | bits]
    moves = [0x8002 | (rs or 1) << 2, 0x9002 | (rs or 1) << 2]
    by_zero = [0x0001 | rd << 7, 0x0002 | rd << 7, 0x8001 | rd % 8 << 7, 0x8401 | rd % 8 << 7]
    code.word(code.random.choice(with_no_result + moves + by_zero))


def fresh_noise(code):
    """Without this, values would soon collapse, and branches go one way."""
    code.emit(f"mul {NOISE}, {NOISE}, {NOISE_FACTOR}")
    code.emit(f"{code.one_of('srli srai')} {code.scratch()}, {NOISE}, {code.random.randint(3, 30)}")


def edge_value(code):
    register = code.scratch()
    code.emit(f"lw {register}, {4 * code.random.randrange(len(EDGE_VALUES))}({EDGES})")
    return register


def long_arithmetic(code):
    first, second = (edge_value(code) if code.chance(0.4) else code.source() for _ in range(2))
    operation = code.one_of("mulh mulhu mulhsu div divu rem remu")
    code.emit(f"{operation} {code.dest()}, {first}, {second}")


def access_size(code):
    return code.random.choice((1, 2, 4, 4))


def load_or_store(code, size, place, stores=None):
    if code.chance(0.4) if stores is None else stores:
        code.emit(f"{STORES[size]} {code.source()}, {place}")
    else:
        code.emit(f"{code.one_of(LOADS[size])} {code.dest()}, {place}")


def aligned_access(code):
    size = access_size(code)
    offset = code.random.randrange(-16, 48, size)
    load_or_store(code, size, f"{offset}({DATA})")


def misaligned_access(code):
    offset = 4 * code.random.randrange(-4, 12) + code.random.randint(1, 3)
    load_or_store(code, code.random.choice((2, 4)), f"{offset}({DATA})")


def computed_pointer(code, pointer, base=DATA, mask=0x3C):
    """Leaves an address near `base` in `pointer`, by way of the ALU or of a load."""
    code.emit(f"andi {pointer}, {code.source()}, {mask}")
    code.emit(f"add {pointer}, {pointer}, {base}")
    if code.chance(0.5):
        through_memory(code, pointer)


def through_memory(code, register):
    """Makes a load the producer of this register's value."""
    place = f"{code.random.choice((-8, -8, -8, -8, -8, -8, -8, -10))}({STACK})"
    code.emit(f"sw {register}, {place}")
    code.emit(f"lw {register}, {place}")


def access_by_pointer(code):
    """One instruction may be aligned in one turn, and cross a word in the next."""
    with code.holding() as pointer:
        computed_pointer(code, pointer, mask=0x3F if code.chance(0.15) else 0x3C)
        code.gap()
    load_or_store(code, access_size(code), f"{code.random.randrange(-8, 16, 4)}({pointer})")


def stack_frame(code):
    size = 16 * code.random.randint(1, 20)
    code.emit(f"addi {STACK}, {STACK}, {-size}")
    for _ in range(code.random.randint(1, 4)):
        offset = code.random.randrange(0, size, 4)
        if code.chance(0.2):
            code.emit(f"addi {code.scratch()}, {STACK}, {offset}")
        load_or_store(code, 4, f"{offset}({STACK})")
        code.some(1)
    if code.chance(0.3):
        code.emit(f"sw {STACK}, 0({STACK})")
        code.emit(f"lw {STACK}, 0({STACK})")
    code.emit(f"addi {STACK}, {STACK}, {size}")
