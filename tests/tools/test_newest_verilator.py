"""conda-forge's newest Verilator gives what the installed one does. Needs micromamba or its kin."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from pywellen import Waveform

from csram.support.resources import SOURCE_ROOT
from tests.command import CSRAM
from tests.run.support import PROGRAMS
from tests.technology import TOY_TECH

pytestmark = pytest.mark.long

INSPECTED = ("run", PROGRAMS / "inspected.c")
OBSERVED = (*INSPECTED, "--profile", "--trace=trace")
SMALL = ("--hw=mac16", "--line-bits=64", f"--tech={TOY_TECH}")
COMMANDS = {
    "rtl": ("kem", "--impl=nmc-full", "--op=keygen"),
    "fast": ("kem", "--impl=simd-hash", "--op=keygen", "--sim=fast"),
    "spike": (*INSPECTED, "--sim=spike"),
    "observed-rtl": OBSERVED,
    "observed-fast": (*OBSERVED, "--sim=fast"),
    "energy": ("run", SOURCE_ROOT / "examples/dot_product.c", "--energy", *SMALL),
}


@pytest.fixture(scope="module")
def newest(tmp_path_factory):
    """The environment of one who has installed Verilator alone, and put it first on PATH."""
    installer = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
    assert installer, "this test needs micromamba, mamba or conda on PATH"
    prefix = tmp_path_factory.mktemp("conda") / "verilator"
    channel = ("--override-channels", "--channel=conda-forge")
    subprocess.run([installer, "create", "-qy", "-p", prefix, *channel, "verilator"], check=True)
    yield os.environ | {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    shutil.rmtree(prefix)


def on_both(newest, tmp_path, *arguments):
    """Each Verilator's folder, after checking that the two results are the same."""
    folders, results = (tmp_path / "installed", tmp_path / "newest"), []
    for folder, environment in zip(folders, (os.environ, newest), strict=True):
        folder.mkdir()
        printed = subprocess.check_output(
            [*CSRAM, *arguments, "--json"], cwd=folder, env=environment
        )
        results.append(json.loads(printed))
    versions = [result["tools"].pop("verilator") for result in results]
    assert "conda-forge" in versions[1] and versions[0] != versions[1]
    assert results[0] == results[1]
    return folders


@pytest.mark.parametrize("name", COMMANDS)
def test_results_and_traces_are_the_same(newest, tmp_path, name):
    old, new = on_both(newest, tmp_path, *COMMANDS[name])
    if "--trace=trace" in COMMANDS[name]:
        assert (old / "trace").read_text() == (new / "trace").read_text() != ""


def test_waves_are_the_same(newest, tmp_path):
    folders = on_both(newest, tmp_path, *INSPECTED, "--hw=mac16", "--waves=w.fst", "--region=csram")
    waves = [Waveform(str(folder / "w.fst")) for folder in folders]
    for name in ("clk_i", "u_soc.u_csram.u_wrapper.accepted", "u_soc.u_csram.bank_en"):
        old, new = (list(each[f"TOP.sim_top.{name}"].signal) for each in waves)
        assert old == new and len(old) > 1


@pytest.mark.parametrize(
    "tests",
    [
        "hardware/test_lint.py",
        "hardware/test_streams.py",
        "fast/test_debugger.py",
        "run/test_simulators.py::test_our_cpp_compiles_without_a_warning",
    ],
)
def test_the_lint_the_testbench_and_the_debugger_pass_their_own_tests(newest, tests):
    command = [sys.executable, "-m", "pytest", "-q", "-x", f"tests/{tests}"]
    subprocess.run(command, cwd=SOURCE_ROOT, env=newest, check=True)
