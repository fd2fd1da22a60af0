"""On random programs, the fast simulator equals the RTL instruction by instruction."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count, pairwise, product

import pytest

from csram.config import load_config
from csram.config.memory_map import RAM_BASE
from csram.support.resources import source_dir
from tests.fast.generator.program import random_assembly, random_job
from tests.fast.ledger import first_difference
from tests.fast.support import (
    GEARS,
    HARDWARE,
    SEEDS,
    assert_same,
    each_hardware,
    on_fast,
    reference,
    run,
    run_with_ledger,
)
from tests.hardware.support import SLOW, STREAMING_SOC
from tests.tiers import long

LONG_INSTRUCTIONS, LONG_TURNS = 20_000_000, 12
LONG_PIECES = ("mac16", *HARDWARE) * 2
_RULES_HEADER = (source_dir("sim") / "fast" / "rules.h").read_text()
RULES = re.findall(r"^ +RULE\((\w+)\)", _RULES_HEADER, re.MULTILINE)


def assert_same_in_both_gears(rtl):
    runs = {gear: run_with_ledger(on_fast(rtl.job, gear)) for gear in reversed(GEARS)}
    for fast in runs.values():
        assert_same(rtl, fast)
    assert runs["pipeline"].block_share == 0
    assert 0.15 < runs["blocks"].block_share < 0.85


@each_hardware
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program_equals_the_rtl(hw, seed):
    assert_same_in_both_gears(reference(hw, seed))


@pytest.mark.parametrize("seed", [0, long(1), long(2)])
def test_the_core_and_the_dma_share_the_ram_as_on_the_rtl(seed):
    rtl = run_with_ledger(random_job(STREAMING_SOC, seed, turns=4))
    assert rtl.fault is None
    assert rtl.result.activity["dma_busy"] > 1000
    assert_same_in_both_gears(rtl)


@pytest.mark.long
@pytest.mark.parametrize(("piece", "hw"), list(enumerate(LONG_PIECES)))
def test_twenty_million_random_instructions_equal_the_rtl(piece, hw):
    """A piece goes on until it has its share of the total."""
    share, compared = LONG_INSTRUCTIONS / len(LONG_PIECES), 0
    seeds = count(len(SEEDS) + piece, len(LONG_PIECES))
    for seed, _ in zip(seeds, range(100), strict=False):
        rtl = run_with_ledger(random_job(hw, seed, LONG_TURNS))
        assert rtl.fault is None
        assert_same_in_both_gears(rtl)
        compared += len(rtl.ledger.instructions)
        if compared >= share:
            break
    assert compared >= share


@pytest.mark.long
@pytest.mark.parametrize(
    "config",
    [load_config("wide", ext=[SLOW]), load_config("mac16", line_bits=64, banks=1, ext=[SLOW])],
    ids=lambda config: config.name,
)
def test_other_widths_and_a_users_slow_extension_equal_the_rtl(config):
    for seed in SEEDS:
        rtl = run_with_ledger(random_job(config, seed, turns=2))
        assert rtl.fault is None
        assert_same_in_both_gears(rtl)


def test_a_rule_that_does_not_exist_cannot_be_switched_off():
    assert "no result" in run(on_fast(reference("full", 0).job, without="nothing")).fault


def test_every_rule_in_the_header_is_tried():
    assert set(re.findall(r"\bRULE\((\w+)\)", _RULES_HEADER)) - {"name"} == set(RULES) != set()


@pytest.mark.parametrize("rule", RULES)
def test_a_timing_rule_that_is_switched_off_is_caught(rule):
    for seed, hw in product(SEEDS, HARDWARE):
        rtl = reference(hw, seed)
        without = run_with_ledger(on_fast(rtl.job, without=rule))
        if first_difference(rtl.ledger, without.ledger):
            assert len(without.ledger.instructions) > 10, without.fault
            assert first_difference(rtl.ledger, run_with_ledger(on_fast(rtl.job)).ledger) is None
            return
    pytest.fail(f"no program needs the rule {rule}")


@each_hardware
def test_random_contents_at_power_on_change_nothing_between_the_two(hw):
    assert_same_in_both_gears(run_with_ledger(replace(reference(hw, 0).job, power_on_seed=7)))


def test_a_seed_decides_its_program():
    config = reference("full", 0).job.config
    assert random_assembly(config, 1) == random_assembly(config, 1) != random_assembly(config, 2)


def _redirect(word):
    if word & 3 == 1:
        return {1: "c.jal", 5: "c.j", 6: "c.branch", 7: "c.branch"}.get(word >> 13 & 7)
    if word & 0xE07F == 0x8002:
        return "c.jalr" if word & 0x1000 else "c.jr"
    if word & 0x7F == 0x67 and word >> 7 & 31 == word >> 15 & 31:
        return "jalr to its own link"
    return (
        "mret"
        if word == 0x3020_0073
        else {0x63: "branch", 0x67: "jalr", 0x6F: "jal"}.get(word & 0x7F)
    )


@each_hardware
def test_the_programs_take_every_kind_of_jump_to_every_kind_of_target(hw):
    taken = Counter()
    for seed in SEEDS:
        rtl = reference(hw, seed)
        ram = rtl.result.memory.ram
        for at, to in set(pairwise((rtl.ledger.instructions[:, 1] - RAM_BASE).tolist())):
            if to - at not in (2, 4) and (
                kind := _redirect(int.from_bytes(ram[at : at + 4], "little"))
            ):
                taken[kind, to % 4, ram[to] & 3 == 3] += 1
    assert len(taken) == 10 * 2 * 2 and min(taken.values()) >= 3, taken


@each_hardware
def test_the_programs_keep_every_unit_busy_and_stall_the_bus(hw):
    results = [reference(hw, seed).result for seed in SEEDS]
    activity = sum((Counter(result.activity) for result in results), Counter())
    config = reference(hw, 0).job.config
    units = {f"{engine.name}_busy" for engine in config.isa.of_kind("engine")}
    units |= {"alu_busy", "stall_bank", "stall_hazard"} if config.has("alu") else set()
    assert units | {"bus_stall"} <= set(activity)
    assert all(result.regions and result.console and result.stack_bytes for result in results)
