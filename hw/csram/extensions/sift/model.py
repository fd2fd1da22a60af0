"""Behaviour of the rejection sampler."""

from csram.isa.lanes import low_first_fields


class Engine:
    status = 0

    def sift16(self, source: bytes, dest: bytes, imm: int, sift_bound: int) -> bytes:
        values = low_first_fields(source, imm)
        kept = values[values < sift_bound][: len(dest) // 2]
        self.status = (self.status + len(kept)) % 2**32
        return bytes(kept.astype("<u2").tobytes()) + dest[2 * len(kept) :]
