"""A fault ends the run with one message, the same on both simulators, that says where and why."""

import re

import pytest

from tests.run.support import assert_refused, c_program, each_simulator, run

LINES = "CSRAM_DATA csram_line_t lines[2];"
RECURSE = (
    "int recurse(int n) { volatile char pad[100]; pad[0] = n; return recurse(n + 1) + pad[0]; }"
)
TRAP_AGAIN = '__attribute__((naked, aligned(256))) void again(void) { __asm__("unimp"); }'

# By name: the body of a function, and the cause that the message must give.
FAULTS = {
    "load": ("*(volatile int *)0x12345678;", "load at unmapped address 0x12345678"),
    "store": ("*(volatile char *)0x80100000 = 1;", "store at unmapped address 0x80100000"),
    "null": ("volatile int *volatile p = 0; *p = 1;", "store at unmapped address 0x00000000"),
    "below the stack": ("*(volatile int *)0x7FFFFFF0 = 1;", "unmapped address 0x7ffffff0"),
    "past the C-SRAM": ("*(volatile int *)0x40040000;", "load at unmapped address 0x40040000"),
    "jump": ("((void (*)(void))0x1234)(); puts(0);", "jump to 0x00001234, outside RAM"),
    "illegal": ('__asm__(".word 0xFFFFFFFF");', "illegal instruction"),
    "ecall": ('__asm__("ecall");', "ecall with no trap handler"),
    "ebreak": ("__builtin_trap();", "ebreak with no trap handler"),
    "wfi": ('__asm__("wfi");', "no interrupt will come"),
    "big frame": ("volatile char big[400000]; big[0] = 1;", "stack overflow"),
    "extension": ("_cm_sponge(CSRAM_SHA3(256));", "needs the extension keccak"),
    "opcode": ("*(volatile int *)0xA3FC0000 = 0;", "unknown opcode 0xff"),
    "range": ("_cm_add16_mmm_raw(60000, 0);", "out of range (16384 lines)"),
    "window load": ("*(volatile int *)0xA0000000;", "takes only aligned `sw`"),
    "window byte": ("*(volatile char *)0xA0000000 = 1;", "takes only aligned `sw`"),
    "misaligned": ("_cm_add16_rmr(&lines[0].u8[2]);", "is misaligned"),
    "outside": ("static csram_line_t in_ram; _cm_add16_rmr(&in_ram);", "outside the C-SRAM"),
    "region": ("csram_region_end();", "ended with none open"),
    "regions": ('for (;;) csram_region_begin("a");', "regions are open at once"),
    "name": ("csram_region_begin(0);", "is not a string in memory"),
    "random": ("csram_random_word();", "more than the 0 random bytes"),
    "endless": ("for (;;) {}", "still running after 50,000 cycles"),
}


def faulty(folder, body, before=""):
    culprit = f"__attribute__((noipa)) void culprit(void) {{ {body} }}"
    return c_program(folder, 'culprit(); puts("survived");', f"{LINES}\n{before}\n{culprit}")


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_with_its_place(tmp_path, name):
    body, cause = FAULTS[name]
    flags = ("--check", "--cflags=-w", "--max-cycles", 50_000)
    rtl, spike = (run(faulty(tmp_path, body), *flags, "--sim", s) for s in ("verilator", "spike"))
    assert_refused(rtl, 1, cause)
    assert re.fullmatch(r"csram: .* \(pc 0x800[0-9a-f]{5} in culprit\)\n", rtl.err)
    assert rtl.out == ""
    assert spike == rtl


@each_simulator
def test_endless_recursion_is_a_stack_overflow(tmp_path, sim):
    outcome = run(faulty(tmp_path, "recurse(0);", RECURSE), "--sim", sim)
    assert_refused(outcome, 1, "stack overflow", "in recurse)")


@each_simulator
def test_a_handler_that_traps_does_not_hang(tmp_path, sim):
    body = '__asm__("csrw mtvec, %0; ecall" : : "r"(again));'
    outcome = run(faulty(tmp_path, body, TRAP_AGAIN), "--sim", sim)
    assert_refused(outcome, 1, "illegal instruction", "in again)")


@each_simulator
def test_what_was_printed_before_a_fault_is_shown(tmp_path, sim):
    outcome = run(faulty(tmp_path, 'printf("so far"); __builtin_trap();'), "--sim", sim)
    assert (outcome.status, outcome.out) == (1, "so far")


def test_a_failed_assertion_ends_the_run(tmp_path):
    outcome = run(faulty(tmp_path, "assert(1 + 1 == 3);", "#include <assert.h>"))
    assert_refused(outcome, 1, "exit code 134")
    assert "1 + 1 == 3" in outcome.out
