"""Stand-ins for tools and installers."""

import os

from csram.support import tools
from tests.run.support import write


def script(path, text):
    write(path, f"#!/bin/sh\n{text}\n").chmod(0o755)
    return path


def first_on_path(monkeypatch, folder):
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    tools.version.cache_clear()
