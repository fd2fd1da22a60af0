"""The cache misses no edit, builds nothing twice, and survives interruption and odd paths."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from csram.build import hardware
from csram.build.generate import committed_files
from csram.build.target import TARGET_FLAGS
from csram.config import load_config
from csram.sim import spike, verilator
from csram.support import tools
from csram.support.cache import cache_root, cached_build
from csram.support.resources import SOURCE_ROOT
from tests.command import CSRAM
from tests.run.support import QUICK, c_program, run, write
from tests.tiers import long

SHOW = 'printf("%d", VALUE);'
# Two tasks want one build that never ends: one holds its lock, and the other waits.
ENDLESS_BUILD = """
from csram.support.cache import cached_build
from csram.support.tasks import Task, run_tasks
from tests.tiers import long
from csram.support.tools import run_tool

def build(folder):
    run_tool(["sh", "-c", "echo > half-built; exec sleep 100"], "sleeping", folder)

run_tasks([Task("build", lambda _: cached_build("test", ["key"], build))] * 2)
"""


def printed(*arguments):
    return run(*arguments, "--json").json["console"]


@pytest.fixture
def checkout(tmp_path):
    """A copy of the sources, in a folder with spaces."""
    root = tmp_path / "my check out"
    for name in ("csram", "hw", "sw", "sim"):
        shutil.copytree(SOURCE_ROOT / name, root / name)
    return root


def test_committed_generated_files_are_not_stale():
    stale = [n for n, text in committed_files().items() if (SOURCE_ROOT / n).read_text() != text]
    assert stale == [], "run `python -m csram.generate`"


def test_an_edit_to_a_header_is_picked_up(tmp_path):
    source = c_program(tmp_path, SHOW, '#include "value.h"')
    for value in "121":
        write(tmp_path / "value.h", f"#define VALUE {value}")
        assert printed(source) == value


def test_an_edit_to_a_file_that_only_the_assembler_reads_is_picked_up(tmp_path):
    source = c_program(tmp_path, SHOW, "extern const char VALUE;")
    data = write(tmp_path / "data.s", '.data\n.globl VALUE\nVALUE: .include "outer.inc"\n')
    write(tmp_path / "outer.inc", '.incbin "value.bin"\n')
    for value in "AB":
        write(tmp_path / "value.bin", value)
        assert printed(source, data) == str(ord(value))


def test_an_edit_to_a_library_is_picked_up(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = c_program(tmp_path, SHOW, "extern int VALUE;")
    for value in "12":
        write(tmp_path / "value.c", f"int VALUE = {value};")
        tools.run_tool([tools.RISCV_GCC, *TARGET_FLAGS, "-c", "value.c"], "compiling")
        tools.run_tool(["riscv64-unknown-elf-ar", "rcs", "libvalue.a", "value.o"], "archiving")
        assert printed(source, "--cflags", "-L. -lvalue") == value


@pytest.mark.parametrize(
    ("simulator", "edited"),
    [
        (verilator, "hw/csram/rtl/csram_bank.sv"),
        (verilator, "hw/soc/soc_ram.sv"),
        (verilator, "sim/host/host.h"),
        (spike, "hw/csram/rtl/csram_port.sv"),
        (spike, "sim/spike/hart.cpp"),
    ],
)
def test_a_model_is_rebuilt_after_an_edit_and_only_then(checkout, monkeypatch, simulator, edited):
    class RebuildsError(Exception):
        pass

    def rebuild(*_):
        raise RebuildsError

    config = load_config("mac16")
    model = simulator.build_model(config)
    monkeypatch.setattr(hardware, "SOURCE_ROOT", checkout)
    monkeypatch.setattr(hardware, "fusesoc_run", rebuild)
    assert simulator.build_model(config) == model
    with (checkout / edited).open("a") as file:
        file.write("\n")
    with pytest.raises(RebuildsError):
        simulator.build_model(config)


@pytest.mark.parametrize("sim", ["fast", long("spike")])
def test_two_commands_at_once_fill_an_empty_cache_with_spaces_in_every_path(
    checkout, tmp_path, sim
):
    source = c_program(tmp_path / "my sources", SHOW, "#define VALUE CSRAM_LANES16")
    environment = os.environ | {"CSRAM_CACHE": str(tmp_path / "my cache"), "PYTHONPATH": ""}

    def console(_=None):
        command = [*CSRAM, "run", source, *QUICK, "--sim", sim, "--json"]
        output = subprocess.check_output(command, cwd=checkout, env=environment, timeout=900)
        return json.loads(output)["console"]

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(console, range(2))) == ["8", "8"]
    assert len(list(tmp_path.glob("my cache/model/*/"))) == 1

    runtime = checkout / "sw/runtime/runtime.c"
    runtime.write_text(runtime.read_text().replace("= (unsigned char)character;", "= '!';"))
    assert console() == "!"


@pytest.mark.parametrize("keep", [0.5, 0, None], ids=["truncated", "empty", "missing"])
def test_a_run_builds_each_damaged_file_of_its_firmware_again(tmp_path, monkeypatch, keep):
    source, own = c_program(tmp_path, SHOW, "#define VALUE 7"), tmp_path / "cache"
    assert printed(source) == "7"
    own.mkdir()
    (own / "model").symlink_to(cache_root() / "model")
    monkeypatch.setenv("CSRAM_CACHE", str(own))
    assert printed(source) == "7"
    for kinds in ("headers", "object", "program", "elf expansion places rendering toolchain"):
        files = [f for kind in kinds.split() for f in (own / kind).rglob("[!.]*") if f.is_file()]
        assert files
        for file in files:
            file.unlink() if keep is None else os.truncate(file, int(file.stat().st_size * keep))
        assert printed(source) == "7"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_an_interrupted_build_stops_and_is_done_again(tmp_path, monkeypatch, how):
    monkeypatch.setenv("CSRAM_CACHE", str(tmp_path))
    script = f"import signal; signal.signal(2, signal.default_int_handler)\n{ENDLESS_BUILD}"
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True) as process:
        while process.poll() is None and not list(cache_root().glob("test/*/half-built")):
            time.sleep(0.05)
        os.killpg(process.pid, how)
        assert process.wait(timeout=50) == -how
    folder = cached_build("test", ["key"], lambda folder: write(folder / "whole", ""))
    assert [path.name for path in folder.glob("[a-z]*")] == ["whole"]


def test_a_cache_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CSRAM_CACHE", str(write(tmp_path / "a file", "")))
    outcome = run(c_program(tmp_path, ""))
    assert outcome.status == 2 and "set CSRAM_CACHE" in outcome.err
