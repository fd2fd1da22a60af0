"""--sim and CSRAM_SIM reach every command that simulates, and a long run of the RTL says so."""

import click
import pytest

from csram import api
from csram.cli import progress
from csram.cli.main import cli
from csram.config import load_config
from csram.workloads.program import UserProgram
from tests.command import csram, refusal
from tests.run.support import c_program

MENTION = "--sim fast"
SIMULATING = {
    "run": ["run", __file__],
    "kem": ["kem"],
    "matmul": ["matmul"],
    "compare": ["compare"],
    "sweep": ["sweep"],
    "ext_check": ["ext", "check", "folder"],
}


@pytest.fixture
def stub(monkeypatch):
    """Puts two long tasks in a function's place, and returns the simulators that it is given."""

    def replace(function):
        def simulate(*_, sim, watcher, **__):
            given.append(sim)
            for label in ("first", "second"):
                with watcher.task(label, None) as show:
                    show(progress.LONG_RUN_CYCLES)
                    show(2 * progress.LONG_RUN_CYCLES)
            raise click.exceptions.Exit

        given = []
        monkeypatch.setitem(vars(api), function, simulate)
        return given

    monkeypatch.delenv("CSRAM_SIM", raising=False)
    return replace


def test_the_commands_that_take_sim_are_those_tested_here():
    commands = {**cli.commands, "ext_check": cli.commands["ext"].commands["check"]}
    takers = {name for name, each in commands.items() if "sim" in {p.name for p in each.params}}
    assert takers == {*SIMULATING, "leakage"}


@pytest.mark.parametrize("function", SIMULATING)
def test_the_flag_comes_before_the_environment_and_the_default(stub, monkeypatch, function):
    given = stub(function)
    csram(*SIMULATING[function])
    monkeypatch.setenv("CSRAM_SIM", "fast")
    csram(*SIMULATING[function])
    csram(*SIMULATING[function], "--sim", "verilator")
    assert given == ["verilator", "fast", "verilator"]
    monkeypatch.setenv("CSRAM_SIM", "quick")
    assert "CSRAM_SIM" in refusal(*SIMULATING[function])


def test_leakage_refuses_the_flag_and_passes_over_the_environment(stub, monkeypatch):
    assert "comes from the RTL's signals" in refusal("leakage", "--sim", "fast")
    given = stub("leakage")
    monkeypatch.setenv("CSRAM_SIM", "fast")
    assert MENTION not in csram("leakage").err
    assert given == ["verilator"]


def test_ext_check_refuses_a_simulator_that_counts_no_cycles():
    assert "counts none" in refusal("ext", "check", "folder", "--sim", "spike")


@pytest.mark.parametrize("function", SIMULATING)
def test_only_a_run_that_could_be_fast_mentions_it_and_once(stub, function):
    stub(function)
    command = SIMULATING[function]
    plain, priced = ([], ["--energy"])
    if function == "ext_check":
        plain, priced = ["--stop-after=benchmark"], []
    outcome = csram(*command, *plain)
    assert (outcome.err.count(MENTION), outcome.out) == (1, "")
    for flags in (priced, [*plain, "--sim=fast"], [*plain, "--sim=spike"]):
        assert csram(*command, *flags).err == ""


def test_a_run_for_waves_does_not_mention_it(stub, tmp_path):
    stub("run")
    assert csram(*SIMULATING["run"], "--waves", tmp_path / "waves.fst").err == ""


def test_a_real_run_mentions_it_once_it_is_long(tmp_path, monkeypatch):
    endless = ["run", c_program(tmp_path, "for (;;) {}"), "--hw=mac16", "--sim=verilator"]
    monkeypatch.setattr(progress, "LONG_RUN_CYCLES", 1_000_000)
    for cycles, times in ((900_000, 0), (2_200_000, 1)):
        assert csram(*endless, "--max-cycles", cycles, status=1).err.count(MENTION) == times


@pytest.mark.parametrize(
    ("flags", "defines", "checked"),
    [
        ((), None, False),
        (("-DCSRAM_CHECKED",), None, False),
        (("-DCSRAM_CHECK",), None, True),
        (("-D", "CSRAM_CHECK"), None, True),
        ((), {"CSRAM_CHECK": "1"}, True),
    ],
)
def test_a_program_that_checks_its_pointers_has_its_bounds_checked(
    tmp_path, flags, defines, checked
):
    program = UserProgram((c_program(tmp_path, ""),), flags, defines)
    assert program.job(load_config("mac16"), "fast").check_bounds == checked
