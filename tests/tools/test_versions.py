"""A tool that is too old is named, by `doctor` and at its use; an old Spike is passed over."""

import re
import shutil
import tomllib

import pytest

from csram.build import hardware
from csram.config import load_config
from csram.sim import spike_library
from csram.sim.spike_library import LIBRARY, find_spike, packaged_prefixes
from csram.support import tools
from csram.support.errors import InputError
from csram.support.requirements import REQUIREMENTS
from csram.support.resources import SOURCE_ROOT
from tests.command import csram, refusal
from tests.run.support import assert_refused, c_program, run, write
from tests.tools.support import first_on_path, script

GCC, OBJDUMP = tools.RISCV_GCC, tools.RISCV_OBJDUMP
TOO_OLD = {
    "verilator": "Verilator 4.038 2020-07-11 rev v4.036-114-g0cd4a57ad",
    "g++": "g++ (Ubuntu 9.4.0-1ubuntu1~20.04.2) 9.4.0",
    "make": "GNU Make 3.81",
    GCC: f"{GCC} () 10.2.0",
    OBJDUMP: "GNU objdump (SiFive Binutils-Metal 2.39.0) 2.35.1",
    tools.GDB: "GNU gdb (Ubuntu 9.2-0ubuntu1~20.04.2) 9.2",
    "sta": "2.0.9",
}


@pytest.fixture
def age(tmp_path, monkeypatch):
    """Makes a tool give an old version, and do all else as before."""

    def put_first(name):
        asked = f'[ "$1" = {REQUIREMENTS[name].version_flag} ]'
        text = f'if {asked}; then echo "{TOO_OLD[name]}"; else exec {tools.require(name)} "$@"; fi'
        first_on_path(monkeypatch, script(tmp_path / "bin" / name, text).parent)

    return put_first


def findings(status=0):
    return {each["name"]: each for each in csram("doctor", "--json", status=status).json["tools"]}


@pytest.mark.parametrize(
    ("name", "version", "suits"),
    [
        ("verilator", "Verilator 5.004 2022-12-14 rev v5.004", False),
        ("verilator", "Verilator 4.228 2022-10-01 rev v4.228", False),
        ("verilator", "Verilator 5.006 2023-01-22 rev (Debian 5.006-3)", True),
        ("verilator", "Verilator 5.053 devel rev v5.052-12-g0123abc (mod)", True),
        ("verilator", "Verilator 10.002 2035-01-01", True),
        ("verilator", "Verilator devel", True),
        ("g++", "g++ (crosstool-NG 1.26.0) 13.2.0", True),
        ("g++", "x86_64-conda-linux-gnu-c++ (conda-forge gcc 15.3.0-4) 15.3.0", True),
        ("picolibc", "1.7.4", False),
        ("picolibc", "1.8.10", True),
    ],
)
def test_versions_compare_as_numbers_whatever_a_packager_adds(name, version, suits):
    assert (REQUIREMENTS[name].objection(version) is None) == suits


@pytest.mark.parametrize("name", TOO_OLD)
def test_doctor_gives_the_version_found_and_the_one_needed(age, name):
    age(name)
    needed = REQUIREMENTS[name]
    status = 2 if needed.essential else 0
    found = findings(status)[name]
    assert (found["version"], found["minimum"]) == (TOO_OLD[name], needed.minimum)
    assert f"needs {needed.minimum} or later" in found["remedy"]
    assert f"TOO OLD: {name}" in csram("doctor", status=status).out


def test_doctor_knows_a_librarys_version_from_its_header(tmp_path, monkeypatch):
    parts = {"MAJOR": 1, "MINOR": 6, "RELEASE": 2}
    write(tmp_path / "lz4.h", "".join(f"#define LZ4_VERSION_{k} {v}\n" for k, v in parts.items()))
    monkeypatch.setenv("CPATH", str(tmp_path))
    found = findings()["lz4"]
    assert found["version"] == "1.6.2" and "too old" in found["remedy"]


@pytest.mark.parametrize("name", ["verilator", "g++", GCC, OBJDUMP])
def test_a_run_refuses_a_tool_that_is_too_old(tmp_path, age, name):
    age(name)
    outcome = run(c_program(tmp_path, ""), "--hw=full", "--trace", tmp_path / "trace")
    assert_refused(outcome, 2, f"{name} is too old", REQUIREMENTS[name].minimum, TOO_OLD[name])


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("verilator", ["synth"]),
        ("sta", ["synth"]),
        ("verilator", ["sweep"]),
        ("verilator", ["ext", "check", SOURCE_ROOT / "tests/hardware/slow", "--stop-after=lint"]),
    ],
)
def test_so_do_the_other_commands(tmp_path, monkeypatch, age, name, command):
    age(name)
    monkeypatch.chdir(tmp_path)
    assert f"{name} is too old" in refusal(*command)


def test_a_header_that_verilators_own_code_lacks_is_named_with_its_package(tmp_path, monkeypatch):
    """As the FST writer of 5.052 needs lz4.h, and that of 5.006 does not."""
    compile_it = "echo '#include <lz4.h>' > fst.cpp; g++ -nostdinc -c fst.cpp"
    text = f'if [ "$1" = --version ]; then echo GNU Make 4.3; else {compile_it}; fi'
    first_on_path(monkeypatch, script(tmp_path / "bin/make", text).parent)
    tree = hardware.source_tree(load_config("plain"), (*hardware.CSRAM_FOLDERS, "sim/activity"))
    with pytest.raises(InputError, match=r"^lz4 is missing: .*apt install liblz4-dev"):
        hardware.build_verilated(tree, "csram:sim:activity", "Vcsram", "bench", {"UNBUILT": 1})


def test_the_manual_gives_each_minimum():
    page = (SOURCE_ROOT / "docs/guides/install.md").read_text()
    rows = dict(re.findall(r"^\| `(\S+)` \| ([\d.]+) \|", page, re.MULTILINE))
    wanted = {name: each.minimum for name, each in REQUIREMENTS.items()}
    assert rows == wanted | {"spike": spike_library.OLDEST}


@pytest.fixture
def own_spike(tmp_path, monkeypatch):
    """A user's installation on PATH, with the headers and library of the one that works."""
    real, prefix = find_spike().prefix, tmp_path / "riscv"
    shutil.copytree(real / "include", prefix / "include")
    (prefix / "lib").mkdir()
    (prefix / LIBRARY).symlink_to(real / LIBRARY)
    script(prefix / "bin/spike", "echo Spike RISC-V ISA Simulator 1.1.1-dev >&2")
    first_on_path(monkeypatch, prefix / "bin")
    return prefix


def test_a_spike_on_path_is_preferred(own_spike):
    assert find_spike().prefix == own_spike
    assert findings()["spike"]["version"] == "Spike RISC-V ISA Simulator 1.1.1-dev"


@pytest.mark.parametrize(
    ("header", "lacking"),
    [("isa_parser.h", "EXT_ZICCLSM"), ("simif.h", "mmio_fetch"), ("processor.h", None)],
)
def test_one_that_cannot_work_is_passed_over(tmp_path, monkeypatch, own_spike, header, lacking):
    path = own_spike / "include/riscv" / header
    if lacking:
        path.write_text(path.read_text().replace(lacking, "something_else"))
    else:
        path.unlink()
    assert find_spike().prefix != own_spike
    assert run(c_program(tmp_path, 'puts("hi");'), "--sim=spike").out.startswith("hi\n")
    assert f"passed over: {own_spike}/bin/spike is too old" in findings()["spike"]["version"]

    monkeypatch.setattr(spike_library, "_prefixes", lambda: [own_spike])
    outcome = run(c_program(tmp_path, ""), "--sim=spike")
    assert_refused(outcome, 2, "is too old", "2026 or later", "pip install")


def test_a_newer_python_gets_the_spike_of_the_extra(tmp_path, monkeypatch):
    project = tomllib.loads((SOURCE_ROOT / "pyproject.toml").read_text())["project"]
    (extra,) = project["optional-dependencies"]["spike"]
    assert extra.partition(";")[0] in spike_library.pip_arguments()

    monkeypatch.setattr(spike_library, "_BORROWED", tmp_path)
    assert f"--target={tmp_path}" in spike_library.pip_arguments()
    write(tmp_path / "spike-1.dist-info/METADATA", "Name: spike\nVersion: 1\n")
    assert tmp_path / "riscv/data" in packaged_prefixes()
