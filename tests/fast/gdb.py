"""Runs `csram run --gdb 0`, and the real gdb against the port that it has opened."""

import json
import re
import shlex
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from tests.command import CSRAM, csram

PATIENCE = 300  # seconds; only a hang takes so long


@dataclass(frozen=True)
class Session:
    gdb: str  # all that gdb printed
    status: int  # csram's
    out: str
    err: str  # after the line that says how to connect

    @property
    def record(self):
        return json.loads(self.out)

    @property
    def values(self):
        """What each `print` gave."""
        return re.findall(r"^\$\d+ = (.*)$", self.gdb, re.MULTILINE)


@contextmanager
def _process(command, **streams):
    # A shell's background jobs start with Ctrl-C ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    words = list(map(str, command))
    with subprocess.Popen(words, errors="replace", preexec_fn=heed, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


class Waiting:
    """A csram that waits for gdb. With --json, its program's console is on standard error."""

    def __init__(self, stack, arguments):
        self._stack = stack
        command = [*CSRAM, "run", "--gdb", 0, "--json", *arguments]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = stack.enter_context(_process(command, **streams))
        self.command = shlex.split(self.await_line("target remote"))
        self.port = int(self.command[-1].removeprefix("target remote 127.0.0.1:"))

    def await_line(self, text):
        passed = []
        for line in self.process.stderr:
            if text in line:
                return line
            passed.append(line)
        raise AssertionError("".join(passed))

    def gdb(self, *commands):
        """Types what the message says to, and then these."""
        steps = [word for command in commands for word in ("-ex", command)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [*self.command, "-batch", "-nx", *steps]
        return self._stack.enter_context(_process(command, stdin=subprocess.DEVNULL, **streams))

    def connect(self):
        return self._stack.enter_context(socket.create_connection(("127.0.0.1", self.port)))

    def finish(self, gdb=None):
        printed = gdb.communicate(timeout=PATIENCE)[0] if gdb else ""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(PATIENCE)
        assert self.process.returncode is not None, printed
        out, err = self.process.stdout.read(), self.process.stderr.read()
        assert "Traceback" not in err, err
        assert "Ignoring packet error" not in printed
        return Session(printed, self.process.returncode, out, err)


@contextmanager
def waiting(*arguments):
    with ExitStack() as stack:
        yield Waiting(stack, arguments)


def debug(program, *commands, flags=()):
    with waiting(program, *flags) as run:
        return run.finish(run.gdb(*commands))


def interrupted(program, *commands, flags=()):
    """Continues, presses Ctrl-C in gdb once the program has printed "ready", and types these."""
    with waiting(program, *flags) as run:
        gdb = run.gdb("continue", *commands)
        run.await_line("ready")
        gdb.send_signal(signal.SIGINT)
        return run.finish(gdb)


def ordinary(program, *flags):
    return csram("run", program, "--sim", "fast", "--json", *flags, status=None)


def script(folder, text):
    """A command that runs these lines, for gdb's loops."""
    (path := folder / "script.gdb").write_text(text + "\n")
    return f"source {path}"
