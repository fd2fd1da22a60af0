"""`csram doctor`, a missing tool, and the speed benchmark's method."""

import os
from itertools import accumulate
from pathlib import Path

import pytest

from csram.sim.process import Simulator
from csram.studies import bench
from csram.support import tools
from csram.support.errors import RunError
from tests.command import csram
from tests.run.support import assert_refused, c_program, job_for, run, write


@pytest.fixture
def hide(tmp_path, monkeypatch):
    """Takes one program off PATH."""

    def without(name):
        (folder := tmp_path / "bin").mkdir()
        paths = reversed(os.environ["PATH"].split(os.pathsep))
        programs = {program.name: program for path in paths for program in Path(path).glob("*")}
        for other in programs.keys() - {name}:
            (folder / other).symlink_to(programs[other])
        monkeypatch.setenv("PATH", str(folder))
        tools.version.cache_clear()

    return without


def test_doctor_finds_every_tool_that_setup_installs():
    outcome = csram("doctor", "--json")
    versions = {tool["name"]: tool["version"] for tool in outcome.json["tools"]}
    assert outcome.status == 0
    assert {"verilator", tools.RISCV_GCC, "picolibc", "spike", "sta", "zlib"} <= set(versions)
    assert all(versions.values()), versions


@pytest.mark.parametrize(
    ("name", "package", "status"),
    [("verilator", "verilator", 2), (tools.RISCV_GCC, "gcc-riscv64", 2), ("sta", "opensta", 0)],
)
def test_a_missing_tool_is_named_with_its_package(tmp_path, hide, name, package, status):
    hide(name)
    doctor = csram("doctor", status=status)
    assert f"MISSING: {name} is not on PATH: install it with `apt install {package}" in doctor.out
    if status:
        assert_refused(run(c_program(tmp_path, "")), 2, f"apt install {package}")


@pytest.mark.long
def test_the_core_with_ram_alone_takes_the_cycles_of_the_soc(tmp_path):
    job = job_for(c_program(tmp_path, 'printf("%f", 1.0 / 3);'))
    models = {name: bench.build(name, job) for name in (bench.CORE_ALONE, "mac16")}
    speeds = bench.measure(job, models, rounds=2)
    assert speeds.cycles > 1000


def test_the_benchmark_refuses_models_that_disagree(tmp_path):
    job = job_for(c_program(tmp_path, ""))
    models = {"mac16": bench.build("mac16", job)}
    impostor = write(tmp_path / "impostor", "#!/bin/sh\necho '{\"counters\": [1]}'\n")
    impostor.chmod(0o755)
    with pytest.raises(RunError, match="disagree"):
        bench.measure(job, models | {"impostor": Simulator(impostor)}, rounds=1)


def test_the_benchmark_runs_the_rtl_once_among_the_fast_simulators_rounds(tmp_path):
    speeds = bench.measure_fast(job_for(c_program(tmp_path, 'printf("%f", 1.0 / 3);')), "x", 3)
    assert [(model, len(each)) for model, each in speeds.rounds.items()] == [
        ("x on fast", 3),
        ("x on verilator", 1),
    ]
    assert speeds.cycles > 1000


def test_a_speed_is_the_median_of_cycles_over_cpu_time_and_ratios_follow(tmp_path, monkeypatch):
    """The host is slower in each round, and one run is disturbed."""
    seconds = [(1, 2), (2, 4), (4, 8), (8, 16), (160, 32)]
    clock = accumulate(step for pair in seconds for spent in pair for step in (100, spent))
    monkeypatch.setattr(bench, "_cpu_seconds", lambda: next(clock))
    counter = write(tmp_path / "counter", "#!/bin/sh\necho '{\"counters\": [6400]}'\n")
    counter.chmod(0o755)
    models = dict.fromkeys(("quick", "slow"), Simulator(counter))
    speeds = bench.measure(job_for(c_program(tmp_path, "")), models, rounds=len(seconds))
    assert speeds.rounds["slow"] == [3200, 1600, 800, 400, 200]
    assert (speeds.cycles, speeds.of("quick"), speeds.of("slow")) == (6400, 1600, 800)
    assert (speeds.ratio("quick", "slow"), speeds.ratio("slow", "quick")) == (2, 0.5)
