"""Programs print and exit through `tohost`, as riscv-tests do, alike on every simulator."""

import pytest

from csram.sim.backends import BACKENDS
from tests.run.support import assert_refused, c_program, each_simulator, foreign_elf, run, write

WORDS = ".data; .balign 8; .globl tohost, fromhost; tohost: .dword 0; fromhost: .dword 0"
CALL = """
    PLACE volatile uint64_t tohost, fromhost, block[8];
    static int call(int number, int first, const void *second, int third) {
      block[0] = number, block[1] = first, block[2] = (intptr_t)second, block[3] = third;
      tohost = (uintptr_t)block;
      while (!fromhost) {}
      fromhost = 0;
      return block[0];
    }
    static void put(char character) {
      while (tohost) {}
      tohost = 0x0101ull << 48 | (uint8_t)character;
    }
"""


def assembly(folder, body):
    start = ".option norelax; .globl _start; _start: la s0, tohost; li s1, 0x01010000;"
    return write(folder / "program.S", f"{start} {body}; 9: j 9b; {WORDS}\n")


def on_each(source):
    """The exit code and the console. The instructions must agree too, and cycles where counted."""
    rtl, fast, spike = (run(source, "--sim", sim, "--json").json for sim in BACKENDS)
    assert rtl["cycles"] == fast["cycles"]
    for key in ("exit_code", "console", "instructions"):
        assert rtl[key] == fast[key] == spike[key], key
    return rtl["exit_code"], rtl["console"]


def calling(folder, body, place=""):
    return c_program(folder, body, CALL.replace("PLACE", place))


def test_write_prints_and_returns_its_length_and_exit_ends_the_run(tmp_path):
    body = """int n = call(64, 1, "one\\n", 4) + call(64, 2, "two", 2) + call(64, 1, 0, 0);
              call(93, n, 0, 0); return 99;"""
    assert on_each(calling(tmp_path, body)) == (6, "one\ntw")


@each_simulator
@pytest.mark.parametrize("place", ["", "CSRAM_DATA"], ids=["RAM", "C-SRAM"])
def test_every_way_of_printing_keeps_its_order(tmp_path, sim, place):
    body = """static CSRAM_DATA csram_line_t text;
              for (int i = 0; i < 3; i++) {
                putchar('<'); _cm_bcast8_m(&text, 'a' + i); call(64, 1, &text, 2);
                put('1' + i); putchar('>'); while (!fromhost) {} fromhost = 0;
              }
              call(93, 5, 0, 0);"""
    result = run(calling(tmp_path, body, place), "--sim", sim, "--json").json
    assert (result["exit_code"], result["console"]) == (5, "<aa1><bb2><cc3>")


@pytest.mark.parametrize(
    "stores",
    [
        "sw a0, 0(s0); sw s1, 4(s0)",
        "sw s1, 4(s0); sw a0, 0(s0)",
        "sw a0, 0(s0); j 1f; 1: div a1, a0, a0; .rept 13; nop; .endr; sw s1, 4(s0)",
    ],
    ids=["lower first", "upper first", "far apart"],
)
def test_an_odd_character_is_no_exit_code(tmp_path, stores):
    text = "ab\0\x01c"
    body = "".join(f"li a0, {ord(each)}; {stores};" for each in text) + "li a0, 7; sw a0, 0(s0)"
    assert on_each(assembly(tmp_path, body)) == (3, text)


@pytest.mark.parametrize(
    ("code", "then"),
    [
        (3, "sw zero, 4(s0)"),
        (3, "nop"),
        (3, "j 1b"),
        (3, "ebreak"),
        (1337, "nop"),
        (-2, "nop"),
    ],
)
def test_an_exit_needs_no_upper_half(tmp_path, code, then):
    body = f"sw zero, 0(s0); sw zero, 4(s0); li a0, {2 * code + 1}; 1: sw a0, 0(s0); {then}"
    assert on_each(assembly(tmp_path, body)) == (code, "")


@each_simulator
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("tohost = 6;", "unknown request 0x6 in tohost: it is neither an exit code"),
        ("tohost = 0x1000;", "unknown request 0x1000 in tohost"),
        ("tohost = 1ull << 56;", "no command 0 of device 1"),
        (
            "tohost = 0x0203ull << 48 | 65;",
            "0x203000000000041 in tohost: the host has no command 3",
        ),
        ("call(63, 0, 0, 0);", "unknown system call 63"),
        ('call(64, 5, "x", 1);', "to file 5"),
        ("call(64, 1, (void *)16, 3);", "3 bytes at 0x00000010, is outside memory"),
        ('call(64, 1, "x", -1);', "4,294,967,295 bytes at 0x8"),
    ],
)
def test_a_request_that_the_host_cannot_serve_is_a_fault(tmp_path, sim, body, cause):
    outcome = run(calling(tmp_path, body + "for (;;) {}"), "--sim", sim, "--cflags=-w")
    assert_refused(outcome, 1, cause, "(pc 0x8")


@each_simulator
def test_the_word_after_a_32_bit_tohost_is_the_programs_own(tmp_path, sim):
    words = ".data; .globl tohost; tohost: .word 0; .size tohost, 4; next: .word 0"
    body = "la s0, tohost; li a0, 9; sw a0, 4(s0); lw a0, 4(s0); sw a0, 0(s0); 1: j 1b"
    source = write(tmp_path / "narrow.S", f".globl _start; _start: {body}; {words}\n")
    assert run(source, "--sim", sim, "--json").json["exit_code"] == 4


@each_simulator
def test_a_stripped_program_that_spins_is_told_of_tohost(tmp_path, sim):
    text = f".globl _start; _start: li a0, 1; sw a0, tohost, a1; 1: j 1b; {WORDS}\n"
    elf = foreign_elf(tmp_path, text, "-Wl,-Ttext=0x80000000,--no-relax", "-s")
    outcome = run(elf, "--sim", sim, "--max-cycles", 1000)
    assert_refused(outcome, 1, "still running", "no `tohost` symbol was found")
    assert "warning" not in outcome.err
    if sim != "verilator":
        first, _ = run(elf, "--sim", sim).err.splitlines()
        assert first.startswith("warning:") and "no `tohost` symbol" in first
