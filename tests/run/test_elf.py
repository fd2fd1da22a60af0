"""`csram run --elf` keeps the program, and harms no other file."""

from pathlib import Path

import pytest

from csram import api
from csram.build.program import read_program
from tests.run.support import c_program, run, write

pytestmark = pytest.mark.quick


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
        api.run(source, elf="kept.elf", hw="mac16", sim="fast", watcher=Looker())
    assert seen == [True] and Path("kept.elf").is_file()
