"""Sources and ELF files that must run, and those that must be refused by name."""

import struct
import sys

import pytest

from csram.build.program import read_program
from csram.support.errors import InputError
from tests.run.support import assert_refused, c_program, each_simulator, foreign_elf, run, write

IN_RAM = "-Wl,-Ttext=0x80000000"
EXIT_BY_TOHOST = """
  slli a0, a0, 1
  ori a0, a0, 1
  sw a0, tohost, t0
1:j 1b
  .data
  .balign 8
  .globl tohost
tohost: .dword 0
"""
RETURN_5 = f".globl _start\n_start: li a0, 5\n{EXIT_BY_TOHOST}"

SCATTERED = f"""
  .globl _start
_start:
  lbu a0, odd + 2
  lbu a1, lane
  lw a2, zeros + 96
  add a0, a0, a1
  add a0, a0, a2
{EXIT_BY_TOHOST}
  .section .odd, "a"
odd: .byte 1, 2, 30
  .section .lane, "a"
lane: .byte 12
  .bss
zeros: .zero 101
"""
SCATTERED_SCRIPT = """
PHDRS { odd PT_LOAD; lane PT_LOAD; data PT_LOAD; text PT_LOAD; }
SECTIONS {
  .odd 0x80090001 : { *(.odd) } :odd
  .lane 0x40010003 : { *(.lane) } :lane
  .data 0x80050000 : { *(.data) } :data
  .bss : { *(.bss) } :data
  .text 0x80000100 : { *(.text) } :text
}
"""


@each_simulator
def test_segments_may_have_any_order_gaps_odd_sizes_and_zero_fill(tmp_path, sim):
    elf = foreign_elf(tmp_path, SCATTERED, "-T", write(tmp_path / "link.ld", SCATTERED_SCRIPT))
    assert run(elf, "--json", "--sim", sim).json["exit_code"] == 42


@each_simulator
@pytest.mark.parametrize("padding", ["", "c.unimp"], ids=["word", "half-word"])
def test_an_elf_starts_anywhere_and_exits_through_tohost(tmp_path, sim, padding):
    elf = foreign_elf(tmp_path, f"{padding}\n{RETURN_5}", IN_RAM, "-mno-relax")
    result = run(elf, "--json", "--sim", sim).json
    assert (result["exit_code"], result["instructions"]) == (5, 5)


@each_simulator
@pytest.mark.parametrize("suffix", [".S", ".s"])
def test_assembly_may_bring_its_own_start(tmp_path, sim, suffix):
    source = write(tmp_path / f"own{suffix}", f".option norelax\n{RETURN_5}")
    assert run(source, "--json", "--sim", sim).json["exit_code"] == 5


def test_c_and_assembly_link_together(tmp_path):
    twice = write(tmp_path / "twice.S", ".globl twice\r\ntwice: add a0, a0, a0\r\nret\r\n")
    main = c_program(tmp_path, "return twice(21);", "int twice(int);")
    assert run(main, twice, "--json").json["exit_code"] == 42


def test_files_that_are_no_rv32_program_are_refused(tmp_path):
    def refused(path, cause):
        outcome = run(path)
        assert_refused(outcome, 2, cause)
        assert path.name in outcome.err

    refused(tmp_path / "absent.elf", "does not exist")
    refused(tmp_path, "is a directory")
    refused(write(tmp_path / "empty.elf", ""), "is empty")
    refused(write(tmp_path / "empty.c", ""), "is empty")
    refused(write(tmp_path / "notes.txt", "hello"), "not an ELF file")
    refused(tmp_path / sys.executable, "not RISC-V")
    refused(foreign_elf(tmp_path, RETURN_5, "-march=rv64imc", "-mabi=lp64"), "64-bit")
    refused(foreign_elf(tmp_path, RETURN_5, "-c"), "not a linked executable")
    refused(foreign_elf(tmp_path, RETURN_5), "outside memory")
    refused(foreign_elf(tmp_path, RETURN_5, "-Wl,-Ttext=0x800FFFFC"), "outside memory")
    refused(foreign_elf(tmp_path, RETURN_5, IN_RAM, "-Wl,-e0x100"), "starts at 0x00000100")


def test_a_truncated_or_damaged_elf_never_gives_a_traceback(tmp_path):
    whole = foreign_elf(tmp_path, RETURN_5, IN_RAM, "-Wl,--nmagic").read_bytes()
    broken = tmp_path / "broken.elf"
    for length in range(4, len(whole), 13):
        broken.write_bytes(whole[:length])
        with pytest.raises(InputError, match="truncated"):
            read_program(broken)
    refusals = 0
    for offset in range(0, len(whole), 4):
        broken.write_bytes(whole[:offset] + struct.pack("<I", 0xFFFFFFF0) + whole[offset + 4 :])
        try:
            read_program(broken)
        except InputError:
            refusals += 1
    assert refusals > 10


def test_an_elf_runs_alone_and_takes_no_compiler_flags(tmp_path):
    elf = foreign_elf(tmp_path, RETURN_5, IN_RAM)
    assert_refused(run(elf, c_program(tmp_path, "")), 2, "an ELF file runs alone")
    assert_refused(run(elf, "--check"), 2, "need sources")


def test_the_first_compile_error_is_shown(tmp_path):
    warnings = "".join(f'#warning "number {n}"\n' for n in range(40))
    errors = "".join(f"unknown{n}++;\n" for n in range(40))
    outcome = run(c_program(tmp_path, errors, warnings))
    assert_refused(outcome, 2, "program.c:45", "unknown0")
    assert len(outcome.err.splitlines()) <= 32


@pytest.mark.parametrize(
    ("before", "body", "cause"),
    [
        ("CSRAM_DATA char big[300000];", "return big[0];", "too much CSRAM_DATA"),
        ("CSRAM_BANK(1 + 2) char x;", "return x;", "CSRAM_BANK takes a plain decimal number"),
        ("CSRAM_BANK(64) char x;", "return x;", "CSRAM_BANK takes a plain decimal number"),
        ("CSRAM_BANK(3) char big[70000];", "return big[0];", "runs past the end"),
        ("char big[2000000];", "return big[0];", "the program does not fit"),
        ("void absent(void);", "absent();" * 20, "undefined reference to `absent'"),
        ("#define main other", "", "neither a `main` nor a global `_start`"),
    ],
)
def test_a_link_error_is_one_line(tmp_path, before, body, cause):
    outcome = run(c_program(tmp_path, body, before))
    assert_refused(outcome, 2, cause)
    assert len(outcome.err.splitlines()) == 2
    assert "object.o" not in outcome.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--line-bits", "100"], "line_bits must be a power of two"),
        (["--banks", "0"], "banks must be a power of two"),
        (["--hw", "mac17"], "unknown hardware 'mac17'"),
        (["--cflags", "'-O1"], "No closing quotation"),
        (["--cflags", "-fno-such-flag"], "-fno-such-flag"),
        (["--max-cycles", "0"], "--max-cycles"),
    ],
)
def test_bad_flags_are_refused(tmp_path, flags, cause):
    assert_refused(run(c_program(tmp_path, ""), *flags), 2, cause)
