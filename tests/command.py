"""The one way in which tests run the command line, and read what it writes."""

import csv
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from unittest.mock import patch

import pytest

from csram.cli.main import main

# For a test that needs a process of its own: to signal it, or to read its pipe as it runs.
CSRAM = (sys.executable, "-m", "csram")


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def csram(*arguments, status=0):
    """Runs in this process, which saves the start-up. A traceback fails the test.

    So does any exit status but the one given, unless that is None.
    """
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        patch.object(sys, "argv", ["csram", *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    outcome = Outcome(ended.value.code, *(text.buffer.getvalue().decode() for text in (out, err)))
    assert status in (None, outcome.status), outcome
    return outcome


def refusal(*arguments):
    """What a command says when it refuses its input. It must print no result."""
    outcome = csram(*arguments, status=2)
    assert outcome.out == ""
    return outcome.err


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
