"""Both back ends of FIPS 202 agree with hashlib, however the calls cut message and hash."""

import hashlib
from itertools import cycle

import numpy as np
import pytest

from tests.lib.support import CPU, ENGINE, PROGRAMS, random_bytes, run_with
from tests.run.support import assert_refused, run
from tests.tiers import long

# In the order of programs/fips202.c.
BEGIN, ABSORB, SQUEEZE, WIPE = range(1, 5)
FUNCTIONS = ("shake_128", "shake_256", "sha3_224", "sha3_256", "sha3_384", "sha3_512")

MESSAGE = random_bytes(1024)
UNTOUCHED = 0xA5
ODD_PIECES = (1, 0, 2, 13, 8, 3, 129, 5, 16, 7, 169)
BACK_ENDS = {
    "cpu": (CPU,),
    "engine-64": (ENGINE, "--hw=full", "--line-bits=64", "--banks=16", "--sim=spike"),
    "engine-128-rtl": (ENGINE, "--hw=full", "--sim=verilator"),
    "engine-1024": (ENGINE, "--hw=lattice-wide"),
    "engine-1024-rtl": (ENGINE, "--hw=wide", "--sim=verilator"),
}
each_back_end = pytest.mark.parametrize(
    "back_end", [long(n) if n in ("engine-64", "engine-1024-rtl") else n for n in BACK_ENDS]
)


def cut(length, pieces):
    for piece in cycle(pieces):
        yield min(piece, length)
        length -= piece
        if length <= 0:
            return


class Script:
    """Calls for the program, and the output that they must give."""

    def __init__(self):
        self.steps, self.expected = [], bytearray()

    def add(self, name, absorbed, squeezed):
        """Each hash has other alignments than the one before, and a spare byte after it."""
        at = start = len(self.steps) % 7
        self.steps.append((BEGIN, FUNCTIONS.index(name), 0))
        for length in absorbed:
            self.steps.append((ABSORB, at, length))
            at += length
        state = hashlib.new(name, MESSAGE[start:at].tobytes())
        at = len(self.expected)
        for length in squeezed:
            self.steps.append((SQUEEZE, at, length))
            at += length
        length = at - len(self.expected)
        self.expected += state.digest()[:length] if state.digest_size else state.digest(length)
        self.expected.append(UNTOUCHED)

    def run(self, folder, *arguments, message=MESSAGE):
        output = np.full(len(self.expected), UNTOUCHED, np.uint8)
        loads = {"steps": np.array(self.steps, np.uint32), "message": message, "output": output}
        arguments = (*arguments, "--max-cycles=20000000")
        document, (output,) = run_with(
            folder, "fips202.c", *arguments, loads=loads, dumps=["output"]
        )
        return document, output[: len(self.expected)].tobytes()


def around(rate):
    return (0, 1, 7, 8, 9, *range(rate - 2, rate + 2), 2 * rate - 1, 2 * rate, 3 * rate + 5)


@pytest.mark.cross_product
@each_back_end
@pytest.mark.parametrize("name", FUNCTIONS)
def test_any_lengths_in_any_pieces_match_hashlib(name, back_end, tmp_path):
    script, rate, digest = Script(), hashlib.new(name).block_size, hashlib.new(name).digest_size
    script.add(name, [], [digest or rate])
    for length, out in zip(around(rate), reversed(around(rate)), strict=True):
        out = digest or out
        script.add(name, [length], [out])
        for pieces in (ODD_PIECES, (rate,), (rate - 1, 1, 0, 2 * rate)):
            script.add(name, cut(length, pieces), cut(out, pieces))
    script.add(name, [1] * (rate + 9), [0] + [1] * (digest or rate + 9))
    assert script.run(tmp_path, *BACK_ENDS[back_end])[1] == script.expected


@each_back_end
def test_a_hash_owes_nothing_to_an_abandoned_or_wiped_one(back_end, tmp_path):
    script = Script()
    for turn, name in enumerate(FUNCTIONS):
        script.add(FUNCTIONS[turn - 1], [13], [5] * (turn % 2))
        script.steps += [(WIPE, 0, 0)] * (turn % 3 == 2)
        script.add(name, [3], [28])
    assert script.run(tmp_path, *BACK_ENDS[back_end])[1] == script.expected


@pytest.mark.parametrize("library", [CPU, ENGINE])
def test_cycles_do_not_depend_on_the_message(library, tmp_path):
    script = Script()
    script.add("shake_256", cut(300, ODD_PIECES), cut(300, ODD_PIECES))
    (first, right), (second, other) = (
        script.run(tmp_path, library, "--hw=full", "--sim=verilator", message=message)
        for message in (MESSAGE, 0 * MESSAGE)
    )
    assert right == script.expected != other
    assert first["cycles"] == second["cycles"]


def test_the_engine_back_end_names_the_extension_that_it_lacks():
    assert_refused(run(PROGRAMS / "fips202.c", ENGINE), 2, "needs the extension keccak")


def test_a_program_that_links_neither_back_end_is_told_the_flag():
    assert_refused(run(PROGRAMS / "fips202.c"), 2, "need --cflags -lcslib_cpu")
