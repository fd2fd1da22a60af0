"""A repeated run does little, and yet misses no change."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from csram import api
from csram.build import generate, preprocess
from csram.build.firmware import Source, build_firmware
from csram.config import load_config
from csram.support import tools
from csram.support.errors import InputError
from tests.run.support import QUICK, c_program, write

CHOOSE = "#if {}\n#define VALUE 2\n#else\n#define VALUE 1\n#endif"


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_space(tmp_path, monkeypatch):
    (work := tmp_path / "my work").mkdir()
    monkeypatch.chdir(work)
    yield
    tools.version.cache_clear()


@pytest.fixture
def file(tmp_path):
    return lambda name, text: write(tmp_path / "my work" / name, text)


@pytest.fixture
def value(file):
    """Writes a program, and returns a function that builds it and reads its VALUE."""

    def program(before, *flags):
        text = f"{before}\nconst char value = VALUE;\nint main(void) {{ return 0; }}\n"
        source = Source(file("src/main.c", text), flags)

        def build():
            built = build_firmware(load_config("mac16"), [source], ["-Wl,--undefined=value"])
            address = built.symbol("value").address
            (segment,) = (s for s in built.segments if 0 <= address - s.address < len(s.data))
            return segment.data[address - segment.address]

        return build

    return program


def on_path(monkeypatch, script, text):
    script.write_text(f"#!/bin/sh\n{text}\n")
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{script.parent}{os.pathsep}{os.environ['PATH']}")
    tools.version.cache_clear()  # as a new command would begin


def test_a_repeated_build_runs_no_tool_and_renders_nothing(file, value, monkeypatch):
    file("src/value.h", "#define VALUE 1")
    build = value('#include <stdio.h>\n#include "csram.h"\n#include "value.h"', "-O2", "-I", "inc")
    assert build() == 1
    monkeypatch.setattr(tools, "run_tool", lambda argv, *_, **__: pytest.fail(f"it ran {argv}"))
    monkeypatch.setattr(generate, "templates", lambda: pytest.fail("it rendered"))
    assert build() == 1


def test_an_edit_that_keeps_a_headers_size_and_time_is_picked_up(file, value):
    header, build = file("src/value.h", "#define VALUE 1"), value('#include "value.h"')
    assert build() == 1
    before = header.stat()
    header.write_text("#define VALUE 2")
    os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert build() == 2
    header.unlink()
    with pytest.raises(InputError, match="No such file") as refusal:
        build()
    assert "search starts here" not in str(refusal.value)


@pytest.mark.parametrize(
    ("include", "shadow"),
    [
        ("<sub/value.h>", "early/sub/value.h"),
        ("<sub/value.h>", "absent/sub/value.h"),
        ('"sub/value.h"', "src/sub/value.h"),
        ("NAME", "early/sub/value.h"),
        ("<deep/outer.h>", "late/deep/sub/value.h"),
        ("<next.h>", "middle/next.h"),
    ],
)
def test_a_new_header_that_shadows_another_is_picked_up(file, value, include, shadow):
    file("late/sub/value.h", "#define VALUE 1")
    file("late/next.h", "#define VALUE 1")
    file("late/deep/outer.h", '#include "sub/value.h"')
    file("early/next.h", "#include_next <next.h>")
    folders = (f"-I{name}" for name in ("absent", "early", "middle", "late"))
    build = value(f"#define NAME <sub/value.h>\n#include {include}", *folders)
    assert build() == 1
    header = file(shadow, "#define VALUE 2")
    assert build() == 2
    header.unlink()
    assert build() == 1


def test_a_new_header_that_shadows_the_c_librarys_is_picked_up(file, value):
    build = value(f"#include <stdio.h>\n{CHOOSE.format('defined MINE')}", "-Iinc")
    assert build() == 1
    file("inc/stdio.h", "#define MINE")
    assert build() == 2


def test_a_header_that_shadows_one_already_included_is_picked_up(file, value):
    """The compiler does not open a guarded header a second time, and so does not report it."""
    file("inc/once.h", "#pragma once")
    before = f'#include <once.h>\n#include "once.h"\n{CHOOSE.format("defined MINE")}'
    build = value(before, "-Iinc")
    assert build() == 1
    file("src/once.h", "#define MINE")
    assert build() == 2


@pytest.mark.parametrize(
    ("before", "flags"),
    [
        (CHOOSE.format('__has_include("maybe.h")'), ()),
        ('#include "asks.h"', ()),
        (CHOOSE.format('HAS("maybe.h")'), ("-DHAS=__has_include",)),
    ],
    ids=["source", "header", "flag"],
)
def test_a_file_that_has_include_asks_for_is_picked_up(file, value, before, flags):
    file("src/asks.h", CHOOSE.format('__has_include("maybe.h")'))
    build = value(before, *flags)
    assert build() == 1
    file("src/maybe.h", "")
    assert build() == 2


def test_the_date_is_not_kept(value, monkeypatch):
    build = value("#define VALUE __TIME__[7]", "-O2")
    for second in "12":
        monkeypatch.setenv("SOURCE_DATE_EPOCH", second)
        assert build() == ord(second)


@pytest.mark.parametrize(
    ("flags", "text"), [(["@named"], "-DVALUE={}"), (["-include", "named"], "#define VALUE {}")]
)
def test_an_edit_to_a_file_that_a_flag_names_is_picked_up(file, value, flags, text):
    build = value("", *flags)
    for number in (1, 2):
        file("named", text.format(number))
        assert build() == number


def test_a_change_of_the_include_path_in_the_environment_is_picked_up(file, value, monkeypatch):
    build = value("#include <value.h>")
    for number in (1, 2):
        monkeypatch.setenv(
            "CPATH", str(file(f"{number}/value.h", f"#define VALUE {number}").parent)
        )
        assert build() == number


def test_an_edit_to_what_the_assembler_includes_in_a_c_file_is_picked_up(file, value):
    assembly = r'asm(".section .rodata\n.globl value\nvalue: .include \"outer.inc\"\n.text");'
    file("src/outer.inc", '.incbin "value.bin"\n')
    build = value(f"{assembly}\n#define value unused\n#define VALUE 0")
    for name, letter in (("src/value.bin", "A"), ("src/value.bin", "B"), ("value.bin", "C")):
        file(name, letter)
        assert build() == ord(letter)


def test_a_changed_compiler_of_the_same_version_builds_again(file, value, monkeypatch):
    real, script = tools.require(tools.RISCV_GCC), file(f"bin/{tools.RISCV_GCC}", "")
    on_path(monkeypatch, script, "")
    # The text is the same for both compilers.
    build = value("enum small { SMALL };\n#define VALUE sizeof(enum small)")
    for flag, size in (("-fshort-enums", 1), ("-fno-short-enums", 4)):
        script.write_text(f'#!/bin/sh\nexec {real} {flag} "$@"\n')
        assert build() == size


def test_a_new_compiler_behind_an_unchanged_wrapper_builds_again(file, value, monkeypatch):
    real, script = tools.require(tools.RISCV_GCC), file(f"bin/{tools.RISCV_GCC}", "")
    wrapper = f'[ "$1" = --version ] && exec cat version\nexec {real} -DVALUE=$(cat version) "$@"'
    on_path(monkeypatch, script, wrapper)
    build = value("")
    for number in (1, 2):
        file("version", str(number))
        tools.version.cache_clear()
        assert build() == number


def test_an_edit_made_during_a_build_is_not_missed_by_the_next(file, value, monkeypatch):
    header, build = file("src/value.h", "#define VALUE 1"), value('#include "value.h"')
    places = preprocess._places

    def edit_first(files, *more):
        if str(header) in files:
            header.write_text("#define VALUE 2")
        return places(files, *more)

    with monkeypatch.context() as during:
        during.setattr(preprocess, "_places", edit_first)
        during.setenv("CSRAM_CACHE", str(header.parent / "cache"))
        build()
    monkeypatch.setenv("CSRAM_CACHE", str(header.parent / "cache"))
    assert build() == 2


def test_verilators_version_is_asked_once_for_each_installation(file, monkeypatch):
    script = file("bin/verilator", "")
    on_path(monkeypatch, script, "echo >> asked; cat bin/verilator_bin")
    for installed, times in (("5.10", 1), ("5.100", 2)):
        file("bin/verilator_bin", installed)
        for _ in range(2):
            tools.version.cache_clear()
            assert tools.version("verilator") == installed
        assert (script.parents[1] / "asked").read_text() == "\n" * times


def test_an_edit_to_an_extension_or_a_size_is_rendered(tmp_path):
    def rendered(config):
        return "".join(generate.render(config, generate.FIRMWARE_FILES).values())

    (table,) = (path for path in api.ext_new(tmp_path / "mine") if path.suffix == ".toml")
    config = load_config("mac16", ext=[str(table.parent)])
    first = rendered(config)
    assert rendered(replace(config, banks=8)) != first
    table.write_text(table.read_text().replace("opcode = 0xC0", "opcode = 0xD0"))
    assert rendered(load_config("mac16", ext=[str(table.parent)])) != first


def test_an_edit_to_a_template_or_to_the_code_that_it_calls_is_rendered(tmp_path):
    for name in ("csram", "hw"):
        shutil.copytree(generate.PACKAGE.parent / name, tmp_path / name)
    script = "from csram.build.generate import committed_files; print(committed_files())"

    def rendered():
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    before = rendered()
    for name, old, new in (
        ("templates/link.ld.j2", "PHDRS", "/* edited */ PHDRS"),
        ("config/memory_map.py", "0x2000_0000", "0x3000_0000"),
    ):
        path = tmp_path / "csram" / name
        path.write_text(path.read_text().replace(old, new))
        assert before != (before := rendered())


def test_a_warm_run_imports_no_library_that_it_does_not_use(tmp_path):
    listed = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    command = [sys.executable, "-c", f"{listed}; import csram.__main__", "run", *QUICK]
    command += [c_program(tmp_path, ""), "--sim", "verilator"]
    subprocess.check_output(command)
    modules = set(subprocess.check_output(command, text=True).split())
    assert "csram.cli.run" in modules
    assert not modules & {"numpy", "elftools"}
    assert not modules & {"filelock", "jinja2", "matplotlib", "rich.progress", "yaml"}
    assert not modules & {"csram.report", "csram.synth.technology", "csram.workloads.registry"}


def test_every_public_name_of_the_api_can_be_imported():
    assert all(getattr(api, name).__name__ == name for name in dir(api))
    assert {"run", "ProgramRun", "InputError"} <= set(dir(api))
    assert not hasattr(api, "nothing")
