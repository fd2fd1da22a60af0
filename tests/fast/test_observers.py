"""Profiles, traces and timelines are the RTL's, and looking changes no count."""

from dataclasses import replace

import pytest

from csram.inspect.observe import Inspection
from csram.inspect.profile import read_profile
from csram.sim.timeline import read_timeline, timeline_observer
from csram.support.writing import write_all
from tests.fast.generator.program import random_job
from tests.fast.support import (
    assembly_job,
    assert_same,
    each_hardware,
    figures,
    long_command,
    on_fast,
    on_rtl,
    reference,
    run,
    same_in_both_gears,
)
from tests.run.support import PROGRAMS, job_for
from tests.tiers import long

each_inspected = pytest.mark.parametrize("hw", ["full", long("corev-hash"), long("mac16")])
each_window = pytest.mark.parametrize("window", ["whole", "region", "cycles"])


def longest_region(hw):
    regions = reference(hw, 1).result.regions
    return max(regions, key=lambda name: regions[name].instructions)


def bounds(hw, window):
    narrowed = {"region": {"region": longest_region(hw)}, "cycles": {"first": 1234, "last": 5678}}
    return narrowed.get(window, {})


def inspected(job, inspection):
    with inspection.attached(job) as (observed, writers):
        ended = run(observed)
        write_all(writers)
    return ended


def same_trace(job, folder, **window):
    traces = {}
    for each in (on_rtl(job), on_fast(job)):
        inspected(each, Inspection(trace=(path := folder / each.sim), **window))
        traces[each.sim] = path.read_text().splitlines()
    for number, (rtl, fast) in enumerate(zip(*traces.values(), strict=False)):
        assert fast == rtl, "\n".join(["after", *traces["fast"][max(number - 8, 0) : number]])
    assert len(traces["fast"]) == len(traces["verilator"])
    return traces["fast"]


@each_inspected
@each_window
def test_a_profile_is_the_rtls(hw, window):
    unobserved, inspection = reference(hw, 1), Inspection(profile=True, **bounds(hw, window))
    rtl = same_in_both_gears(unobserved.job, lambda job: inspected(job, inspection))
    but_the_profile = {k: v for k, v in rtl.result.observed.items() if k != "profile"}
    assert figures(replace(rtl.result, observed=but_the_profile)) == figures(unobserved.result)
    profile = read_profile(rtl.job, rtl.result)
    assert profile.cycles > 0 and (profile.cycles == rtl.result.cycles) == (window == "whole")


@each_inspected
@each_window
def test_a_trace_is_the_rtls(tmp_path, hw, window):
    assert len(same_trace(random_job(hw, 1, turns=1), tmp_path, **bounds(hw, window))) > 20


def test_a_compiled_programs_profile_and_trace_are_the_rtls(tmp_path):
    job = job_for(PROGRAMS / "inspected.c", hw="full")
    rtl, fast = (inspected(on(job), Inspection(profile=True)) for on in (on_rtl, on_fast))
    assert_same(rtl, fast)
    assert read_profile(fast.job, fast.result).functions["descend"].calls == 20
    assert any("engine" in line for line in same_trace(job, tmp_path))


@pytest.mark.parametrize("ending", ["lw a0, 8(zero); exit", "ecall", "wfi", "j ."])
def test_a_trace_up_to_a_fault_is_the_rtls(tmp_path, ending):
    job = replace(assembly_job("full", long_command(20) + ending), max_cycles=200)
    assert any("bcast8" in line for line in same_trace(job, tmp_path))


@each_hardware
def test_a_timeline_is_the_rtls(hw):
    job = replace(reference(hw, 1).job, observers=(timeline_observer(longest_region(hw)),))
    timeline = read_timeline(job, same_in_both_gears(job).result)
    assert sum(timeline.busy_cycles["cpu"]) > 0


@pytest.mark.parametrize("turns", [30, 3000, 30_000])
def test_a_timeline_whose_bins_end_inside_blocks_is_the_rtls(turns):
    quiet = f"li a2, {turns}; 1: mulh a0, a2, a2; lw a0, -4(sp); addi a2, a2, -1; bnez a2, 1b;"
    begin = "lui a3, 0x20000; la a4, name; sw a4, 12(a3);"
    body = f'{begin} {quiet} {long_command(300)} {quiet} exit; .data; name: .asciz "it"'
    job = assembly_job("full", body)
    job = replace(job, observers=(timeline_observer("it"),), max_cycles=1_000_000)
    assert set(read_timeline(job, same_in_both_gears(job).result).busy_cycles) == {"cpu", "alu"}
