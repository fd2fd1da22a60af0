"""Behaviour of the tile. Its arrays are indexed by row, then group, then lane."""

import numpy as np

from csram.isa.lanes import Lanes, grouped, signed, to_lanes, to_line


class Unit:
    def __init__(self) -> None:
        self.sums: Lanes = np.zeros((1, 1, 1), dtype=np.int64)  # broadcast to the first operand
        self.incoming: list[Lanes] = []
        self.outgoing: list[Lanes] = []

    def outer(self, a: Lanes, b: Lanes) -> None:
        self.sums = (self.sums + _row_factors(a) * grouped(b)) & 0xFFFF

    def touter(self, a: Lanes, b: Lanes) -> None:
        self.outer(a, self.transpose(b))

    def louter(self, a: Lanes, b: Lanes) -> None:
        y = _row_factors(np.stack([a & 0xFFFF, a >> 16], axis=1).ravel())
        x = signed(b[0] >> 8 * np.arange(len(y) // 2) & 0xFF, 8)
        sums = np.broadcast_to(self.sums, (*y.shape[:2], len(y)))
        wide = sums[..., 0::2] + (sums[..., 1::2] << 16) + y * x
        self.sums = np.stack([wide, wide >> 16], axis=-1).reshape(sums.shape) & 0xFFFF

    def tile_shift(self, a: Lanes, width: int) -> Lanes:
        last = grouped(to_lanes(to_line(a, width, width // 8), 16))
        first, *others = np.broadcast_to(self.sums, (last.shape[1], *last.shape))
        self.sums = np.array([*others, last])
        return to_lanes(to_line(first.ravel(), 16, width // 8), width)

    def transpose(self, a: Lanes) -> Lanes:
        column = self.outgoing.pop(0).ravel() if self.outgoing else np.zeros_like(a)
        self.incoming.append(grouped(a))
        if len(self.incoming) == grouped(a).shape[1]:
            self.outgoing, self.incoming = list(np.array(self.incoming).T), []
        return column


def _row_factors(a: Lanes) -> Lanes:
    return signed(grouped(a) & 0xFF, 8).T[..., np.newaxis]
