"""A fault stops in gdb at its own instruction, as things were then, and then ends the run."""

import re

import pytest

from tests.fast.gdb import debug, ordinary
from tests.fast.support import assembly_job, command, long_command
from tests.run.support import c_program
from tests.run.test_faults import FAULTS, RECURSE, faulty
from tests.tiers import long

# By signal, the names in FAULTS that do not give SIGSEGV.
SIGNALS = {
    "SIGILL": ("illegal", "opcode", "range", "window load", "window byte"),
    "SIGTRAP": ("ebreak",),
    "SIGSYS": ("ecall",),
    "SIGSTOP": ("wfi",),
    "SIGXCPU": ("endless",),
    "SIGABRT": ("region", "regions", "random"),
}
# Each of these stops in the same way as another fault.
ALIKE = (
    "null",
    "below the stack",
    "past the C-SRAM",
    "opcode",
    "window byte",
    "outside",
    "regions",
)
OVERRUN = "csram_loop(0, 3, 1, 0, 0); csram_repeat(1); _cm_bcast16_m(lines, 5);"


def assert_stops_as_it_ends(session, plain, signal):
    """The first value that gdb printed is the pc."""
    message = plain.err.splitlines()[-1]
    assert f"{message}\n\nProgram received signal {signal}," in session.gdb
    assert int(session.values[0], 16) == int(re.search(r"\(pc (\w+)", message)[1], 16)
    assert (session.status, session.err.splitlines()[-1]) == (1, message)


@pytest.mark.parametrize(
    "name", [long(name) if name in ALIKE else name for name in FAULTS if name != "extension"]
)
def test_each_fault_stops_with_its_message_and_a_backtrace(tmp_path, name):
    source = faulty(tmp_path, FAULTS[name][0])
    flags = ("--check", "--cflags=-w", "--max-cycles", 50_000)
    session = debug(source, "continue", "print/x $pc", "backtrace", "continue", flags=flags)
    signal = next((each for each, names in SIGNALS.items() if name in names), "SIGSEGV")
    assert_stops_as_it_ends(session, ordinary(source, *flags), signal)
    assert re.search(r"#\d .*culprit .*\n#\d .* main ", session.gdb)
    assert f"terminated with signal {signal}" in session.gdb


def test_a_late_fault_shows_the_registers_and_memory_of_its_own_turn():
    """The fifth turn's command is wrong, and waits behind long ones while the core goes on."""
    body = f"""
        li s0, 0; li s1, 0x40030000; csrw mscratch, zero
        1: addi s0, s0, 1; sw s0, -4(sp); sw s0, 0(s1); csrw mscratch, s0
        {long_command(9000)} {2 * command("full", "bcast8_m", immediate=2)}
        {command("full", "bcast8_m").rpartition("sw")[0]}
        li t2, 5; bne s0, t2, 2f; li t2, 60000 * 4; add t0, t0, t2
        2: lw s2, -4(sp); sw t1, 0(t0)
        li s2, 0; sw zero, -4(sp); csrw mscratch, zero; li t2, 3000; 3: addi t2, t2, -1; bnez t2, 3b
        j 1b"""
    path = assembly_job("full", body).program.path
    looks = ("$s0", "$s2", "*(int *)($sp - 4)", "*(int *)$s1", "$mscratch", "*(char *)0x40000000")
    commands = ("continue", "print/x $pc", *(f"print/d {each}" for each in looks), "detach")
    session = debug(path, *commands)
    assert_stops_as_it_ends(session, ordinary(path), "SIGILL")
    assert session.values[1:] == ["5", "5", "5", "5", "5", "2"]


def test_a_fault_after_a_long_run_and_a_write_shows_what_was_written(tmp_path):
    body = "while (++count < 1500000) {} *(volatile int *)(4 * where) = 1;"
    source = c_program(tmp_path, body, "volatile int count, where;")
    commands = ("set var where = 3", "continue", "print count", "print where", "set $a0 = 1")
    session = debug(source, *commands)
    assert "store at unmapped address 0x0000000c" in session.gdb
    assert session.values == ["1500000", "3"]
    assert "nothing can be changed after a fault" in session.gdb


@pytest.mark.parametrize("how", ["continue", "stepi 100"])
def test_check_stops_before_the_command_has_written(tmp_path, how):
    source = faulty(tmp_path, OVERRUN)
    commands = ("break culprit", "continue", how, "print/x $pc", "print lines[0].u16[0]")
    session = debug(source, *commands, flags=["--check"])
    assert_stops_as_it_ends(session, ordinary(source, "--check"), "SIGSEGV")
    assert "overruns lines" in session.gdb
    assert session.values[1] == "0"


@pytest.mark.parametrize(
    ("faults", "signal"),
    [
        ("sw zero, 8(zero)", "SIGSEGV"),
        ("lw a0, 8(zero)", "SIGSEGV"),
        ("jalr a0, a0", "SIGSEGV"),
        ("sb zero, 0(a1)", "SIGILL"),
        ("ebreak", "SIGEMT"),
    ],
)
def test_a_step_over_a_faulting_instruction_stays_there(faults, signal):
    body = f"li a0, 64; li a1, 0xA0000000; .global there; there: {faults}; li a0, 1; exit"
    path = assembly_job("full", body).program.path
    session = debug(path, "tbreak *there", "continue", "stepi", "print/x $pc", "print $a0")
    assert_stops_as_it_ends(session, ordinary(path), signal)
    assert session.values[1] == "64"


def test_a_breakpoint_behind_a_posted_fault_is_never_reached():
    body = f"{command('full', 'bcast8_m', dest=60000)} .global after; after: exit"
    path = assembly_job("full", body).program.path
    session = debug(path, "break *after", "continue", "print/x $pc")
    assert_stops_as_it_ends(session, ordinary(path), "SIGILL")


@pytest.mark.long
def test_what_is_not_modelled_stops():
    path = assembly_job("corev-hash", "li a0, 4; .word 0x4205352B; exit").program.path
    flags = ("--hw", "corev-hash")
    session = debug(path, "continue", "print/x $pc", "print $a0", flags=flags)
    assert_stops_as_it_ends(session, ordinary(path, *flags), "SIGILL")
    assert session.values[1] == "4"


def test_a_stack_overflow_has_its_backtrace(tmp_path):
    source = faulty(tmp_path, "recurse(0);", RECURSE)
    session = debug(source, "continue", "print/x $pc", "backtrace 3")
    assert_stops_as_it_ends(session, ordinary(source), "SIGSEGV")
    assert re.search(r"#2 .* recurse ", session.gdb)


def test_a_limit_before_the_first_instruction_is_a_fault_too(tmp_path):
    source, flags = c_program(tmp_path, ""), ("--max-cycles", 1)
    session = debug(source, "continue", flags=flags)
    assert "SIGXCPU" in session.gdb
    assert session.err == ordinary(source, *flags).err
