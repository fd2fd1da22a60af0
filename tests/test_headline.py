"""`make`: a quiet installation, and one short summary of figures that were checked."""

import re
import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner

from csram import api
from csram.cli.main import cli
from csram.support.resources import SOURCE_ROOT
from csram.synth.technology import load_technology
from csram.workloads.frodo.implementations import IMPLEMENTATIONS
from scripts import headline
from tests.frodo.support import SMALL_SHAKE
from tests.frodo.test_tables import made_up_run
from tests.technology import REAL_TECH


def row(text, label, index=0):
    return re.findall(rf"^ *{label}  +(.*)", text, re.MULTILINE)[index].split()


def test_the_summary_is_short_and_gives_what_the_commands_measure(monkeypatch):
    monkeypatch.setattr("csram.workloads.frodo.variants.find_variant", lambda _name: SMALL_SHAKE)
    technology = load_technology(REAL_TECH)
    monkeypatch.setattr("csram.synth.technology.find_default", lambda _download: technology)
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
@pytest.mark.quick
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
