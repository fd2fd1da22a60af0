"""Joins a server for gdb to a run."""

import shlex
from collections.abc import Callable
from pathlib import Path

from csram.build.hardware import source_tree
from csram.inspect.debugger.link import HOST, Link
from csram.inspect.debugger.server import Server
from csram.inspect.debugger.target import Event
from csram.sim.job import Job, Observer
from csram.sim.process import Answerers
from csram.support.resources import SOURCE_ROOT
from csram.support.tasks import Watcher
from csram.support.tools import GDB

FOLDER = "sim/debug"


def _once_each(check: Callable[[Event], str]) -> Callable[[Event], str]:
    """A view runs ahead, and the real run then asks about the same commands again."""
    newest, complaint = -1, ""

    def answer(question: Event) -> str:
        nonlocal newest, complaint
        if question["number"] > newest:
            newest, complaint = question["number"], check(question)
        return complaint if question["number"] == newest else ""  # a complaint ends the run

    return answer


class Debugger:
    def __init__(self, job: Job, link: Link, watcher: Watcher, elf: Path | None = None) -> None:
        self.observer = Observer("debugger", {}, {"DEBUGGER": 1}, source_tree(job.config, [FOLDER]))
        self._link, self._watcher = link, watcher
        self._elf = (elf or job.program.path).absolute()
        self._answers = Server(job, link, self._elf).serve()

    def answerers(self, others: Answerers) -> Answerers:
        checks = {topic: _once_each(check) for topic, check in others.items()}
        return checks | {"debugger": self._answer}

    def _answer(self, event: Event) -> str:
        if event["event"] != "start":
            return self._answers.send(event)
        self._link.listen()
        # The runtime's sources are named from the root.
        words = [GDB, str(self._elf), "-d", str(SOURCE_ROOT)]
        command = shlex.join([*words, "-ex", f"target remote {HOST}:{self._link.port}"])
        self._watcher.say(f"Waiting for gdb. In another terminal, type:\n  {command}")
        self._link.accept()
        return next(self._answers)
