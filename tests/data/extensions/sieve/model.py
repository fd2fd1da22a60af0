class Engine:
    status = 0

    def sieve(self, source, dest, bound):
        words = [source[at : at + 8] for at in range(0, len(source) - 7, 8)]
        kept = [word for word in words if int.from_bytes(word, "little") % 4096 < bound]
        kept = kept[: len(dest) // 8]
        self.status += len(kept)
        return b"".join(kept) + dest[8 * len(kept) :]
