"""What a C program expects of its start-up, its end and its thread-local variables."""

import pytest

from csram.build.target import TARGET_FLAGS
from csram.support import tools
from csram.support.resources import source_dir
from tests.run.support import c_program, run, write

LIFE = """
#include <stdlib.h>
static void earliest(void) { putchar('a'); }
__attribute__((section(".preinit_array"), used)) static void (*const first)(void) = earliest;
__attribute__((constructor)) static void plain(void) { putchar('c'); }
__attribute__((constructor(200))) static void urgent(void) { putchar('b'); }
static void leaving(void) { putchar('e'); }
__attribute__((destructor)) static void last(void) { putchar('f'); }
"""


def console(*arguments):
    outcome = run(*arguments, "--json")
    assert outcome.status == 0, outcome
    return outcome.json["console"]


def test_constructors_main_atexit_and_destructors_run_in_order(tmp_path):
    assert console(c_program(tmp_path, "atexit(leaving); putchar('d');", LIFE)) == "abcdef"


def test_both_arrays_of_constructors_can_be_walked_as_one(tmp_path):
    """As picolibc does from 1.8.10 on, whichever version is installed."""
    walk = """
    extern void (*__bothinit_array_start[])(void), (*__bothinit_array_end[])(void);
    void __libc_init_array(void) {
      for (void (**f)(void) = __bothinit_array_start; f != __bothinit_array_end; f++) (*f)();
    }"""
    assert console(c_program(tmp_path, "putchar('d');", LIFE + walk)) == "abcdf"


@pytest.mark.parametrize(
    ("wide", "narrow"), [("", ""), ("= 5", ""), ("", "= 5"), ("= 5", "= 5")], ids=repr
)
@pytest.mark.parametrize("alignment", [32, 4096])
def test_thread_local_variables_are_aligned_and_overlap_nothing(tmp_path, wide, narrow, alignment):
    variables = f"""
    _Thread_local _Alignas({alignment}) volatile int wide {wide};
    _Thread_local volatile char narrow {narrow};
    volatile int data[5] = {{1, 1, 1, 1, 1}}, small = 1, zero;"""
    body = f"""
    volatile int *volatile address = &wide;
    printf("%d %d %d", (int)((uintptr_t)address % {alignment}), wide, narrow);
    wide = narrow = 9;
    return data[0] + data[1] + data[2] + data[3] + data[4] + small + zero - 6;"""
    assert console(c_program(tmp_path, body, variables)) == f"0 {5 * bool(wide)} {5 * bool(narrow)}"


def test_a_tick_and_a_microsecond_are_a_cycle(tmp_path):
    headers = "#include <sys/time.h>\n#include <time.h>\nclock_t times[2];"
    body = """
    times[0] = clock();
    csram_region_begin("wait");
    for (volatile int i = 0; i < 150000; i++) {}
    csram_region_end();
    times[1] = clock();
    struct timeval now;
    gettimeofday(&now, NULL);
    printf("%lu %ld %ld %ld", times[1] - times[0], (long)time(NULL),
           (long)now.tv_sec, now.tv_usec);"""
    done = run(c_program(tmp_path, body, headers), "--json").json
    ticks, time, seconds, microseconds = map(int, done["console"].split())
    cycles = done["regions"]["wait"]["cycles"]
    assert 0 < ticks - cycles < 50 and 0 < seconds * 10**6 + microseconds - cycles < 500
    assert time == seconds == cycles // 10**6 > 0


def test_the_time_goes_on_past_32_bits_of_cycles(tmp_path):
    body = 'asm volatile("csrwi mcycleh, 1"); printf("%ld", (long)time(NULL));'
    assert console(c_program(tmp_path, body, "#include <time.h>")) == "4294"


def test_the_clock_pulls_in_no_library_code_which_would_move_other_programs(tmp_path):
    source, made = source_dir("sw") / "runtime/time.c", tmp_path / "time.o"
    tools.run_tool([tools.RISCV_GCC, *TARGET_FLAGS, "-O2", "-c", source, "-o", made], "compiling")
    assert "*UND*" not in tools.run_tool([tools.RISCV_OBJDUMP, "-t", made], "listing")


@pytest.mark.parametrize("standard", ["c99", "c11"])
def test_time_h_leaves_posix_s_names_to_a_strict_program(tmp_path, standard):
    text = """#include <time.h>
    static int clock_gettime = 1;
    int main(void) { return clock() < (clock_t)clock_gettime; }"""
    assert run(write(tmp_path / "strict.c", text), f"--cflags=-std={standard}").status == 0


@pytest.mark.parametrize(("name", "sim"), [("clocks.c", "spike"), ("clocks.cpp", "fast")])
def test_clock_gettime_is_declared_with_its_usual_clocks(tmp_path, name, sim):
    text = """#include <time.h>
    int main(void) {
      struct timespec a, b, c;
      clock_gettime(CLOCK_REALTIME, &a);
      clock_gettime(CLOCK_MONOTONIC, &b);
      clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &c);
      return !(0 < a.tv_nsec && a.tv_nsec < b.tv_nsec && b.tv_nsec < c.tv_nsec);
    }"""
    source = write(tmp_path / name, text)
    assert run(source, "--sim", sim, "--cflags=-Wall -Wextra -Werror").status == 0
