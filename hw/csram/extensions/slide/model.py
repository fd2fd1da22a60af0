"""Behaviour of the slides."""

from csram.isa.lanes import Lanes


class Unit:
    kept: Lanes | int = 0

    def slide(self, a: Lanes, b: Lanes, width: int, slide_bytes: int) -> Lanes:
        return (a | b << width) >> 8 * slide_bytes

    def slide_first(self, a: Lanes) -> None:
        self.kept = a

    def slide_next(self, a: Lanes, width: int, slide_bytes: int) -> Lanes:
        first, self.kept = self.kept, a
        return self.slide(first, a, width, slide_bytes)
