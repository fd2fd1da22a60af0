"""Whatever a flag reads is read afresh, whatever it writes is written, and no source is lost."""

import shutil
from pathlib import Path

import pytest

from csram import api
from csram.build import objects
from csram.build.firmware import Source, build_firmware
from csram.build.options import split_options
from csram.build.target import TARGET_FLAGS
from csram.config import load_config
from csram.support import tools
from csram.support.errors import CsramError, InputError
from tests.command import refusal
from tests.run.support import QUICK, write

pytestmark = pytest.mark.quick

RETURNS = "int value(void);\nint main(void) { return value(); }\n"
CONSTANT = "int main(void) { return VALUE; }\n"
SYMBOL = "extern char value[];\nint main(void) { return (int)value; }\n"


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_space(tmp_path, monkeypatch):
    (work := tmp_path / "my work").mkdir()
    monkeypatch.chdir(work)


def file(name, text):
    return write(Path(name), text)


def returned(text, cflags, name="main.c"):
    return api.run(file(name, text), cflags=cflags, hw="mac16", sim="fast").exit_code


def build(*flags, name="main.c"):
    return build_firmware(load_config("mac16"), [Source(Path(name), flags)], flags)


def compiled(value):
    file("value.c", f"int value(void) {{ return {value}; }}")
    tools.run_tool([tools.RISCV_GCC, *TARGET_FLAGS, "-c", "value.c"], "compiling")


def archive(name, value, how="rcs"):
    compiled(value)
    Path(name).parent.mkdir(exist_ok=True)
    tools.run_tool(["riscv64-unknown-elf-ar", how, name, "value.o"], "archiving")


def test_an_edit_to_a_response_file_changes_the_optimisation():
    program = "#ifdef __OPTIMIZE__\n#define VALUE 3\n#else\n#define VALUE 0\n#endif\n" + CONSTANT
    for level in (0, 3, 0):
        file("flags.txt", f"-O{level}\r\n\r\n")
        assert returned(program, "@flags.txt") == level


def test_a_response_file_that_changes_no_text_changes_the_code():
    file("main.c", "int a[64];\nint main(void) { for (int i = 0; i < 64; i++) a[i] += i; }")
    sizes = []
    for flags in ("-O2", "-O2 -funroll-loops"):
        file("flags.txt", flags)
        sizes.append(build("@flags.txt").code_bytes)
    assert sizes[0] < sizes[1]


def test_a_response_file_is_split_as_the_compiler_splits_it():
    file("inner", "\ufeff-DC\r\n")
    file("outer", r"""-DA='x y' "-DB=\"q\"" @inner -Ia\ b '-DD=it\'s' -DE=#""")
    options, files = split_options(["@outer"])
    assert list(map(str, options)) == ["-DA=x y", '-DB="q"', "-DC", "-Ia b", "-DD=it's", "-DE=#"]
    assert files == [Path("outer"), Path("inner")]


@pytest.mark.parametrize(
    ("program", "cflags", "text"),
    [
        (CONSTANT, "@outer", "-DVALUE={}"),
        (CONSTANT, "-Wp,@named", "-DVALUE={}"),
        (CONSTANT, "-include named", "#define VALUE {}"),
        (CONSTANT, "-imacros named", "#define VALUE {}"),
        (CONSTANT, "-Wp,-include,named", "#define VALUE {}"),
        (CONSTANT, "-specs=./named", "*cpp:\n+ -DVALUE={}\n"),
        (SYMBOL, "-specs=./named", "*link:\n+ --defsym=value={}\n"),
        (SYMBOL, "-Wl,@named", "--defsym=value={}"),
        (SYMBOL, "named", "value = {};"),
        (SYMBOL, "-T named", "value = {};"),
        (SYMBOL, "-Wl,--script=includes.ld", "value = {};"),
        (SYMBOL, "-Xlinker -T -Xlinker includes.ld", "value = {};"),
        (f'asm(".set value, V");\n{SYMBOL}', "-Wa,@named", "--defsym V={}"),
        (f'asm(".inc" "lude \\"named\\"");\n{SYMBOL}', "", ".set value, {}"),
        (f'asm(".include \\"named\\"");\n{SYMBOL}', "-flto -flto-partition=none", ".set value, {}"),
    ],
    ids=lambda each: each[:24],
)
def test_an_edit_to_what_a_flag_pulls_in_is_picked_up(program, cflags, text):
    file("outer", "@named")
    file("includes.ld", "INCLUDE named")
    for value in (1, 2, 1):
        file("named", text.format(value))
        assert returned(program, cflags) == value
    if "-flto" not in cflags:  # the assembler then runs within the linker, and reports to nobody
        assert Path("named") in build(*cflags.split()).inputs


@pytest.mark.parametrize(
    ("cflags", "how"),
    [
        ("-L. -l:libf.a", "rcs"),
        ("-L . -l f", "rcs"),
        ("libf.a", "rcs"),
        ("-Wl,--library-path=.,--library=f", "rcs"),
        ("-L. -Wl,--whole-archive -lf -Wl,--no-whole-archive", "rcs"),
        ("-L. -lgroup", "rcs"),
        ("value.o", "rcs"),
        ("-L. -lf", "rcsT"),
    ],
)
def test_a_rebuilt_archive_is_picked_up(cflags, how):
    file("libgroup.a", "GROUP(libf.a)")
    archive("libf.a", 1, how)
    assert returned(RETURNS, cflags) == 1
    compiled(2) if "T" in how else archive("libf.a", 2)
    assert returned(RETURNS, cflags) == 2


def test_a_new_archive_or_script_that_shadows_another_is_picked_up():
    archive("late/libf.a", 1)
    assert returned(RETURNS, "-Learly -Llate -lf") == 1
    archive("early/libf.a", 2)
    assert returned(RETURNS, "-Learly -Llate -lf") == 2
    for folder, value in (("late", 3), ("early", 4), (".", 5)):
        file(f"{folder}/value.ld", f"value = {value};")
        assert returned(SYMBOL, "-Learly -Llate -Tvalue.ld") == value


def test_a_file_that_an_assembler_macro_names_is_picked_up_wherever_it_appears():
    program = (
        '.macro take name\n.INCLUDE "\\name\\().inc"\n.endm\n.globl main\nmain: take value\nret\n'
    )
    for folder, value in (("late", 1), ("late", 2), ("early", 3)):
        file(f"{folder}/value.inc", f"li a0, {value}\n")
        assert returned(program, "-Iearly -I./late/", "main.s") == value


def test_a_new_assembler_builds_again(monkeypatch):
    real, wrapper = tools.require("riscv64-unknown-elf-as"), Path("bin/as").absolute()
    monkeypatch.setenv("COMPILER_PATH", str(wrapper.parent))
    for value in (1, 2):
        file(wrapper, f'#!/bin/sh\nexec {real} --defsym V={value} "$@"\n').chmod(0o755)
        assert returned(".globl main\nmain: li a0, V\nret\n", "", "main.s") == value


def test_an_edit_made_while_compiling_is_not_kept_under_the_old_text(monkeypatch):
    header, assemble = file("value.h", "#define VALUE 1"), objects._assemble

    def edit_first(compiler, source, *more):
        if source.name == "main.c":
            header.write_text("#define VALUE 2")
        return assemble(compiler, source, *more)

    with monkeypatch.context() as during:
        during.setattr(objects, "_assemble", edit_first)
        assert returned(f'#include "value.h"\n{CONSTANT}', "") == 2
    header.write_text("#define VALUE 1")
    assert returned(f'#include "value.h"\n{CONSTANT}', "") == 1


def test_all_that_a_build_read_is_known_cold_and_warm_and_nothing_runs_warm(monkeypatch):
    archive("libf.a", 1)
    names = {"main.c": f'#include "a b#$.h"\nasm(".include \\"x.inc\\"");\n{RETURNS}'}
    names |= {"a b#$.h": "", "x.inc": "", "flags": "-L. -lf more.ld", "more.ld": "more = 1;"}
    expected = {Path("libf.a"), *(file(name, text) for name, text in names.items())}
    cold = build("@flags").inputs
    monkeypatch.setattr(tools, "run_tool", lambda argv, *_, **__: pytest.fail(f"it ran {argv}"))
    assert build("@flags").inputs == cold
    assert {path for path in cold if not path.is_absolute()} == expected


def test_a_sweep_keeps_no_point_of_an_earlier_archive():
    file("main.c", "#include <stdio.h>\nint value(void);\nint main(void) { putchar(value()); }")
    for letter in "AB":
        archive("libf.a", ord(letter))
        sweep = api.sweep("main.c", cflags="-L. -l:libf.a", hw="mac16", sim="fast")
        assert [run.console for run in sweep.runs] == [letter]


@pytest.mark.parametrize(
    ("cflags", "name", "holds"),
    [
        ("-Wl,-Map=out.map", "out.map", ".text.startup.main"),
        ("-Xlinker --Map -Xlinker out.map", "out.map", ".text.startup.main"),
        ("-Wl,-Map,.", "program.map", ".text.startup.main"),
        ("-Wl,--dependency-file=link.d", "link.d", "libc.a"),
        ("-save-temps", "main.s", "main:"),
        ("-save-temps=cwd", "main.i", "int main"),
        ("-fstack-usage", "main.su", "main"),
        ("-MD", "main.d", "main.o: main.c"),
        ("-MMD -MP -MF deps", "deps", "main.o: main.c"),
        ("-Wp,-MD,deps", "deps", "main.c"),
        ("-Wa,-al=main.lst", "main.lst", "main:"),
        ("-fdump-tree-optimized=dump", "dump", "Function main"),
        ("-aux-info declared", "declared", "main"),
    ],
)
def test_a_side_file_is_written_each_time(cflags, name, holds):
    for value, lost in ((1, False), (2, True), (2, False)):
        assert returned(CONSTANT.replace("VALUE", str(value)), f"-O2 {cflags}") == value
        assert holds in Path(name).read_text()
        Path(name).unlink() if lost else None


@pytest.mark.parametrize(
    "cflags",
    [
        "-Wl,-Map=main.c",
        "-Wl,-Map,link",
        "-Wl,-Map=other.c",
        "-Wl,-Map=table",
        "@flags",
        "-MD -MF table",
        "-Wa,-a=main.c",
        "-fopt-info-all=main.c",
        "-save-temps",
    ],
)
def test_a_side_file_overwrites_no_source(cflags):
    texts = {"main.c": '#include "table"\n' + CONSTANT, "table": "#define VALUE 0\n"}
    texts |= {"other.c": "int other;", "main.s": "# by hand\n", "flags": "-Wl,-Map=flags"}
    for name, text in texts.items():
        file(name, text)
    Path("link").symlink_to("main.c")
    with pytest.raises(CsramError, match="cannot write"):
        build("-O2", *cflags.split())
    assert {name: Path(name).read_text() for name in texts} == texts


@pytest.mark.parametrize(
    ("cflags", "cause"),
    [
        *((flag, "--elf FILE") for flag in ("-o x.elf", "-ox.elf", "-Wl,-o,x.elf", "@output")),
        *((flag, "no program") for flag in ("-E", "-S", "-c", "-MM", "-fsyntax-only", "-Wl,-r")),
        ("other.c", "among the program's files"),
        ("-I", "-I lacks its value"),
        ("@absent", "cannot read absent"),
        ("@itself", "does one name itself"),
        ("@wide", "UTF-8"),
    ],
)
def test_a_flag_that_gives_no_program_is_refused(cflags, cause):
    file("output", "--output=x.elf")
    file("itself", "@itself")
    Path("wide").write_text("-O3", "utf-16")
    assert cause in refusal("run", file("main.c", RETURNS), *QUICK, f"--cflags={cflags}")
    assert not Path("x.elf").exists()


@pytest.mark.parametrize("name", ["main.c", "main.cpp"])
@pytest.mark.parametrize("use", ["_cm_mine16_mmm(0, 0, 0)", "CM_MINE16_MMM"])
def test_a_macro_of_an_extension_that_was_not_given_names_the_flag(name, use):
    file(name, f'#include "csram.h"\nint main(void) {{ return {use}; }}')
    with pytest.raises(InputError, match=rf"{use.partition('(')[0]} is no instruction.*--ext"):
        build(name=name)


def test_a_macro_with_too_few_arguments_does_not():
    file("main.c", '#include "csram.h"\nint main(void) { _cm_add8_mmm(0); }')
    with pytest.raises(InputError, match="requires 3") as refused:
        build()
    assert "--ext" not in str(refused.value)


def test_nothing_tells_of_the_checkout_or_the_folder_that_filled_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CSRAM_CACHE", str(tmp_path / "cache"))
    shared = write(tmp_path / "main.c", '#include "lib/aes.h"\nint main(void) { return 0; }')
    clash = write(tmp_path / "clash.c", "void csram_start(void) {}\nint main(void) { return 0; }")
    source_dir = objects.source_dir
    for name in ("earlier-one", "later-one"):
        sw = shutil.copytree(source_dir("sw"), tmp_path / name / "sw")
        for module in ("objects", "firmware"):
            monkeypatch.setattr(f"csram.build.{module}.source_dir", lambda _, sw=sw: sw)
        monkeypatch.chdir(sw.parent)
        program = build(name=shared)
    with pytest.raises(InputError, match=r"runtime\.c") as refused:
        build(name=clash)
    assert "earlier-one" not in f"{refused.value} {program.inputs}"
    assert b"earlier-one" not in program.path.read_bytes()
    assert len(list(tmp_path.glob("cache/object/*/"))) == len(list(sw.glob("runtime/*.[cS]"))) + 3


def test_sources_that_are_optimised_as_one_link_without_a_warning():
    main = file("main.c", "int value(void);\nint main(void) { return value(); }")
    other = file("other.c", "int value(void) { return 0; }")
    sources = [Source(path, ("-O2", "-flto")) for path in (main, other)]
    assert build_firmware(load_config("mac16"), sources, ("-O2", "-flto")).warnings == ""
