"""Pieces that modify code. Stale or fresh, or half of each, what the core runs must be harmless."""

from tests.fast.generator.computing import aligned_access, immediate
from tests.fast.generator.jumps import branch, jump_by_register, jump_directly, never_run
from tests.fast.generator.listing import DATA, NOISE, number


def _immediate_operation(code):
    operation = code.one_of("addi xori ori")
    return f"{operation} {code.scratch()}, {code.source()}, {immediate(code)}"


def _place_patchable(code, label):
    code.place(label)
    code.emit(_immediate_operation(code), wide=True)
    code.patchable.append(label)


def _patch_upper_half(code, label):
    """Any bits there give another immediate, and another register to read."""
    store, offset = code.random.choice((("sh", 2), ("sh", 2), ("sb", 2), ("sb", 3)))
    code.emit(f"addi {NOISE}, {NOISE}, 0x35E")
    with code.holding() as base:
        code.emit(f"lui {base}, %hi({label} + {offset})")
        code.some(1)  # so that the store meets the prefetcher in any state
    code.emit(f"{store} {NOISE}, %lo({label} + {offset})({base})")


def _way_to(code, label):
    """From a store to the code that it changed, with or without a fence."""
    code.gap()
    if code.chance(0.15):
        code.emit("fence.i")
    if code.chance(0.55):
        for _ in range(code.random.randrange(4)):
            code.emit("nop", wide=code.chance(0.5))
    elif code.chance(0.4):
        branch(code, label)
        code.gap()
    else:
        code.random.choice((jump_directly, jump_directly, jump_by_register))(code, label)
        never_run(code)


def patchable(code):
    _place_patchable(code, code.new_label())


def patch_ahead(code):
    label = code.new_label()
    _patch_upper_half(code, label)
    _way_to(code, label)
    _place_patchable(code, label)


def patch_behind(code):
    """Code that has run, a moment or a whole turn ago."""
    if code.patchable:
        _patch_upper_half(code, code.random.choice(code.patchable[-code.random.choice((1, 99)) :]))


def patch_own_loop(code):
    top = code.new_label()
    with code.holding() as turns:
        code.emit(f"li {turns}, {code.random.randint(2, 4)}")
        _place_patchable(code, top)
        code.emit(f"addi {turns}, {turns}, -1")
        code.gap()
        _patch_upper_half(code, top)
        code.emit(f"bnez {turns}, {top}")


def _whole_words(code):
    """They differ in kind, in time, and in how many instructions they hold."""
    rd, rs = code.scratch(), code.source()
    wide = (
        _immediate_operation(code),
        f"lw {rd}, 8({DATA})",
        f"sw {rs}, 8({DATA})",
        f"{code.one_of('mulh divu add')} {rd}, {rs}, {code.source()}",
        f"jal {rd}, . + 8",
        f"bltz {rs}, . + 8",
        f"csrr {rd}, mcycle",
        "ecall",
    )
    pairs = (f"c.addi {rd}, 1; c.slli {rd}, 1", "c.j . + 8; c.nop", f"c.li {rd}, 5; c.j . + 6")
    return [*(f".option norvc; {text}; .option rvc" for text in wide), *pairs]


def _store_one_of(code, label, versions, size):
    table = code.new_label()
    with code.out_of_line():
        code.directive(f".balign 4; {table}: {'; '.join(versions)}")
    with code.holding() as value, code.holding() as base:
        code.emit(f"addi {NOISE}, {NOISE}, {2 * number(value) + 2}")
        code.emit(f"andi {value}, {NOISE}, {size * (len(versions) - 1)}")
        code.constant(base, table)
        code.emit(f"add {value}, {value}, {base}")
        code.emit(f"lui {base}, %hi({label})")
        suffix = {2: "h", 4: "w"}[size]
        code.emit(f"l{suffix} {value}, 0({value})")
        code.some(1)
        code.emit(f"s{suffix} {value}, %lo({label})({base})")


def replace_word(code):
    label, versions = code.new_label(), code.random.sample(_whole_words(code), 4)
    _store_one_of(code, label, versions, 4)
    _way_to(code, label)
    code.directive(f".balign 4; {label}: {versions[0]}")
    code.emit(_immediate_operation(code), wide=True)


def replace_at_any_alignment(code):
    label, size = code.new_label(), code.random.choice((2, 4))
    if size == 2:
        versions = [f"c.addi {code.scratch()}, {n}" for n in range(1, 5)]
    else:
        versions = [f".option norvc; {_immediate_operation(code)}; .option rvc" for _ in range(4)]
    _store_one_of(code, label, versions, size)
    _way_to(code, label)
    code.directive(f"{label}: {versions[0]}")


def data_among_code(code):
    """A store that changes no instruction, in a word that holds one."""
    data, after, base = code.new_label(), code.new_label(), code.scratch()
    code.emit(f"lui {base}, %hi({data})")
    code.emit(f"sh {code.source()}, %lo({data})({base})")
    if code.chance(0.5):
        aligned_access(code)
    code.emit(f"j {after}")
    code.directive(f"{data}: .2byte 0; {after}:")
