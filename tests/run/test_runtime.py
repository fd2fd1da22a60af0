"""What a C program expects of its start-up, its end and its thread-local variables."""

import pytest

from tests.run.support import c_program, run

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
