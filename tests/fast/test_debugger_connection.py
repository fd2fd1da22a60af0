"""How a debugged run starts and ends, and what it makes of bad input."""

import shlex
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from csram import api
from csram.inspect.debugger import Link
from csram.support.tasks import Watcher
from csram.workloads.program import UserProgram
from tests.command import refusal
from tests.fast.gdb import debug, ordinary, waiting
from tests.run.support import c_program

ENDLESS = ("--max-cycles", 10**15)


@pytest.fixture
def program(tmp_path):
    return c_program(tmp_path, 'puts("hello"); return 0;')


@pytest.fixture
def unbuilt(program, monkeypatch):
    monkeypatch.setattr(UserProgram, "build", lambda *_: pytest.fail("it built the program"))
    return program


def packet(text):
    return b"$%s#%02x" % (text, sum(text) % 256)


def exchange(connection, sent):
    connection.sendall(sent)
    reply = b""
    while reply != b"-" and reply[-3:-2] != b"#":
        received = connection.recv(1)
        assert received, reply
        reply += received
    return reply


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--gdb", 65536), "from 0 to 65535"),
        (("--gdb", -1), "from 0 to 65535"),
        (("--gdb", "localhost:3333"), "not a valid integer"),
        (("--gdb", 0, "--sim", "verilator"), "needs --sim fast"),
        (("--gdb", 0, "--sim", "spike"), "needs --sim fast"),
        (("--gdb", 0, "--energy"), "apart from --energy"),
    ],
)
def test_bad_flags_are_refused_before_any_build(unbuilt, flags, cause):
    assert cause in refusal("run", unbuilt, *flags)


def test_a_busy_port_is_refused_before_any_build(unbuilt):
    with socket.create_server(("127.0.0.1", 0)) as server, Link(0) as still_building:
        for port in (server.getsockname()[1], still_building.port):
            message = refusal("run", unbuilt, "--gdb", port)
            assert f"port {port}" in message
            assert "in use" in message


def test_it_listens_on_loopback_alone():
    with Link(0) as link:
        link.listen()
        rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
        listening = [row[1] for row in rows if row[3] == "0A"]
        ours = [address for address in listening if address.endswith(f":{link.port:04X}")]
        assert ours == [f"0100007F:{link.port:04X}"]


def test_the_port_of_a_run_that_has_ended_is_free_at_once(program):
    with waiting(program) as run:
        assert "exited normally" in run.finish(run.gdb("continue")).gdb
    with Link(run.port) as link:
        link.listen()
        assert link.port == run.port


def test_detaching_lets_the_run_finish_whatever_the_environment_chooses(program, monkeypatch):
    monkeypatch.setenv("CSRAM_SIM", "spike")
    session = debug(program, "break main", "continue", "detach")
    assert (session.status, session.record) == (0, ordinary(program).json)


@pytest.mark.parametrize(
    ("last", "cause"),
    [("kill", "gdb killed the program"), ("disconnect", "the connection to gdb was lost")],
)
def test_a_run_that_gdb_leaves_ends_with_the_reason(program, last, cause):
    session = debug(program, "break main", "continue", last)
    assert (session.status, session.out) == (1, "")
    assert session.err.startswith(f"csram: {cause} (pc 0x")
    assert session.err.endswith(" in main)\n")


def test_a_connection_lost_while_it_runs_ends_the_run(tmp_path):
    with waiting(c_program(tmp_path, 'puts("ready"); for (;;) {}'), *ENDLESS) as run:
        gdb = run.gdb("continue")
        run.await_line("ready")
        gdb.kill()
        assert "the connection to gdb was lost" in run.finish().err


@pytest.mark.parametrize("state", ["waiting", "stopped", "running"])
def test_ctrl_c_in_its_own_terminal_ends_it(tmp_path, state):
    with waiting(c_program(tmp_path, 'puts("ready"); for (;;) {}'), *ENDLESS) as run:
        if state == "stopped":
            assert exchange(run.connect(), packet(b"?")) == b"+" + packet(b"T05")
        if state == "running":
            run.gdb("continue")
            run.await_line("ready")
        run.process.send_signal(signal.SIGINT)
        session = run.finish()  # which reads to the end, so no copy of the simulator is left
    assert (session.status, session.err.strip()) == (1, "Aborted!")


def test_gdb_finds_the_symbols_with_only_the_port(program):
    with waiting(program) as run:
        run.command = ["gdb-multiarch", *run.command[-2:]]
        assert "Breakpoint 1, main" in run.finish(run.gdb("break main", "continue")).gdb


def test_the_api_says_how_to_connect_and_names_the_kept_program(program, tmp_path):
    class Connects(Watcher):
        def say(self, line):
            command = [*shlex.split(line.splitlines()[-1]), "-batch", "-nx", "-ex", "continue"]
            sessions.append((command[1], pool.submit(subprocess.check_output, command, text=True)))

    sessions, elf = [], tmp_path / "my program.elf"
    with ThreadPoolExecutor() as pool:
        record = api.run(program, gdb=0, elf=elf, watcher=Connects())
    ((named, printed),) = sessions
    assert named == str(elf)
    assert "exited normally" in printed.result()
    assert record == api.run(program, sim="fast")


def test_a_malformed_packet_gets_an_error_and_the_run_goes_on(program):
    malformed = [
        *(b"m", b"mzz,4", b"m80000000,-1", b"m1ffffffff,4", b"M80000000,2:00", b"M80000000,1:0g"),
        *(b"p", b"p21", b"P1=12", b"P99999=00000000", b"Z9,0,0", b"Z2,0", b"c1234", b"Czz"),
        *(b"qRcmd,f", b"qXfer:features:read:target.xml:x", b"m\xff\xfe,1", b"m0,4"),
    ]
    with waiting(program) as run:
        connection = run.connect()
        for text in malformed:
            assert exchange(connection, packet(text)).startswith(b"+$E"), text
        for unknown in (b"", b"\xff", b"vUnknown", b"qXfer:other:read::0,1"):
            assert exchange(connection, packet(unknown)) == b"+" + packet(b"")
        assert exchange(connection, b"$g#00") == b"-"
        assert exchange(connection, b"noise$" + b"x" * 200_000 + packet(b"?")).endswith(b"T05#b9")
        assert exchange(connection, b"-") == packet(b"T05")
        assert exchange(connection, packet(b"c")) == b"+" + packet(b"W00")
        assert run.finish().record["console"] == "hello\n"
