"""An assembly listing in the making, with the registers that its random pieces may use."""

from collections.abc import Callable, Mapping
from contextlib import contextmanager
from itertools import count
from random import Random

from csram.config import HardwareConfig

# Registers with one job each. No piece picks them as its destination.
STACK, PERIPHERALS, TURNS_LEFT = "x2", "x3", "x4"
DATA, EDGES = "x8", "x9"
PRELOADED = tuple(f"x{n}" for n in range(18, 26))
REPEATS_LEFT, NOISE, NOISE_FACTOR = "x26", "x27", "x29"
HANDLER_SCRATCH = ("x30", "x31")
ZERO, LINK = "x0", "x1"

_COMPRESSIBLE = [f"x{n}" for n in range(10, 16)]
_INCOMPRESSIBLE = [f"x{n}" for n in (5, 6, 7, 16, 17, 28)]
_MOST_HELD_BY_A_PIECE = 2
_DEEPEST = 3

Piece = Callable[["Listing"], None]
Mix = Mapping[Piece, float]


def number(register):
    return int(register[1:])


class Listing:
    def __init__(self, config: HardwareConfig, seed: int, leaves: Mix) -> None:
        self.config = config
        self.random = random = Random(f"{config.name} {seed}")
        self.lines: list[str] = []
        self.elsewhere: list[str] = []  # code that only a jump reaches
        self.instructions = 0
        # So few that most instructions depend on their neighbours.
        self.pool = [LINK, *random.sample(_COMPRESSIBLE, 3), random.choice(_INCOMPRESSIBLE)]
        self.held: tuple[str, ...] = ()
        self.leaves = self.mix = leaves  # a leaf holds no register, and does not jump
        self.wide_share = 0.0
        self.depth = 0
        self.subroutines: list[str] = []  # each may overwrite the whole pool
        self.patchable: list[str] = []  # instructions that are valid with any upper half
        self._latest = LINK
        self._labels = count()

    def chance(self, probability):
        return self.random.random() < probability

    def one_of(self, words):
        return self.random.choice(words.split())

    def emit(self, instruction, wide=False):
        """One instruction, which the assembler compresses if it can and may."""
        self.instructions += 1
        if wide or self.chance(self.wide_share):
            instruction = f".option norvc; {instruction}; .option rvc"
        self.lines.append(instruction)

    def word(self, encoding):
        self.emit(f".insn {4 if encoding & 3 == 3 else 2}, {encoding:#x}")

    def directive(self, text):
        self.lines.append(text)

    def new_label(self, stem=".L"):
        return f"{stem}{next(self._labels)}"

    def place(self, label):
        self.directive(f"{label}:")

    def constant(self, register, value):
        self.emit(f"lui {register}, %hi({value})")
        self.emit(f"addi {register}, {register}, %lo({value})")

    def free(self):
        return [register for register in self.pool if register not in self.held]

    def scratch(self):
        """A register to overwrite: often the last one written."""
        if self._latest in self.held or self.chance(0.65):
            self._latest = self.random.choice(self.free())
        return self._latest

    def dest(self):
        return ZERO if self.chance(0.07) else self.scratch()

    def source(self):
        if self.chance(0.4):
            return self._latest
        return ZERO if self.chance(0.08) else self.random.choice(self.pool)

    @contextmanager
    def using(self, **settings):
        before = {name: getattr(self, name) for name in settings}
        vars(self).update(settings)
        yield
        vars(self).update(before)

    @contextmanager
    def holding(self, register=None):
        """A register that the pieces inside may read, but not write."""
        register = register or self.scratch()
        with self.using(held=(*self.held, register)):
            yield register

    @contextmanager
    def out_of_line(self):
        lines = []
        with self.using(lines=lines, instructions=self.instructions):
            yield
        self.elsewhere += lines

    def pieces(self, how_many, mix=None):
        has_room = len(self.free()) > _MOST_HELD_BY_A_PIECE and self.depth < _DEEPEST
        mix = (mix or self.mix) if has_room else self.leaves
        with self.using(depth=self.depth + 1):
            for piece in self.random.choices(list(mix), list(mix.values()), k=how_many):
                piece(self)

    def some(self, most=3):
        self.pieces(self.random.randint(0, most))

    def gap(self):
        """Puts a producer and its consumer at each distance that the pipeline can tell apart."""
        self.pieces(self.random.choice((0, 0, 0, 1, 1, 2)), self.leaves)
