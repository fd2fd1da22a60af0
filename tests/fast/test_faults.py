"""A run ends on the fast simulator as it does on the RTL, with the same message."""

import pytest

from csram.workloads.program import CHECK_MACRO
from tests.fast.support import (
    assembly_job,
    command,
    long_command,
    run_with_ledger,
    same_in_both_gears,
)
from tests.run.support import job_for
from tests.run.test_faults import FAULTS, RECURSE, TRAP_AGAIN, faulty

# By name: the body of a function, what it needs before it, and the cause in the message.
IN_C = {name: (body, "", cause) for name, (body, cause) in FAULTS.items()} | {
    "recursion": ("recurse(0);", RECURSE, "stack overflow"),
    "handler": ('__asm__("csrw mtvec, %0; ecall" : : "r"(again));', TRAP_AGAIN, "in again)"),
    "printed": ('printf("so far"); __builtin_trap();', "", "ebreak"),
}
RAM_END = "li a1, 0x80100000;"
# By name: assembly, and the cause.
AT_THE_EDGES = {
    "load across the end of RAM": (f"{RAM_END} lw a0, -2(a1)", "load at unmapped"),
    "store across the end of RAM": (f"{RAM_END} sw a1, -1(a1)", "store at unmapped"),
    "load across the start of RAM": ("li a1, 0x80000000; lh a0, -1(a1)", "load at unmapped"),
    "store across the C-SRAM's end": ("li a1, 0x40040000; sh a1, -1(a1)", "store at unmapped"),
    "misaligned window": ("li a1, 0xA0000002; sw zero, 0(a1)", "only aligned `sw`"),
    "load to x0": ("lw zero, 16(zero)", "load at unmapped"),
    "load before a division": ("lw a0, 16(zero); div a1, a1, a1", "load at unmapped"),
    "store before a jump": ("sw a0, 16(zero); jr zero", "store at unmapped"),
    "store before a trap": ("sw a0, 16(zero); ecall", "store at unmapped"),
    "walk off RAM": (f"{RAM_END} addi a1, a1, -40; 1: sw a1, 0(a1); addi a1, a1, 4; j 1b", "store"),
    "run off RAM": (
        f"{RAM_END} li a2, 0x10001; sw a2, -4(a1); sw a2, -8(a1); fence.i; jr -8(a1)",
        "jump to 0x80100000",
    ),
    "half an instruction in RAM": (
        f"{RAM_END} li a2, 0x130001; sw a2, -4(a1); fence.i; jr -4(a1)",
        "jump to 0x80100002",
    ),
    "jump to the C-SRAM": ("li a1, 0x40000000; jalr a1", "jump to 0x40000000"),
    "jump to a half-word": ("li a1, 0x1002; jalr a1, a1", "jump to 0x00001002"),
    "jal below RAM": ("j . - 0x80000", "outside RAM"),
    "jump to zeros": (f"{RAM_END} jr -256(a1)", "illegal instruction"),
    "mret to nowhere": ("mret", "jump to 0x00000000"),
    "illegal behind a load": ("lw a0, -4(sp); .word 0x00053503", "illegal instruction"),
    "illegal behind a division": ("div a0, a0, a0; .2byte 0", "illegal instruction"),
    "absent CSR": ("csrr a0, 0x7C0", "illegal instruction"),
    "CORE-V on a plain core": (".insn r 0x2B, 3, 0x20, a0, a0, a0", "illegal instruction"),
    "wfi behind a division": ("div a0, a0, a0; wfi", "no interrupt will come"),
    "wfi with interrupts on": ("li a0, -1; csrw mie, a0; csrsi mstatus, 8; wfi", "no interrupt"),
    "misaligned console": ("lui a1, 0x20000; sw a1, 2(a1)", "store at unmapped"),
    "misaligned random word": ("lui a1, 0x20000; lw a0, 9(a1)", "load at unmapped"),
    "handler outside RAM": ("li a1, 0x1000; csrw mtvec, a1; ecall", "ecall with no trap handler"),
    "read of the console": ("lui a1, 0x20000; lw a0, 0(a1)", "load at unmapped"),
}

TOHOST = ".global tohost; .balign 4; tohost: .word 0"
IN_RAM, IN_CSRAM = f".data; {TOHOST}", f'.section .csram.data.tohost, "aw"; {TOHOST}'
COUNT_DOWN = "li a2, {}; 1: sw a2, -4(sp); addi a2, a2, -1; bnez a2, 1b;"
AFTERWARDS = {
    "exit": "exit",
    "spin": "j .",
    "short loop": COUNT_DOWN.format(5) + "exit",
    "long loop": COUNT_DOWN.format(500) + "exit",
    "divisions": "1: div a0, a0, zero; j 1b",
    "branches": ".rept 9; bnez zero, .; .endr; exit",
    "trap": "ebreak",
    "sleep": "wfi",
    "jump": "jr zero",
    "unmapped": "sw zero, 8(zero)",
    "console": "lui a1, 0x20000; 1: sw a1, 0(a1); j 1b",
    "tohost": "li a0, 3; sw a0, tohost, a1; j .",
}


@pytest.mark.parametrize("name", IN_C)
def test_a_fault_in_c_has_the_rtls_message(tmp_path, name):
    body, before, cause = IN_C[name]
    job = job_for(faulty(tmp_path, body, before), "-w", f"-D{CHECK_MACRO}", max_cycles=50_000)
    assert cause in same_in_both_gears(job).fault


@pytest.mark.parametrize("name", AT_THE_EDGES)
def test_a_fault_at_an_edge_comes_after_the_rtls_instructions(name):
    body, cause = AT_THE_EDGES[name]
    job = assembly_job("full", f"{body}; addi a3, a3, 1; addi a3, a3, 1; exit")
    assert cause in same_in_both_gears(job, run_with_ledger).fault


@pytest.mark.parametrize("name", AFTERWARDS)
def test_a_csram_fault_that_surfaces_late_names_the_rtls_instruction(name):
    queued = 2 * command("full", "bcast8_m", immediate=2)
    wrong = command("full", "add16_mmm", dest=60000)
    body = f"{long_command(200)} {queued} {wrong} j 2f; 2: {AFTERWARDS[name]}; {IN_RAM}"
    fault = same_in_both_gears(assembly_job("full", body), run_with_ledger).fault
    assert "add16_mmm line 60000" in fault


@pytest.mark.parametrize("name", ["trap", "sleep", "jump", "unmapped", "tohost", "exit"])
def test_a_run_that_ends_with_the_csram_busy_ends_as_on_the_rtl(name):
    body = f"{long_command(200)} j 2f; 2: {AFTERWARDS[name]}; {IN_RAM}"
    rtl = same_in_both_gears(assembly_job("full", body), run_with_ledger)
    assert (rtl.fault is None) == (name in ("tohost", "exit"))


@pytest.mark.cross_product
@pytest.mark.parametrize("place", [IN_RAM, IN_CSRAM], ids=["RAM", "C-SRAM"])
@pytest.mark.parametrize("store", ["sw", "sb"])
@pytest.mark.parametrize("later", ["sw a1, -4(sp)", "div a0, a0, a0", "nop", "ecall"])
def test_an_odd_value_in_tohost_ends_the_run_and_zero_does_not(place, store, later):
    stores = f"li a0, 0; {store} a0, 0(a1); j 1f; 1: li a0, 11; {store} a0, 0(a1)"
    job = assembly_job("full", f"la a1, tohost; {stores}; 2: {later}; j 2b; {place}")
    assert same_in_both_gears(job, run_with_ledger).result.exit_code == 5


@pytest.mark.parametrize("store", ["sb a0, 1", "sh a0, 2", "sw a0, 2", "sw a0, -2", "sh a0, -1"])
def test_a_store_that_only_overlaps_tohost_acts_as_on_the_rtl(store):
    body = f"la a1, tohost; li a0, 0x3030303; {store}(a1); j 1f; 1: exit"
    job = assembly_job("full", f"{body}; .data; .word 0; {TOHOST}, 0")
    assert same_in_both_gears(job, run_with_ledger).fault is None


def test_a_program_may_start_at_a_half_word():
    job = assembly_job("full", f"{COUNT_DOWN.format(9)} li a0, 4; exit", before_start="c.unimp")
    assert job.program.entry % 4 == 2
    assert same_in_both_gears(job).result.exit_code == 4
