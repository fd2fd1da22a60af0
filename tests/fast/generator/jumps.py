"""Pieces that branch, jump, call and loop. Compression scatters their targets' alignments."""

from tests.fast.generator.computing import through_memory
from tests.fast.generator.listing import LINK, STACK, ZERO


def branch(code, target):
    if code.chance(0.3):
        code.emit(f"{code.one_of('beqz bnez')} {code.source()}, {target}")
    else:
        condition = code.one_of("beq bne blt bge bltu bgeu")
        code.emit(f"{condition} {code.source()}, {code.source()}, {target}")


def never_run(code):
    """What is fetched behind a jump, and may reach decode, must have no effect."""
    if code.chance(0.25):
        code.emit(code.one_of("ecall ebreak mret wfi fence.i unimp ret"))
    code.gap()


def skip(code):
    target = code.new_label()
    branch(code, target)
    code.some()
    code.place(target)


def short_skip(code):
    target = code.new_label()
    branch(code, target)
    code.gap()
    code.place(target)


def either(code):
    otherwise, end = code.new_label(), code.new_label()
    branch(code, otherwise)
    code.some(2)
    code.emit(f"j {end}")
    code.place(otherwise)
    code.some(2)
    code.place(end)


def _link(code):
    """Often one of the two that a compressed jump can have."""
    return code.random.choice((ZERO, ZERO if LINK in code.held else LINK, code.dest()))


def jump_directly(code, target):
    link = _link(code)
    if link == LINK and code.chance(0.7):
        code.directive(f"c.jal {target}")  # which the assembler never picks by itself
    else:
        code.emit(f"j {target}" if link == ZERO else f"jal {link}, {target}")


def jump_by_register(code, target, link=None):
    offset = code.random.choice((0, 0, 0, 4, -6, 1, 2047))
    ignored_bit = code.chance(0.2)
    with code.holding() as pointer:
        code.constant(pointer, f"{target} + {ignored_bit - offset}")
        if code.chance(0.4):
            through_memory(code, pointer)
        elif code.chance(0.3):
            multiply_or_divide_by_one(code, pointer)
        code.gap()
    link = link or (pointer if code.chance(0.3) else _link(code))
    if offset == 0 and link in (ZERO, LINK):
        code.emit(f"{'jr' if link == ZERO else 'jalr'} {pointer}")
    else:
        code.emit(f"jalr {link}, {offset}({pointer})")


def multiply_or_divide_by_one(code, register):
    one = code.scratch()
    code.emit(f"li {one}, 1")
    code.emit(f"{code.one_of('mul div divu')} {register}, {register}, {one}")


def jump(code):
    target = code.new_label()
    code.random.choice((jump_directly, jump_by_register))(code, target)
    never_run(code)
    code.place(target)


def switch(code):
    """One jalr with several targets."""
    table, end = code.new_label(), code.new_label()
    cases = [code.new_label() for _ in range(4)]
    with code.holding() as pointer, code.holding() as base:
        code.emit(f"andi {pointer}, {code.source()}, 12")
        code.constant(base, table)
        code.emit(f"add {pointer}, {pointer}, {base}")
        code.emit(f"lw {pointer}, 0({pointer})")
        code.gap()
    code.emit(f"jalr {code.random.choice((pointer, code.dest()))}, 0({pointer})")
    code.directive(f".pushsection .rodata; .balign 4; {table}: .word {','.join(cases)}")
    code.directive(".popsection")
    for case in cases:
        code.place(case)
        code.some(1)
        if code.chance(0.6):
            code.emit(f"j {end}")
    code.place(end)


def loop(code):
    top = code.new_label()
    with code.holding() as turns:
        code.emit(f"andi {turns}, {code.source()}, 3")
        code.place(top)
        code.some()
        code.emit(f"addi {turns}, {turns}, -1")
        code.gap()
        code.emit(f"bgez {turns}, {top}")


def call(code):
    if code.held or not code.subroutines:
        return jump(code)
    target = code.random.choice(code.subroutines)
    if code.chance(0.5):
        return jump_by_register(code, target, LINK)
    return code.emit(f"jal {target}")


def subroutine(code):
    name = code.new_label("subroutine")
    with code.out_of_line():
        code.directive(f".global {name}; .type {name}, @function; {name}:")
        if code.chance(0.4):
            with code.holding(LINK):
                code.some()
        else:
            code.emit(f"addi {STACK}, {STACK}, -16")
            code.emit(f"sw {LINK}, 12({STACK})")
            code.some(5)
            code.emit(f"addi {STACK}, {STACK}, 16")
            code.emit(f"lw {LINK}, -4({STACK})")
            with code.holding(LINK):
                code.gap()
        code.emit("ret")
        code.directive(f".size {name}, . - {name}")
    code.subroutines.append(name)
