"""Random streams: the RTL does what the numpy model does, and the streams reach every path."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from csram.config import load_config
from csram.config.memory_map import RAM_BASE
from csram.verify.check import check_streams, check_timing
from csram.verify.reference import replay
from csram.verify.testbench import Episode, Testbench
from tests.hardware.support import CONFIGS, FIVE_AES_STAGES, SLOW, WIDE, assemble, bench, variation

INSTRUCTIONS = {
    "base-64-bits-1-bank": 12_000,
    "mac16-unshared": 20_000,
    "full": 30_000,
    "tile": 20_000,
    "vector": 30_000,
    "lattice-5-aes-stages": 20_000,
    "streaming": 20_000,
}
OTHER_ENGINES = (("keccak_rounds_per_cycle", 2), ("keccak_squeeze_words", 2), ("aes_stages", 5))
# A repeated instruction or an engine's job counts as one, but is slower.
LONG = {
    "plain": (variation("plain"), 1000),
    "mac16": (variation("mac16"), 500_000),
    "base-64-bits-1-bank": (CONFIGS["base-64-bits-1-bank"], 200_000),
    "mac16-unshared": (CONFIGS["mac16-unshared"], 200_000),
    "full-128-bits": (CONFIGS["full"], 300_000),
    "full-256-bits-2-banks": (
        variation("full", [SLOW], line_bits=256, banks=2, options=OTHER_ENGINES),
        100_000,
    ),
    "full-256-KiB": (load_config("full"), 30_000),
    "wide-8-banks": (WIDE, 50_000),
    "hash-64-bits-2-banks": (variation("hash", ["bitpack"], line_bits=64, banks=2), 40_000),
    "hash-5-aes-stages": (variation("hash", banks=2, options=FIVE_AES_STAGES), 40_000),
    "streaming": (CONFIGS["streaming"], 200_000),
    "tile-64-bits": (variation("tile", line_bits=64), 50_000),
    "tile-128-bits": (CONFIGS["tile"], 100_000),
    "tile-256-bits": (variation("tile", line_bits=256), 50_000),
    "vector-64-bits-2-banks": (variation("vector", line_bits=64, banks=2), 100_000),
    "vector-128-bits": (CONFIGS["vector"], 100_000),
    "vector-1024-bits": (variation("vector", line_bits=1024), 50_000),
    "lattice-64-bits": (variation("lattice", line_bits=64), 50_000),
    "lattice-128-bits": (variation("lattice"), 100_000),
    "lattice-256-bits": (variation("lattice", line_bits=256), 50_000),
}
each_config = pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.quick) if n == "full" else n for n in CONFIGS]
)


@cache
def tally_of(name):
    return check_streams(bench(name), INSTRUCTIONS[name])


@each_config
def test_rtl_matches_the_model_in_every_opcode_and_mode(name):
    assert tally_of(name).missed(CONFIGS[name]) == []


def test_streams_reach_every_stall_forwarding_path_and_fault():
    points = Counter()
    for name in CONFIGS:
        points.update(tally_of(name).points)
    assert len(points) > 60
    assert [point for point, count in points.items() if not count] == []


@pytest.mark.parametrize("skew", range(4))
@pytest.mark.parametrize("copy", ["dma_in_m", "dma_out_m"])
def test_the_dma_loses_no_byte_while_the_alu_keeps_its_bank_from_it(copy, skew):
    """The random streams seldom hold a bank for long enough to fill the DMA's ring."""
    testbench, random = bench("streaming"), Random(skew)
    config = testbench.config
    program = f"""param 7 403; param 8 403; {copy} 0 {RAM_BASE + 100 + skew};
        param 0 0x10028; repeat 4; bcast8_m 64 1"""
    episode = Episode(
        random.randbytes(config.size_bytes), assemble(config, program), random.randbytes(2048)
    )
    run = testbench.play([episode])
    assert run.outcomes == [replay(config, [episode])[1]]
    assert run.timings[0][-1] - run.timings[0][0] > 403 / 4 + 30


@each_config
def test_timing_does_not_depend_on_data(name):
    check_timing(bench(name))


@pytest.mark.long
@pytest.mark.parametrize("name", LONG)
def test_rtl_matches_the_model_on_long_streams(name):
    config, instructions = LONG[name]
    testbench = Testbench.build(config)
    assert check_streams(testbench, instructions, seed=1).missed(config) == []
    check_timing(testbench, seed=1)
