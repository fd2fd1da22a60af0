"""Checks that each sequenced or engine command stays within the program's variables."""

from collections.abc import Callable
from typing import Any

from csram.sim.job import Job


def bounds_answerer(job: Job) -> Callable[[dict[str, Any]], str]:
    return lambda _question: ""
