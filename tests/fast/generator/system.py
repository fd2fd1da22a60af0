"""Pieces with CSRs, fences, traps and illegal instructions, and the handlers that they need."""

from tests.fast.generator.computing import aligned_access, through_memory
from tests.fast.generator.jumps import never_run
from tests.fast.generator.listing import HANDLER_SCRATCH, ZERO, number

HANDLERS = ("handler_by_alu", "handler_by_branch")
MCOUNTINHIBIT, MHPMEVENT3, MHPMCOUNTER3 = 0x320, 0x323, 0xB03
_COUNTERS = (0xB00, 0xB02, 0xB03, 0xB80, 0xB82, 0xB83, 0xC00, 0xC02, 0xC03, 0xC80, 0xC82, 0xC83)
# These do not flush the pipeline: misa, mie, mscratch, mtval, mip, and the trigger's.
UNFLUSHING = (0x301, 0x304, 0x340, 0x340, 0x343, 0x344, *range(0x7A0, 0x7A5), 0x7A8, 0x7AA)
_OTHERS = (
    *(0x300, 0x341, 0x342) * 3,  # mstatus, mepc, mcause
    *range(0xF11, 0xF15),  # the core's identity
    *(0x324, 0x33F, 0xB04, 0xB1F, 0xB84, 0xC04, 0xC9F),  # counters that read as zero
    *(0xCC0, 0xCC1, 0xCC2, 0xCC4, 0xCC5, 0xCC6, 0xCD0, 0xCD1, 0xCD2),  # CORE-V's
    *(0x000, 0x001, 0x003, 0x041, 0x306, 0x321, 0x3A0, 0x7B0, 0x7B1, 0xB01, 0xC01),  # absent
)
_EVENTS = 16

_CUSTOM_OPCODES = (0x0B, 0x2B, 0x5B, 0x7B)
_KNOWN_OPCODES = (0x03, 0x0F, 0x13, 0x17, 0x23, 0x33, 0x37, 0x63, 0x67, 0x6F, 0x73)
_ILLEGAL_FUNCT3 = {
    0x03: (3, 6, 7),
    0x0F: range(2, 8),
    0x23: range(3, 8),
    0x63: (2, 3),
    0x67: range(1, 8),
    0x73: (4,),
}
# The bits that make a compressed instruction illegal, and those that are then free.
_ILLEGAL_COMPRESSED = (
    (0x0000, 0x001C),  # c.addi4spn by zero
    *((bits, 0x1FFC) for bits in (0x2000, 0x6000, 0x8000, 0xA000, 0xE000)),
    *((bits, 0x1FFC) for bits in (0x2002, 0x6002, 0xA002, 0xE002)),
    (0x6001, 0x0F80),  # c.lui of zero
    (0x9001, 0x07FC),  # shifts by 32 or more
    (0x1002, 0x0FFC),
    (0x9C01, 0x03FC),  # RV64's
    (0x4002, 0x107C),  # c.lwsp to x0
    (0x8002, 0x0000),  # c.jr x0
)


def access_csr(code, csr):
    if code.chance(0.45):
        code.emit(f"{code.one_of('csrrs csrrc')} {code.dest()}, {csr:#x}, {ZERO}")
    elif code.chance(0.7):
        code.emit(f"{code.one_of('csrrw csrrs csrrc')} {code.dest()}, {csr:#x}, {code.source()}")
    else:
        value = number(code.source())
        code.emit(f"{code.one_of('csrrwi csrrsi csrrci')} {code.dest()}, {csr:#x}, {value}")


def any_csr(code):
    access_csr(code, code.random.choice(code.random.choice((_COUNTERS, UNFLUSHING, _OTHERS))))


def unflushing_csr(code):
    access_csr(code, code.random.choice(UNFLUSHING))


def read_counter(code):
    code.emit(f"csrr {code.dest()}, {code.one_of('mcycle minstret cycle instret')}")


def counter_carries(code):
    counter, value = code.random.choice((0xB00, 0xB02)), code.scratch()
    code.emit(f"li {value}, {-code.random.randint(1, 12)}")
    code.emit(f"csrw {counter:#x}, {value}")
    code.some()
    access_csr(code, counter + 0x80)


def inhibited_counters(code):
    access_csr(code, MCOUNTINHIBIT)
    code.some()
    read_counter(code)
    code.emit(f"csrrwi {code.dest()}, {MCOUNTINHIBIT:#x}, 0")


def counted_events(code):
    if code.chance(0.8):
        events = code.scratch()
        code.constant(events, 1 << code.random.randrange(_EVENTS - 5 * code.chance(0.9)))
        code.emit(f"csrw {MHPMEVENT3:#x}, {events}")
    else:
        access_csr(code, MHPMEVENT3)
    code.some(8)
    code.emit(f"csrr {code.scratch()}, {MHPMCOUNTER3:#x}")
    code.emit(f"csrrwi {code.dest()}, {MHPMEVENT3:#x}, 0")


def _register_fields(code):
    rd, rs1, rs2 = (number(code.source()) for _ in range(3))
    return rd << 7 | rs1 << 15 | rs2 << 20


def fence(code):
    """The core ignores the other fields of both fences."""
    fields = _register_fields(code) if code.chance(0.5) else 0
    code.word(code.random.choice((0x0FF0_000F, 0x0000_000F, 0x0000_100F)) | fields)


def _illegal_encoding(code):
    random, fields = code.random, _register_fields(code)
    taken = _KNOWN_OPCODES + _CUSTOM_OPCODES * code.config.corev
    unknown = random.choice([opcode for opcode in range(3, 128, 4) if opcode not in taken])
    opcode, bad_funct3 = random.choice(list(_ILLEGAL_FUNCT3.items()))
    funct3, funct7 = random.randrange(8) << 12, random.randrange(128) << 25
    bad_funct7 = random.choice([n for n in range(2, 128) if n != 0x20]) << 25
    compressed, free = random.choice(_ILLEGAL_COMPRESSED)
    busy = number(code.source()) << 7 | number(code.source()) << 2
    system = random.choice((0x000, 0x001, 0x302, 0x105)) << 20 | 0x73
    return random.choice(
        (
            unknown | fields | funct3 | funct7,
            opcode | fields | random.choice(bad_funct3) << 12 | funct7,
            opcode | fields | random.choice(bad_funct3) << 12,
            0x33 | fields | funct3 | bad_funct7,
            0x33 | fields | random.choice((1, 2, 3, 4, 6, 7)) << 12 | 0x20 << 25,
            0x13 | fields | random.choice((1, 5)) << 12 | random.choice((1 << 25, bad_funct7)),
            system | number(code.scratch()) << random.choice((7, 15)),
            0x73 | random.choice((0x002, 0x102, 0x7B2, 0x120)) << 20,  # uret, sret, dret, sfence
            compressed | free & busy,
            compressed | free & random.choice((busy, random.getrandbits(16))),
        )
    )


def illegal(code):
    if code.chance(0.4):
        aligned_access(code)
    encoding = _illegal_encoding(code)
    code.directive(f".{4 if encoding & 3 == 3 else 2}byte {encoding:#x}")


def absent_csr(code):
    """Nearly all numbers are absent. The rest are harmless to read."""
    code.emit(f"csrr {code.dest()}, {code.random.randrange(4096):#x}")


def trap(code):
    code.emit(code.one_of("ecall ebreak"))


def change_handler(code):
    with code.holding() as vector:
        ignored = code.random.choice((0, 1, 3, 0xFD))
        code.constant(vector, f"{code.random.choice(HANDLERS)} + {ignored}")
        if code.chance(0.3):
            through_memory(code, vector)
    code.emit(f"csrrw {code.dest()}, mtvec, {vector}")
    if code.chance(0.5):
        trap(code)


def return_without_trap(code):
    target, address = code.new_label(), code.scratch()
    code.constant(address, f"{target} + {code.random.randrange(2)}")
    code.emit(f"csrw mepc, {address}")
    code.gap()
    code.emit("mret")
    never_run(code)
    code.place(target)


def handlers(code):
    """Both resume after the instruction that trapped, and leave the pool alone."""
    pc, size = HANDLER_SCRATCH
    start = f"csrr {pc}, mepc; lhu {size}, 0({pc}); not {size}, {size}; andi {size}, {size}, 3"
    bodies = (
        f"csrr {size}, mcause; {start}; seqz {size}, {size}; slli {size}, {size}, 1"
        f"; add {pc}, {pc}, {size}; addi {pc}, {pc}, 2; csrr {size}, mstatus; csrw mepc, {pc}",
        f"c.nop; {start}; bnez {size}, 1f; addi {pc}, {pc}, 2"
        f"; 1: addi {pc}, {pc}, 2; csrw mepc, {pc}; lw {size}, 0({pc})",
    )
    with code.out_of_line():
        for name, body in zip(HANDLERS, bodies, strict=True):
            code.directive(f".balign 256; .global {name}; {name}: {body}; mret")
