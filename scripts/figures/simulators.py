"""The simulators' speed: the only figures that depend on the host."""

import json
import re
from pathlib import Path
from typing import Any

from csram.sim.verilator import tool_versions
from csram.studies.bench import FULL_SIZE, MODELS
from csram.support.cache import cached_build
from csram.support.resources import source_dir
from csram.support.table import Cell, Number, Table
from scripts.figures import lab


def _host() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return found[1] if found else "this host"


def _millions() -> dict[str, float]:
    """No two timings agree, so one is kept until the simulators or the host change."""

    def measure(folder: Path) -> None:
        (folder / "bench.json").write_text(json.dumps(lab.csram("bench")))

    inputs = [_host(), repr(tool_versions())]
    kept = cached_build("bench", [*inputs, source_dir("hw"), source_dir("sim")], measure)
    bench: Any = json.loads((kept / "bench.json").read_text())
    # Rounded as they are shown, so that a ratio follows from its row.
    return {name: round(speed / 1e6, 2) for name, speed in bench["cycles_per_second"].items()}


def fast() -> Table:
    rows: list[list[Cell]] = []
    for name in FULL_SIZE:
        rtl, model = (_millions()[f"{name} on {sim}"] for sim in ("verilator", "fast"))
        rows.append([f"`{name}`", Number(rtl), Number(model), Number(model / rtl, "{:.0f}x")])
    return Table([f"Million cycles a second, on {_host()}", "Verilator", "fast", "Ratio"], rows)


def speed() -> Table:
    rows: list[list[Cell]] = [[model, Number(_millions()[model])] for model in MODELS]
    return Table(["Model", "Million cycles a second"], rows)
