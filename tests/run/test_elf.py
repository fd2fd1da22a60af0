"""`csram run --elf` keeps the program, and harms no other file."""

import os
from pathlib import Path

import numpy as np
import pytest

from csram import api
from csram.build.program import read_program
from csram.config import load_config
from tests.run.support import assert_refused, c_program, run, write


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_kept_program_replaces_an_older_one_and_runs_alike(tmp_path):
    elf = write(tmp_path / "kept.elf", "older")
    first = run(c_program(tmp_path, 'puts("hello");'), "--elf", elf, "--json").json
    again = run(elf, "--elf", "copy.elf", "--json").json
    assert (again["console"], again["instructions"]) == ("hello\n", first["instructions"])
    assert Path("copy.elf").read_bytes() == elf.read_bytes()


def test_a_copied_project_sends_the_debugger_to_its_own_sources(tmp_path, monkeypatch):
    for folder in (tmp_path / "original", tmp_path / "copy"):
        source = c_program(folder, "")
        monkeypatch.chdir(folder)
        assert run(source.name, "--elf", "kept.elf").status == 0
        assert bytes(folder) + b"\0" in Path("kept.elf").read_bytes()


def test_the_program_is_there_before_the_run_begins_and_after_a_fault(tmp_path):
    class Looker(api.Watcher):
        def task(self, *arguments):
            seen.append("main" in read_program(Path("kept.elf")).symbols)
            return super().task(*arguments)

    seen, source = [], c_program(tmp_path, "return *(volatile int *)4096;")
    with pytest.raises(api.RunError, match="unmapped"):
        api.run(source, elf="kept.elf", hw="mac16", sim="spike", watcher=Looker())
    assert seen == [True] and Path("kept.elf").is_file()


@pytest.mark.parametrize(
    ("elf", "cause"),
    [("absent/a.elf", "no folder absent"), (".", "is a folder"), ("dangling", "no folder")],
)
def test_a_bad_path_is_refused_before_the_compiler_runs(tmp_path, elf, cause):
    source = c_program(tmp_path, "this is not C")
    Path("dangling").symlink_to("absent/a.elf")
    with pytest.raises(api.InputError, match=cause):
        api.run(source, elf=elf)
    refused = run(source, "--elf", elf)
    assert refused.status == 2 and "compiling" not in refused.err


@pytest.mark.parametrize("link", [None, os.symlink, os.link], ids=["itself", "symbolic", "hard"])
@pytest.mark.parametrize(
    "name", ["program.c", "value.h", "data.bin", "x.npy", "random.bin", "mine.toml", "more.ld"]
)
def test_no_input_is_overwritten(tmp_path, name, link):
    before = r"""#include "value.h"
    char x[2];
    asm(".data\n.incbin \"data.bin\"\n.text");"""
    c_program(tmp_path, "", before)
    for other in ("value.h", "data.bin", "random.bin", "more.ld"):
        write(tmp_path / other, "/* kept */\n")
    write(tmp_path / "mine.toml", load_config("mac16").to_toml())
    np.save("x.npy", np.zeros(2, np.uint8))
    content = Path(name).read_bytes()
    if link:
        link(name, "alias")
    inputs = ["--load=x=x.npy", "--random=random.bin", "--hw=mine.toml", "--cflags=-Wl,more.ld"]
    outcome = run("program.c", *inputs, "--elf", "alias" if link else tmp_path / name)
    assert_refused(outcome, 2, "the run also uses it", name)
    assert Path(name).read_bytes() == content


@pytest.mark.parametrize("other", ["--trace=out", "--flamegraph=./out", "--dump=x=out"])
def test_the_program_shares_its_file_with_no_other_output(tmp_path, other):
    outcome = run(c_program(tmp_path, "", "int x;"), other, "--elf=out")
    assert_refused(outcome, 2, "the run also uses it")
