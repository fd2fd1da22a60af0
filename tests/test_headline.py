"""`make`: a quiet installation, and one short summary of figures that were checked."""

import re
import shlex
import shutil
import subprocess
from dataclasses import replace

import pytest
from click.testing import CliRunner

from csram import api
from csram.cli.main import cli
from csram.support.resources import SOURCE_ROOT
from csram.workloads.frodo.implementations import IMPLEMENTATIONS
from scripts import headline
from tests.frodo.support import SMALL_SHAKE
from tests.frodo.test_tables import made_up_run
from tests.run.support import write


def row(text, label, index=0):
    return re.findall(rf"^ *{label}  +(.*)", text, re.MULTILINE)[index].split()


@pytest.mark.slow
def test_the_summary_is_short_and_gives_what_the_commands_measure(monkeypatch):
    monkeypatch.setattr("csram.workloads.frodo.variants.find_variant", lambda _name: SMALL_SHAKE)
    outcome = CliRunner().invoke(headline.main, catch_exceptions=False)
    text, lines = outcome.stdout, outcome.stdout.splitlines()
    assert outcome.exit_code == 0, outcome.stderr
    assert len(lines) <= 60 and max(len(line.rstrip()) for line in lines) <= 80
    assert "opt decaps: " in outcome.stderr
    # Each on its default hardware, which the summary's need not be.
    runs = {
        run.impl: [op.cycles for op in run.ops.values()] for run in api.compare(sim="fast").runs
    }
    assert list(runs) == [each.name for each in IMPLEMENTATIONS]
    for name, cycles in runs.items():
        assert row(text, rf"{name} on \S+") == [f"{each:,}" for each in cycles]
    gain = sum(runs["simd-hash"]) / sum(runs["nmc-full"])
    assert row(text, "nmc-full on full", 1)[3] == f"{gain:,.2f}x"
    synthesis = api.synth(hw="mac16", against="base", remaps=0)
    for label, key in (("ALU area, um2", "alu_um2"), ("total power, mW", "total_mw")):
        assert row(text, label)[2] == f"{synthesis.changes[key].percent:+.2f}%"
    power = [f"{design.power_mw['total']:,.3f}" for design in synthesis.designs.values()]
    assert row(text, "total power, mW")[:2] == power


@pytest.mark.parametrize("field", ["cycles", "instructions", "stack_bytes"])
def test_a_difference_from_the_rtl_is_an_error(field):
    rtl = made_up_run("nmc-full", 1000)
    headline.confirm(rtl, rtl)
    decaps = rtl.ops["decaps"]
    wrong = decaps.model_copy(update={field: getattr(decaps, field) + 1})
    with pytest.raises(api.RunError, match=f"differ in the {field} of nmc-full's decaps"):
        headline.confirm(replace(rtl, ops={**rtl.ops, "decaps": wrong}), rtl)


@pytest.mark.parametrize("line", headline.NEXT)
def test_each_suggested_command_parses_and_its_program_builds(line, monkeypatch):
    monkeypatch.chdir(SOURCE_ROOT)
    for program, *words in map(shlex.split, line.split("&&")):
        command = cli
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert program == "csram" and command.make_context(program, list(words)).params
        if sources := [word for word in words if word.endswith(".c")]:
            assert api.run(sources, sim="spike").exit_code == 0


@pytest.mark.parametrize("failing", ["nothing", "apt-get", "pip"])
def test_make_shows_what_apt_and_pip_print_only_if_they_fail(tmp_path, failing):
    """On a PATH with none of the tools that it installs, and stand-ins for the installers."""
    shutil.copytree(SOURCE_ROOT / "scripts", tmp_path / "scripts")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(SOURCE_ROOT / name, tmp_path)
    stand_ins = {
        "sudo": 'exec "$@"',
        "apt-get": f"echo apt-get chatters; [ {failing} != apt-get ]",
        "python3": f"""case $2 in
            venv) mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
            pip) echo pip chatters; [ {failing} != pip ];;
            scripts.headline) echo the summary;;
        esac""",
    }
    for name, text in stand_ins.items():
        write(tmp_path / "bin" / name, f"#!/bin/sh\n{text}\n").chmod(0o755)
    for name in ("cp", "cat", "dirname", "env", "id", "make", "mkdir", "sh", "touch"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))

    environment = {"PATH": str(tmp_path / "bin")}
    done = subprocess.run(["make"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "gdb-multiarch" in done.stderr
    if failing == "nothing":
        assert (done.returncode, done.stdout) == (0, "the summary\n")
        assert len(done.stderr.splitlines()) == 2, done.stderr
        assert (tmp_path / "build/pip.log").read_text() == "pip chatters\n"
    else:
        assert done.returncode and done.stdout == ""
        assert re.findall(r"(\S+) chatters", done.stderr) == [failing]
