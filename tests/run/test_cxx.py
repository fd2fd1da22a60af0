"""C++ without exceptions."""

import pytest

from csram import api
from csram.support.resources import source_dir
from tests.run.support import assert_refused, run, write
from tests.run.test_runtime import console

pytestmark = pytest.mark.quick

OBJECTS = """
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <new>
#include "csram.h"

extern "C" int from_c(void);
struct Shape {
  virtual int sides() const = 0;
  virtual ~Shape() { std::printf("~shape "); }
};
struct Square : Shape { int sides() const override { return 4; } };
struct Named {
  const char *name;
  Named(const char *name) : name(name) { std::printf("+%s ", name); }
  ~Named() { std::printf("-%s ", name); }
};
Named first("first"), second("second");
thread_local Named own("thread");
static const char *once() { static Named local("local"); return local.name; }

int main() {
  std::atexit([] { std::printf("atexit "); });
  once(), once();
  Shape *volatile shape = new Square;
  int *volatile numbers = new int[3]{1, 2, 3}, sum = 0;
  for (int each : {shape->sides(), numbers[2], from_c()}) sum += each;
  delete shape;
  delete[] numbers;
  csram_line_t *volatile lines = new csram_line_t[3];
  char *volatile none = new (std::nothrow) char[1 << 30];
  alignas(int) char room[sizeof(int)];
  std::printf("%d %d %d %d ", sum, int(uintptr_t(lines) % CSRAM_LINE_BYTES),
              !none, *new (room) int(5));
  delete[] lines;
  std::printf("%s ", own.name);
}
"""
LINES = """
#include <cstdio>
#include "csram_thesis.h"
#include "csram_transpose.h"
#include "lib/aes.h"
#include "lib/constant_time.h"
#include "lib/fips202.h"
#include "lib/keccak_f1600.h"
#include "lib/lines.h"

CSRAM_BANK(0) csram_line_t a = {.u16 = {1, 2, 3, 4}};
CSRAM_DATA static csram_line_t product;
template <int N> void multiply() {
  csram_loop(0, 1, 0, 0, 0);
  csram_repeat(1);
  _cm_mullo16_mmm(&product, &a, &a);
  _cm_bcast16_r(N);
  _cm_mullo16_mmr(&product, &product);
}
int main() {
  csram_region_begin("multiply");
  multiply<FACTOR>();
  csram_region_end();
  uint8_t digest[32];
  cslib_fips202(CSRAM_SHA3(256), digest, sizeof digest, "", 0);
  std::printf("%u %02x", product.u16[3], digest[0]);
}
"""


@pytest.mark.parametrize(
    ("suffix", "cflags"), [(".cpp", ""), (".cc", "-O0"), (".cxx", "-std=c++20 -std=c11 -Werror")]
)
def test_objects_live_and_die_in_order_beside_c(tmp_path, suffix, cflags):
    in_c = write(tmp_path / "main.c", "int from_c(void) { int new = 10; return new; }")
    assert console(write(tmp_path / f"main{suffix}", OBJECTS), in_c, f"--cflags={cflags}") == (
        "+first +second +local ~shape 17 0 1 5 +thread thread -thread -local atexit -second -first "
    )


def test_more_destructors_run_than_picolibc_has_room_for(tmp_path):
    objects = ", ".join(f"o{number}" for number in range(50))
    text = (
        f"#include <stdio.h>\nstruct S {{ ~S() {{ putchar('.'); }} }} {objects};\nint main() {{}}"
    )
    assert console(write(tmp_path / "many.cpp", text)) == "." * 50


def test_a_program_may_replace_new_and_ours_says_when_memory_runs_out(tmp_path):
    main = "int main() { char *volatile bytes = new char[1 << 30]; return *bytes; }"
    own = "char pool = 7;\nvoid *operator new(unsigned) { return &pool; }\n"
    assert run(write(tmp_path / "own.cpp", own + main), "--json").json["exit_code"] == 7
    ended = run(write(tmp_path / "ours.cpp", main), "--json").json
    assert ended["exit_code"] == 134 and "out of memory" in ended["console"]


@pytest.mark.parametrize("check", [False, True])
def test_the_macros_and_the_library_serve_a_sweep_of_it(tmp_path, check):
    source, cflags = write(tmp_path / "lines.cpp", LINES), "-Wall -Wextra -Werror -lcslib_cpu"
    sweep = api.sweep(source, define={"FACTOR": [2, 3]}, cflags=cflags, check=check, sim="fast")
    assert [run.console for run in sweep.runs] == ["32 a7", "48 a7"], sweep.failures


@pytest.mark.parametrize("standard", ["c++11", "gnu++20"])
def test_each_of_our_standard_headers_compiles(tmp_path, standard):
    names = sorted(path.name for path in (source_dir("sw") / "runtime/cxx/include").iterdir())
    text = "".join(f"#include <{name}>\n" for name in names)
    text += 'int main() { std::printf("%g %g", std::abs(-1.5), std::sqrt(std::strlen("four"))); }'
    assert console(write(tmp_path / "all.cpp", text), f"--cflags=-std={standard}") == "1.5 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("int main() { try { throw 1; } catch (int) {} }", "without exceptions"),
        ("#include <no_such_container>\n", "C++ has C's library"),
    ],
)
def test_what_is_missing_is_named(tmp_path, text, cause):
    assert_refused(run(write(tmp_path / "main.cpp", text)), 2, cause)


@pytest.mark.parametrize("standard", ["c++11", "gnu++20"])
def test_cmath_computes_at_the_precision_of_its_arguments(tmp_path, standard):
    text = """#include <cmath>
    #include <cstdio>
    #include <math.h>
    using namespace std;
    static_assert(sizeof(std::sqrt(2.0f)) == 4 && sizeof(sqrt(2)) == 8, "");
    static_assert(sizeof(std::pow(2.0f, 2.0f)) == 4 && sizeof(std::pow(2.0f, 2)) == 8, "");
    static_assert(sizeof(std::ldexp(1.0f, 2)) == 4 && sizeof(std::fma(1.f, 1, 1.L)) == 16, "");
    int main() {
      volatile float two = 2;
      float root = std::sqrt(two), whole;
      std::printf("%.9f %ld %g", root * root - two, std::lrint(root), std::modf(2.5f, &whole));
      std::printf(" %d%d%d", std::isnan(std::sqrt(-two)), isinf(1), std::signbit(-0.0));
    }"""
    printed = console(write(tmp_path / "math.cpp", text), f"--cflags=-std={standard}")
    assert printed == "-0.000000119 1 0.5 101"
