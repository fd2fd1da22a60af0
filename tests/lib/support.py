"""Runs a program that uses the library, with arrays in and out."""

from pathlib import Path

import numpy as np

from tests.run.support import run

PROGRAMS = Path(__file__).parent / "programs"
CPU, ENGINE = "--cflags=-lcslib_cpu", "--cflags=-lcslib_engine"


def random_bytes(count):
    return np.random.default_rng(count).integers(256, size=count, dtype=np.uint8)


def run_with(folder, program, *arguments, loads, dumps):
    """Returns the JSON document, and the arrays that `dumps` names."""
    for name, array in loads.items():
        np.save(folder / f"{name}.npy", array)
    outcome = run(
        PROGRAMS / program,
        *("--json", "--cflags=-Wall -Wextra -Werror", *arguments),
        *(f"--load={name}={folder / name}.npy" for name in loads),
        *(f"--dump={name}={folder / name}.npy" for name in dumps),
    )
    assert outcome.status == 0, outcome.err
    return outcome.json, [np.load(folder / f"{name}.npy") for name in dumps]
