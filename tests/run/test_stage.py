"""The stage before the C-SRAM: what it costs, and that a run still reads in program order."""

import re
from dataclasses import replace

import pytest

from csram.sim.run import simulate
from tests.command import csram
from tests.run.support import assert_refused, c_program, job_for, run

BOTH = ("verilator", "spike")
# `slow()` keeps the C-SRAM busy, and `fill()` then leaves two of its instructions in the stage.
PRELUDE = """
CSRAM_BANK(0) csram_line_t lines[200];
uint32_t word;
#define ASM(text, ...) __asm__ volatile(text : : __VA_ARGS__ : "t0", "t1", "t2", "memory")
#define slow() (csram_loop(0, 200, 1, 0, 0), csram_repeat(1), _cm_bcast8_m(lines, 1))
#define fill() do { slow(); _Pragma("GCC unroll 4") \
                    for (int i = 2; i < 6; i++) _cm_bcast8_m(lines, i); } while (0)
"""


def on_both(folder, body, before="", **fields):
    job = job_for(c_program(folder, body, PRELUDE + before), hw="full", **fields)
    return [simulate(replace(job, sim=sim)) for sim in BOTH]


@pytest.mark.parametrize(
    ("accesses", "extra"),
    [
        (".rept 8; sw zero, 0(%0); .endr", 0),
        (".rept 8; sw zero, 0(%0); lw t1, 0(%1); .endr", 0),
        (".rept 8; lw t1, 0(%0); nop; .endr", 8),
        (".rept 4; lw t1, 0(%0); lw t2, 4(%0); .endr", 4),
        (".rept 8; lw t1, 0(%1); sw zero, 0(%1); .endr", 0),
    ],
    ids=["stores", "stores among RAM loads", "single loads", "loads in a row", "RAM alone"],
)
def test_a_store_costs_no_cycle_and_a_load_one_or_a_half(tmp_path, accesses, extra):
    body = f"""
        csram_line_t *line = lines;
        uint32_t *in_ram = &word;
        __asm__ volatile("" : "+r"(line), "+r"(in_ram));
        csram_region_begin("it");
        ASM("{accesses}", "r"(line), "r"(in_ram));
        csram_region_end();
    """
    region = on_both(tmp_path, body)[0].regions["it"]
    assert region.cycles - region.instructions == extra + 1  # the marker's own cycle


def test_sync_holds_the_core_until_the_csram_is_idle(tmp_path):
    body = 'csram_mark_begin("it"); slow(); _cm_sync(); csram_phase("after"); csram_mark_end();'
    region = on_both(tmp_path, body)[0].regions["it"]
    assert not region.ended_busy
    assert region.phases["other"].cycles > 200 > 10 > region.phases["after"].cycles


def test_the_cycle_counter_read_after_sync_has_the_wait_in_it(tmp_path):
    body = """
        uint32_t before, after;
        __asm__ volatile("csrr %0, mcycle" : "=r"(before));
        slow();
        _cm_sync();
        __asm__ volatile("csrr %0, mcycle" : "=r"(after));
        return after - before;
    """
    assert 200 < on_both(tmp_path, body)[0].exit_code < 250


# Branches are the only instructions that the core can finish while a marker waits.
BRANCHES = """
    for (int i = 0; i < 2; i++) {
      fill();
      csram_region_begin("it");
      ASM(".rept 3; bne zero, zero, 1f; .endr; 1:", "i"(0));
      fill();
      csram_region_end();
      ASM(".rept 5; bne zero, zero, 1f; .endr; 1:", "i"(0));
    }
"""


def test_what_runs_while_a_marker_waits_counts_after_it(tmp_path):
    rtl, fast = (result.regions["it"] for result in on_both(tmp_path, BRANCHES))
    assert (rtl.instructions, rtl.csram_instructions) == (
        fast.instructions,
        fast.csram_instructions,
    )


def test_a_regions_trace_and_profile_have_its_own_instructions(tmp_path):
    source, trace = c_program(tmp_path, BRANCHES, PRELUDE), tmp_path / "trace"
    result = csram("run", source, "--json", "--profile", "--trace", trace, "--region", "it").json
    region, main = result["regions"]["it"], result["profile"]["functions"]["main"]
    assert (main["cycles"], main["instructions"]) == (region["cycles"], region["instructions"])
    retired = re.findall(r"^ *\d+  [0-9a-f]{8}  (\w+)", trace.read_text(), re.MULTILINE)
    assert retired.count("bnez") == 2 * 3
    assert retired[:3] == ["bnez"] * 3 and retired[-1] == "sw"


def test_a_trace_names_the_store_that_an_instruction_came_from(tmp_path):
    body = "slow(); for (int i = 0; i < 2; i++) _cm_bcast8_m(lines, i);\n"
    body += "_cm_bcast16_m(lines, 7);\nword = 1;\nword += lines[0].u32[0];"
    source, trace = c_program(tmp_path, body, PRELUDE), tmp_path / "trace"
    csram("run", source, "--trace", trace)
    line = source.read_text().partition("_cm_bcast16_m")[0].count("\n") + 1
    assert re.search(rf"accept +bcast16_m .* program.c:{line} main  \(waited", trace.read_text())


def test_no_store_passes_a_marker(tmp_path):
    body = """
        static char name[] = "a";
        slow();
        ASM("li t1, 98; lui t0, 0x20000; sw %0, 12(t0); sb t1, 0(%0)", "r"(name));
    """
    assert [list(result.regions) for result in on_both(tmp_path, body)] == [["a"], ["a"]]


@pytest.mark.parametrize(
    "later",
    ["*(volatile uint32_t *)&word = 1", "_cm_bcast8_m(lines, 9)", "putchar(33)"],
    ids=["RAM", "C-SRAM", "console"],
)
def test_tohost_ends_the_run_after_the_earlier_requests_and_before_the_later(tmp_path, later):
    body = f"fill(); tohost = 7; for (;;) {later};"
    rtl, fast = on_both(tmp_path, body, "volatile uint32_t tohost;", dumps=("lines",))
    assert (rtl.exit_code, rtl.dumps["lines"][0]) == (3, 5)
    assert (rtl.instructions, rtl.memory, rtl.console) == (fast.instructions, fast.memory, "")


@pytest.mark.parametrize(
    "afterwards",
    ["", "__builtin_trap();", '__asm__("wfi");', "*(volatile int *)8 = 0;", "tohost = 1;"],
    ids=["nothing", "trap", "sleep", "unmapped", "tohost"],
)
def test_a_fault_names_its_instruction_however_far_the_core_has_run_on(tmp_path, afterwards):
    culprit = """
        volatile uint32_t tohost;
        __attribute__((noipa)) void culprit(void) {
          slow(); _cm_bcast8_m(lines, 2); _cm_bcast8_m(lines, 3); _cm_add16_mmm_raw(60000, 0);
        }
    """
    source = c_program(tmp_path, f"culprit(); {afterwards}", PRELUDE + culprit)
    rtl, fast = (run(source, "--hw", "full", "--sim", sim) for sim in BOTH)
    assert_refused(rtl, 1, "add16_mmm line 60000", "in culprit)")
    assert rtl == fast
