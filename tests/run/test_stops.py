"""A simulator that is stopped, by a signal, a limit or a full disk, ends at once and in order."""

import json
import os
import resource
import signal
import subprocess
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from csram.inspect.observe import Inspection
from csram.sim.backends import find_backend
from csram.sim.faults import describe_fault
from csram.sim.job import Observer
from csram.sim.memory import Memory
from csram.sim.process import _arguments, execute
from csram.sim.run import simulate
from csram.support.errors import RunError
from tests.run.support import assert_refused, c_program, each_simulator, job_for, run

GLOBALS = "volatile int mark; CSRAM_DATA csram_line_t line, other[4096];"
STARTED = 'mark = 77; csram_region_begin("open"); puts("started");'
LOOPS = "".join(f"csram_loop({level}, 65535, 0, 0, 0);" for level in range(3))
SEQUENCED = f"{LOOPS} csram_repeat(3); _cm_not_mm(&line, &line);"
ENGINE = f"{LOOPS} csram_repeat(1); _cm_hash_mm(&line, 8, other, sizeof other);"
ENDLESS = {
    "a loop": "for (;;) {}",
    "a command, at exit": SEQUENCED,
    "a command, at a load": f"{SEQUENCED} return csram_read16(&line, 0);",
    "a command, at sync": f"{SEQUENCED} _cm_sync();",
    "a full queue": f"{SEQUENCED} for (;;) _cm_not_mm(&line, &line);",
    "an engine": ENGINE,
}
NO_LIMIT = 1 << 62


def endless_job(folder, sim, body):
    source = c_program(folder, STARTED + body, GLOBALS)
    return job_for(source, hw="full", sim=sim, max_cycles=NO_LIMIT)


def simulator_pid():
    """The youngest child, since an earlier test of this worker may have left one."""
    return int(Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()[-1])


@pytest.fixture(autouse=True)
def signals_as_in_a_terminal():
    """A background job starts with SIGINT ignored, and a simulator would leave it so."""
    numbers = signal.SIGINT, signal.SIGHUP
    before = [signal.signal(number, signal.default_int_handler) for number in numbers]
    yield
    for number, handler in zip(numbers, before, strict=True):
        signal.signal(number, handler)


def assert_stops_in_order(job, number):
    """The signal comes a moment after the program's first line, when it is well stuck."""
    memory, simulator, sent = Memory.before(job), find_backend(job.sim).prepare(job), []

    def send(pid):
        sent.append(time.monotonic())
        os.kill(pid, number)

    def on_console(_):
        threading.Timer(0.1, send, [simulator_pid()]).start()

    report = execute(simulator, job, memory, on_console=on_console)
    assert time.monotonic() - sent[0] < 3
    assert describe_fault(job, report["fault"], memory).startswith("interrupted (pc 0x8")
    assert memory.of_symbol(job.program, "mark")[0] == 77
    assert [bytes.fromhex(region["name"]) for region in report["regions"]] == [b"open"]
    return report


@each_simulator
@pytest.mark.parametrize("name", ENDLESS)
def test_a_signal_stops_whatever_is_under_way(tmp_path, sim, name):
    assert_stops_in_order(endless_job(tmp_path, sim, ENDLESS[name]), signal.SIGTERM)


@each_simulator
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
def test_each_signal_stops_a_run(tmp_path, sim, number):
    assert_stops_in_order(endless_job(tmp_path, sim, SEQUENCED), number)


def test_an_interrupted_run_has_its_whole_trace_and_profile(tmp_path):
    inspection = Inspection(profile=True, trace=tmp_path / "trace", last=3000)
    with inspection.attached(endless_job(tmp_path, "fast", ENDLESS["a loop"])) as (job, (finish,)):
        observed = assert_stops_in_order(job, signal.SIGTERM)["observed"]
        finish()
    assert observed["trace"] == observed["profile"]["counters"][0] == 3001
    assert int(inspection.trace.read_text().splitlines()[-1].split()[0]) > 2995


def test_a_simulator_does_not_wait_for_an_answer_once_it_is_signalled(tmp_path):
    job = replace(endless_job(tmp_path, "fast", SEQUENCED), check_bounds=True)

    def answer_late(_):
        os.kill(pid := simulator_pid(), signal.SIGTERM)
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        return ""

    simulator = find_backend("fast").prepare(job)
    report = execute(simulator, job, Memory.before(job), answerers={"bounds": answer_late})
    assert report["fault"]["kind"] == "interrupted"


@each_simulator
def test_a_simulator_ends_when_its_parent_dies(tmp_path, sim):
    job = endless_job(tmp_path, sim, SEQUENCED)
    simulator = find_backend(sim).prepare(job)
    Memory.before(job).write(tmp_path)
    command = ["sh", "-c", '"$@" & wait', "sh", simulator.executable, *_arguments(job)]
    environment = {**os.environ, **simulator.environment}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as shell:
        shell.stdout.readline()
        shell.kill()
        assert json.loads(shell.stdout.readlines()[-1])["fault"]["kind"] == "interrupted"


@each_simulator
@pytest.mark.parametrize("name", ENDLESS)
def test_the_limit_holds_whatever_is_under_way(tmp_path, sim, name):
    source = c_program(tmp_path, ENDLESS[name], GLOBALS)
    outcome = run(source, "--hw", "full", "--sim", sim, "--max-cycles", 2000)
    assert_refused(outcome, 1, "still running after 2,000 cycles")
    assert "tohost" not in outcome.err


def test_a_limit_that_the_cycles_meet_is_enough_for_spike(tmp_path):
    busy = "csram_loop(0, 3000, 0, 0, 0); csram_repeat(1); _cm_not_mm(other, &line);"
    source = c_program(tmp_path, busy + "while (mark < 300) mark++;", GLOBALS)
    cycles = run(source, "--hw", "full", "--sim", "fast", "--json").json["cycles"]
    assert run(source, "--hw", "full", "--sim", "spike", "--max-cycles", cycles).status == 0


def test_spike_places_a_jump_that_follows_a_long_command(tmp_path):
    busy = "csram_loop(0, 3000, 0, 0, 0); csram_repeat(1); _cm_not_mm(other, &line); _cm_sync();"
    source = c_program(tmp_path, busy + "((void (*)(void))0x1234)();", GLOBALS)
    spike, fast = (run(source, "--hw", "full", "--sim", sim) for sim in ("spike", "fast"))
    assert spike == fast


@pytest.mark.parametrize("body", ["", "for (;;) {}"], ids=["short", "endless"])
@pytest.mark.parametrize(
    ("sim", "observer"), [("fast", "ledger"), ("verilator", "bus"), ("verilator", "flips")]
)
def test_a_full_disk_is_named(tmp_path, sim, observer, body):
    job = endless_job(tmp_path, sim, "for (;;) mark++;" if body else "")
    with pytest.raises(RunError, match=r"^cannot write /dev/full: No space left on device$"):
        simulate(replace(job, observers=(Observer(observer, {"file": "/dev/full"}),)))


def run_within(job, most_bytes):
    """Gives the simulator alone a limit on the size of its files."""

    def limit(_):
        resource.prlimit(simulator_pid(), resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    simulate(job, on_console=limit)


@each_simulator
def test_memories_that_cannot_be_saved_are_no_result(tmp_path, sim):
    turns = 100_000 if sim == "verilator" else 20_000_000
    job = endless_job(tmp_path, sim, f'for (int i = 0; i < {turns}; i++) __asm__ volatile("");')
    with pytest.raises(RunError, match=r"ram.bin in the temporary folder .*: File too large"):
        run_within(job, 1000)


def test_a_trace_that_outgrows_the_temporary_folder_is_named(tmp_path):
    job = endless_job(tmp_path, "fast", ENDLESS["a loop"])
    with (
        Inspection(trace=tmp_path / "trace").attached(job) as (traced, _),
        pytest.raises(RunError, match=r"events in the temporary folder .*: File too large"),
    ):
        run_within(traced, 2_000_000)


def test_waves_that_do_not_fit_are_named(tmp_path):
    job = job_for(c_program(tmp_path, STARTED + "while (mark < 4000) mark++;", GLOBALS))
    waves = tmp_path / "waves.fst"
    with (
        Inspection(waves=waves).attached(job) as (observed, _),
        pytest.raises(RunError, match=f"cannot write {waves}: File too large"),
    ):
        run_within(observed, 100_000)


def test_waves_do_not_take_the_place_of_a_special_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    job = job_for(c_program(tmp_path, ""))
    with Inspection(waves=tmp_path / "unused.fst").attached(job) as (observed, _):
        waves = replace(observed.observers[0], options={"file": str(pipe)})
    with pytest.raises(RunError, match=r"cannot write .*/pipe: Illegal seek"):
        simulate(replace(job, observers=(waves,)))
    assert pipe.is_fifo()
