"""A user's own -march, and a user's own linker script."""

from pathlib import Path

import pytest

from csram.support import tools
from tests.run.support import assert_refused, c_program, run, write
from tests.run.test_runtime import LIFE, console

ARITHMETIC = 'volatile long long n = 1234567; printf("%lld %.1f", n * n / 1000, n / 2.0);'
MINIMAL = "SECTIONS { .text 0x80001000 : { *(.text .text.*) } }"
# As for a microcontroller: the data is loaded after the code, and is used elsewhere.
TWO_MEMORIES = """
MEMORY { ROM (rx) : ORIGIN = 0x80001000, LENGTH = 64K  RAM (rw) : ORIGIN = 0x80020000, LENGTH = 64K
         LINES (rw) : ORIGIN = 0x40000000, LENGTH = 1K }
SECTIONS {
  .text : { *(.text .text.*) *(.rodata .rodata.* .srodata .srodata.*) } >ROM
  .arrays : ALIGN(4) {
    __preinit_array_start = .; KEEP(*(.preinit_array)) __preinit_array_end = .;
    __init_array_start = .; KEEP(*(SORT(.init_array.*))) KEEP(*(.init_array)) __init_array_end = .;
    __fini_array_start = .; KEEP(*(.fini_array*)) __fini_array_end = .;
  } >ROM
  .data : { __global_pointer$ = . + 0x800; *(.data .data.* .sdata .sdata.*) } >RAM AT>ROM
  .bss : { *(.sbss .sbss.* .bss .bss.*) } >RAM
  .csram : { *(.csram.*) } >LINES
  __stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
"""
TLS = ".tdata : { *(.tdata .tdata.*) } >RAM AT>ROM .tbss : { *(.tbss .tbss.*) } >RAM"
VARIABLES = """
#include <errno.h>
#include <stdlib.h>
#include <string.h>
volatile int data[3] = {1, 2, 3}, zeros[3];
_Thread_local volatile int local = 4;
_Thread_local _Alignas(64) volatile int blank;
"""
USES_THEM = """
char *volatile heap = malloc(1000);
memset(heap, -1, 1000);
errno = 5 + blank + (uintptr_t)(heap = (char *)&blank) % 64;
blank = 9;
printf("%x %d %d %d %d", (unsigned)main >> 16, data[2], zeros[0] + zeros[2], local, errno);
"""


@pytest.fixture(autouse=True)
def _in_the_tests_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("march", "multiplies", "compresses"),
    [
        ("rv32imc_zicsr", True, True),
        ("rv32i2p1_m2p0_c_zicsr_zifencei_zicntr -misa-spec=20191213 -mabi=ilp32", True, True),
        ("RV32IMAC --specs=picolibc.specs", True, True),
        ("rv32im_zicsr", True, False),
        ("rv32ic", False, True),
        ("rv32imc -march=rv32i", False, False),
    ],
)
def test_the_whole_program_keeps_to_its_march(tmp_path, march, multiplies, compresses):
    source = c_program(tmp_path, ARITHMETIC + 'asm volatile("csrr x0, mcycle; fence.i");')
    flags = (f"--cflags=-march={march}", "--elf=a.elf", "--sim=spike")
    assert console(source, *flags) == "1524155677 617283.5"
    listing = tools.run_tool([tools.RISCV_OBJDUMP, "-d", "-Mno-aliases", "a.elf"], "listing")
    assert ("\tmul\t" in listing, "\tc." in listing) == (multiplies, compresses)


@pytest.mark.parametrize(
    ("cflags", "cause"),
    [
        ("-march=rv64imac", "RV32IMC"),
        ("-march=rv32gc", "RV32IMC"),
        ("-march=rv32imafc", "without F"),
        ("-march=rv32imc_zicsr_zbb", "without Zbb"),
        ("-march=rv32imc_xcvalu", "CORE-V"),
        ("-mabi=ilp32f", "ilp32"),
    ],
)
def test_what_the_core_cannot_run_is_refused(tmp_path, cflags, cause):
    assert_refused(run(c_program(tmp_path, ""), f"--cflags={cflags}"), 2, "cannot use", cause)


@pytest.mark.parametrize(
    "cflags",
    [
        "-T own.ld",
        "-Town.ld",
        "-Wl,-T,own.ld",
        "-Wl,--script=own.ld",
        "--script own.ld",
        "-T outer",
    ],
)
def test_a_script_that_places_only_the_code_is_used(tmp_path, cflags):
    write(Path("own.ld"), MINIMAL)
    write(Path("outer"), "INCLUDE own.ld")
    source = c_program(tmp_path, USES_THEM, VARIABLES)
    assert console(source, f"--cflags={cflags}", "--elf=a.elf") == "8000 3 0 4 5"
    assert run(source, f"--cflags={cflags}").err == ""
    assert console("a.elf") == "8000 3 0 4 5"


@pytest.mark.parametrize("tls", ["", TLS + " .bss :"], ids=["our TLS", "its own"])
def test_data_that_a_script_loads_elsewhere_is_copied(tmp_path, tls):
    write(Path("own.ld"), TWO_MEMORIES.replace(".bss :", tls or ".bss :"))
    line = "CSRAM_DATA csram_line_t line = {{3}};"
    body = f'{USES_THEM} _cm_add8_mmm(&line, &line, &line); printf(" %d ", line.u8[0]);'
    body += "atexit(leaving);"
    source = c_program(tmp_path, body, VARIABLES + LIFE + line)
    assert console(source, "--cflags=-Town.ld") == "abc8000 3 0 4 5 6 ef"


def test_picolibcs_own_script_serves(tmp_path):
    cflags = "-Wl,--defsym=__flash=0x80010000,--defsym=__flash_size=64K,--defsym=__ram=0x80020000"
    cflags += ",--defsym=__ram_size=64K -T picolibc.ld"
    source = c_program(tmp_path, USES_THEM + "atexit(leaving);", VARIABLES + LIFE)
    assert console(source, f"--cflags={cflags}") == "abc8001 3 0 4 5ef"
    own_exit = "void _exit(int code) { for (;;) *(volatile int *)CSRAM_REG_EXIT = code + 1; }"
    small = c_program(tmp_path, "return numbers[1];", f"int numbers[] = {{6, 7}};\n{own_exit}")
    assert run(small, f"--cflags={cflags}", "--json").json["exit_code"] == 8
    assert_refused(run(small, f"--cflags={cflags} -s"), 2, "cannot strip")


@pytest.mark.parametrize(
    "script",
    [
        "SECTIONS { .mine 0x800f0000 : { *(.mine) } }",
        "SECTIONS { .mine : { *(.mine) } } INSERT AFTER .rodata;",
        'SECTIONS { .mine 0x800f0000 : { *(.mine) } } ASSERT(SIZEOF(.text) < 64K, "in .text")',
    ],
)
def test_a_script_that_does_not_place_the_code_adds_to_ours(tmp_path, script):
    write(Path("more.ld"), f"/* nothing on .text */ {script}")
    mine = '__attribute__((section(".mine"))) const volatile int mine = 7;'
    source = c_program(tmp_path, 'printf("%d %x", mine, (unsigned)main >> 16);', mine)
    assert console(source, "--cflags=-Tmore.ld") == "7 8004"


@pytest.mark.parametrize(
    ("script", "before", "cause"),
    [
        (
            MINIMAL,
            "__attribute__((constructor)) void early(void) { puts(0); }",
            "__init_array_start",
        ),
        (
            TWO_MEMORIES.replace("KEEP(*(SORT(.init_array.*)))", ""),
            "__attribute__((constructor(200))) void early(void) { puts(0); }",
            "KEEP(*(SORT(.init_array.*)))",
        ),
        (MINIMAL, "CSRAM_DATA csram_line_t line;", "outside the C-SRAM"),
        (MINIMAL.replace("0x80001000", "0x1000"), "", "0x00001000"),
        ("SECTIONS { .fast 0x800f0000 : { *(.text.fast) } }", "", "no effect on .text.fast"),
        ("SECTIONS { .far 0x800f0000 : { *(.mine .data.*) } }", "", "no effect on .data.*"),
        ("SECTIONS { .text", "", "syntax error"),
        (None, "", "cannot open linker script"),
    ],
)
def test_a_script_that_would_spoil_the_program_is_refused(tmp_path, script, before, cause):
    if script:
        write(Path("own.ld"), script)
    source = c_program(tmp_path, "return line.u8[0];" * ("line" in before), before)
    assert_refused(run(source, "--cflags=-Town.ld"), 2, cause)


FILLS_THE_HEAP = """
keep[0] = keep[63] = 7;
int blocks = 0;
for (void *block; (block = sbrk(256)) != (void *)-1; blocks++)
  for (int i = 0; i < 64; i++) ((volatile int *)block)[i] = 0;
printf("%d %d", keep[0] + keep[63], blocks > 1800);
"""


@pytest.mark.parametrize(
    ("attribute", "cflags"),
    [
        ("noinit", ""),
        ("noinit", "-s"),
        ('section(".mine")', "-Tmore.ld"),
        ('section(".mine")', "-Wl,--section-start=.mine=0x800f0000"),
    ],
)
def test_the_heap_keeps_clear_of_other_sections(tmp_path, attribute, cflags):
    write(Path("more.ld"), "SECTIONS { .mine 0x80080000 : { *(.mine) } }")
    before = f"#include <unistd.h>\n__attribute__(({attribute})) volatile int keep[64];"
    assert console(c_program(tmp_path, FILLS_THE_HEAP, before), f"--cflags={cflags}") == "14 1"


def test_a_section_in_the_stack_gets_a_warning_each_time(tmp_path):
    source = c_program(tmp_path, "return keep;", '__attribute__((section(".mine"))) int keep;')
    for _ in range(2):
        outcome = run(source, "--cflags=-Wl,--section-start=.mine=0x8003f000")
        assert_refused(outcome, 0, ".mine lies in the stack", "4,092 bytes deep")
