"""Ctrl-C, SIGTERM and SIGHUP leave what there is so far, and no process or temporary file."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
import pywellen

from csram import api
from tests.command import CSRAM, read_csv
from tests.run.support import c_program, each_simulator, write
from tests.tiers import long

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
each_signal = pytest.mark.parametrize("how", SIGNALS, ids=lambda how: how.name)
# For costly tests. One handler takes both SIGTERM and SIGHUP.
each_handler = pytest.mark.parametrize(
    "how", [signal.SIGINT, signal.SIGTERM, long(signal.SIGHUP)], ids=lambda how: how.name
)
ENDLESS = 'x = 7; puts("running"); for (;;) {}'
NO_LIMIT = ("--hw=mac16", f"--max-cycles={10**14}")
PATIENCE_S = 300  # a model may have to be built first


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    c_program(tmp_path, ENDLESS, "volatile int x;")


def survivors(process):
    """Of its session, which all that it starts stay in."""
    found = []
    for other in psutil.process_iter():
        with suppress(ProcessLookupError, psutil.Error):
            if os.getsid(other.pid) == process.pid and other.status() != psutil.STATUS_ZOMBIE:
                found.append(other.name())
    return found


def await_that(condition, seconds=PATIENCE_S):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def started(*arguments, ignored=(), **environment):
    """On leaving, it must have ended, and have left nothing."""

    def set_signals():  # a shell's background jobs start with Ctrl-C ignored
        for how in SIGNALS:
            signal.signal(how, signal.SIG_IGN if how in ignored else signal.SIG_DFL)

    (scratch := Path("scratch").absolute()).mkdir(exist_ok=True)
    with subprocess.Popen(
        [*CSRAM, *arguments],
        env=os.environ | {"TMPDIR": str(scratch)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=set_signals,
    ) as process:
        try:
            yield process
            process.said = process.communicate(timeout=PATIENCE_S)[1]
            await_that(lambda: not survivors(process), 5)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert "Traceback" not in process.said
    assert [*scratch.iterdir(), *Path().glob(".csram-*"), *Path().glob("sweep/.*")] == []


def status_after(how):
    return 1 if how == signal.SIGINT else -how


@pytest.mark.cross_product
@each_simulator
@each_signal
@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["alone", "with its group"])
def test_a_run_ends_with_its_dumps(sim, how, send):
    with started("run", "program.c", *NO_LIMIT, "--sim", sim, "--dump=x=x.npy") as run:
        assert run.stdout.readline() == "running\n"
        send(run.pid, how)
    assert (run.returncode, run.said.strip()) == (status_after(how), "Aborted!")
    assert np.load("x.npy") == 7


@each_handler
def test_a_signal_sent_twice_still_gives_the_trace_so_far(how):
    flags = ["--hw=full", "--sim=fast", "--trace=trace", "--cycles=:20000"]
    with started("run", "program.c", *NO_LIMIT, *flags) as run:
        assert run.stdout.readline() == "running\n"
        os.kill(run.pid, how)
        time.sleep(0.01)
        os.killpg(run.pid, how)  # as `timeout` does
    assert run.returncode == status_after(how) and "trace so far" in run.said
    assert "<puts>" in Path("trace").read_text()


@each_signal
def test_an_echo_of_ctrl_c_during_the_exit_leaves_the_status_alone(how):
    script = f"""if True:
        import atexit, signal, sys
        from csram.support.signals import ending_tidily
        signal.signal(signal.SIGINT, signal.default_int_handler)
        atexit.register(signal.raise_signal, {how.value})
        with ending_tidily():
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                sys.exit(1)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")


def test_ctrl_c_gives_the_waves_so_far():
    with started("run", "program.c", *NO_LIMIT, "--sim=verilator", "--waves=w.fst") as run:
        assert run.stdout.readline() == "running\n"
        os.killpg(run.pid, signal.SIGINT)
    assert len(list(pywellen.Waveform("w.fst")["TOP.sim_top.clk_i"].signal)) > 100


def test_a_run_under_nohup_outlives_its_terminal():
    flags = ["--sim=fast", "--dump=x=x.npy"]
    with started("run", "program.c", *NO_LIMIT, *flags, ignored=[signal.SIGHUP]) as run:
        assert run.stdout.readline() == "running\n"
        os.killpg(run.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            run.wait(0.5)
        run.terminate()
    assert run.returncode == -signal.SIGTERM


@each_handler
def test_a_model_s_build_stops_with_all_its_compilers(tmp_path, how):
    cache = {"CSRAM_CACHE": str(tmp_path / "cache"), "CCACHE_DISABLE": "1"}
    with started("run", "program.c", *NO_LIMIT, "--sim=fast", **cache) as run:
        await_that(lambda: "make" in survivors(run))
        run.send_signal(how)
        run.wait(30)
    assert run.returncode == status_after(how)


def test_a_compiler_that_would_never_end_is_stopped():
    os.mkfifo("never.h")
    write(Path("stuck.c"), '#include "never.h"\n')
    with started("run", "stuck.c", "--sim=spike") as run:
        await_that(lambda: "cc1" in survivors(run))
        run.terminate()
    assert run.returncode == -signal.SIGTERM


@each_handler
def test_an_interrupted_sweep_keeps_what_an_earlier_one_had(how):
    c_program(Path(), "while (N == 0) {}\nreturn N == 9;")
    flags = ["sweep", "program.c", *NO_LIMIT, "--sim=fast", "--jobs=1"]
    subprocess.run([*CSRAM, *flags, "--define=N=1,2,9"], capture_output=True, check=False)
    earlier = {file: file.read_bytes() for file in Path("sweep").iterdir()}

    with started(*flags, "--define=N=0,1,2") as sweep:
        await_that(lambda: any(name.startswith("V") for name in survivors(sweep)))
        sweep.send_signal(how)
    assert {file: file.read_bytes() for file in Path("sweep").iterdir()} == earlier

    with started(*flags, "--define=N=2,3,0,4") as sweep:
        await_that(lambda: "[2/4]" in sweep.stderr.readline())
        sweep.send_signal(how)
    kept = api.load("sweep")
    assert [run.defines["N"] for run in kept.runs] == ["1", "2", "3"]
    assert [failure.defines["N"] for failure in kept.failures] == ["9"]
    assert [row["N"] for row in read_csv(Path("sweep/sweep.csv"))] == ["1", "2", "3", "9"]
