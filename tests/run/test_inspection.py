"""--profile, --trace and --waves show what the run did, and change nothing in it."""

import hashlib
import re
import struct

import pytest
from pywellen import Waveform

from tests.command import csram
from tests.run.support import PROGRAMS, assert_refused

SOURCE = PROGRAMS / "inspected.c"


def inspect(*flags):
    outcome = csram("run", SOURCE, "--json", "--max-cycles", 100_000, *flags)
    assert outcome.status == 0, outcome.err
    return outcome.json


def retired_cycles(trace):
    return [int(cycle) for cycle in re.findall(r"^ *(\d+)  [0-9a-f]{8}  ", trace, re.MULTILINE)]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inspected")
    result = inspect("--flamegraph", folder / "stacks", "--trace", folder / "trace")
    return result | {name: (folder / name).read_text() for name in ("stacks", "trace")}


def test_looking_changes_no_count(whole):
    unobserved = inspect()
    assert {key: whole[key] for key in unobserved} == unobserved


def test_a_profile_accounts_for_every_cycle_and_instruction(whole):
    profile = whole["profile"]
    for key in ("cycles", "instructions", "csram_instructions"):
        assert sum(function[key] for function in profile["functions"].values()) == whole[key]
    assert sum(profile["core_stalls"].values()) == whole["cycles"] - whole["instructions"]
    assert profile["csram_activity"] == whole["activity"]
    assert sum(profile["opcodes"].values()) == profile["bus"]["csram_instructions"]
    assert profile["opcodes"]["add16"] == 2
    assert profile["bank_writes"] == [0, 1, 3, 4]


def test_a_profile_follows_calls_and_folds_recursion(whole):
    functions = whole["profile"]["functions"]
    descend, divide = functions["descend"], functions["divide"]
    assert (descend["calls"], divide["calls"], functions["add"]["calls"]) == (20, 5, 1)
    assert descend["cycles_with_callees"] == descend["cycles"] + divide["cycles"]
    stacks = dict(line.rsplit(" ", 1) for line in whole["stacks"].splitlines())
    assert int(stacks["_start;csram_start;main;descend;divide"]) == divide["cycles"]
    assert sum(map(int, stacks.values())) == whole["cycles"]


def test_a_region_limits_the_profile_and_the_trace(tmp_path):
    result = inspect("--profile", "--trace", tmp_path / "trace", "--region", "cpu")
    region, profile = result["regions"]["cpu"], result["profile"]
    assert profile["cycles"] == region["cycles"]
    assert len(retired_cycles((tmp_path / "trace").read_text())) == region["instructions"]
    stalls = profile["core_stalls"]
    assert stalls["bus"] == 1  # the closing marker's cycle in the stage
    assert stalls["load_use"] > 0 and stalls["multiply_divide"] >= 5 * 25
    assert profile["opcodes"] == {}


def test_the_profile_prints_as_tables():
    assert re.search(r"divide +5 ", csram("run", SOURCE, "--profile").out)


def test_a_trace_gives_source_lines_symbols_lanes_and_stalls(whole):
    trace = whole["trace"]
    assert len(retired_cycles(trace)) == whole["instructions"]
    assert re.search(r"waited \d+: multiply_divide", trace)
    line = SOURCE.read_text().partition("_cm_add16_mmm")[0].count("\n") + 1
    words = " ".join(trace.split())
    assert f"accept add16_mmm sum[0], left[0], right[1] inspected.c:{line} add" in words
    assert (
        "stalled 1: bank) left[0] 0001 0002 0003 0004 0005 0006 0007 0008"
        " right[1] 0010 0010 0010 0010 0010 0010 0010 ffff"
        " -> sum[0] 0011 0012 0013 0014 0015 0016 0017 0007"
    ) in words


def test_a_trace_follows_the_sequencer_and_the_engines(whole):
    words = " ".join(whole["trace"].split())
    for n in range(3):
        assert f"-> copies[{n}] 0012 0014 0016 0018 001a 001c 001e 000f" in words
    digest = hashlib.sha3_256(struct.pack("<8H", *range(1, 9))).digest()
    assert re.search(rf"engine squeeze_m \S+ main -> digest\[1\] {digest[16:].hex(' ')}", words)


def test_a_cycle_range_limits_the_trace(whole, tmp_path):
    inspect("--trace", tmp_path / "trace", "--cycles", "100:200")
    expected = [cycle for cycle in retired_cycles(whole["trace"]) if 100 <= cycle <= 200]
    assert retired_cycles((tmp_path / "trace").read_text()) == expected != []


def test_a_trace_runs_up_to_a_fault(tmp_path):
    outcome = csram("run", SOURCE, "--cflags=-DFAULT", "--trace", tmp_path / "trace", status=1)
    assert_refused(outcome, 1, "unmapped address")
    pc = re.search(r"pc 0x(\w+)", outcome.err)[1]
    assert pc in (tmp_path / "trace").read_text().splitlines()[-1]


def test_waves_show_a_region_cycle_by_cycle(tmp_path):
    path = tmp_path / "my waves.fst"
    trace = ("--trace", tmp_path / "trace")
    result = inspect("--hw", "mac16", "--waves", path, *trace, "--region", "csram")
    waves = Waveform(str(path))

    def changes(name):
        return list(waves[f"TOP.sim_top.{name}"].signal)

    assert sum(level for _, level in changes("clk_i")) == result["regions"]["csram"]["cycles"]
    (accepted,) = (t for t, level in changes("u_soc.u_csram.u_wrapper.accepted") if level)
    assert (accepted + 10, 1) in changes("u_soc.u_csram.clk_i")
    assert f" {accepted // 10}  accept " in (tmp_path / "trace").read_text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--profile", "--sim", "spike"], "needs --sim verilator"),
        (["--region", "cpu"], "need --profile"),
        (["--profile", "--cycles", "9:1"], "after the last"),
        (["--profile", "--cycles", "soon"], "FIRST:LAST"),
        (["--profile", "--cycles", "1,000,000:"], "the run ends after"),
        (["--profile", "--region", "cpus"], "its regions: cpu, csram"),
        (["--waves", "no/such/folder.fst"], "there is no folder"),
    ],
)
def test_what_cannot_be_shown_is_refused(flags, cause):
    assert cause in csram("run", SOURCE, *flags, status=2).err
