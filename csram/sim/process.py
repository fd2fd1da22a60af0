"""Runs a simulator's executable, and follows the JSON lines that sim/host/host.h prints."""

import json
import os
import subprocess
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any

from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.tohost import tohost_options
from csram.support.children import child
from csram.support.errors import RunError, interrupted
from csram.support.scratch import scratch_folder
from csram.support.tasks import OnProgress

OnConsole = Callable[[bytes], None]
OnWarning = Callable[[dict[str, Any]], None]
Answerers = Mapping[str, Callable[[dict[str, Any]], str]]  # by topic; an answer is one line


@dataclass(frozen=True)
class Simulator:
    executable: Path
    environment: Mapping[str, str] = field(default_factory=dict)


def _arguments(job: Job) -> list[str]:
    options: dict[str, str | int] = {
        "entry": job.program.entry,
        **tohost_options(job.program),
        "max_cycles": job.max_cycles,
        **job.settings,
    }
    if job.check_bounds:
        options["check_bounds"] = 1
    if job.power_on_seed is not None:
        options["power_on_seed"] = job.power_on_seed % 0x7FFF_FFFF + 1  # Verilator's range
    for observer in job.observers:
        options[observer.name] = 1
        options |= {f"{observer.name}.{key}": value for key, value in observer.options.items()}
    return [f"{key}={value}" for key, value in options.items()]


def _follow(
    process: subprocess.Popen[bytes],
    answerers: Answerers,
    on_progress: OnProgress | None,
    on_console: OnConsole | None,
    on_warning: OnWarning | None,
) -> dict[str, Any] | None:
    assert process.stdin
    assert process.stdout
    console, report = bytearray(), None
    for line in process.stdout:
        if not line.startswith(b"{"):
            raise RunError(f"the simulator stopped: {line.decode(errors='replace').strip()}")
        message = json.loads(line)
        if "console" in message:
            text = bytes.fromhex(message["console"])
            console += text
            if on_console:
                on_console(text)
        elif "ask" in message:
            answer = answerers[message["ask"]](message)
            with suppress(BrokenPipeError):  # an interrupted simulator does not wait for it
                os.write(process.stdin.fileno(), f"{answer}\n".encode())
        elif "warning" in message:
            if on_warning:
                on_warning(message["warning"])
        elif "progress" not in message:
            report = message | {"console": bytes(console)}
        elif on_progress and not interrupted.is_set():  # it would raise before the report came
            on_progress(message["progress"])
    return report


def execute(
    simulator: Simulator,
    job: Job,
    memory: Memory,
    on_progress: OnProgress | None = None,
    on_console: OnConsole | None = None,
    answerers: Answerers = MappingProxyType({}),
    on_warning: OnWarning | None = None,
) -> dict[str, Any]:
    """Returns the closing report, with the console's bytes; `memory` ends as the run left it."""
    with scratch_folder() as folder:
        memory.write(folder)
        (folder / "random.bin").write_bytes(job.random_bytes)
        with child(
            [simulator.executable, *_arguments(job)],
            saves=True,
            cwd=folder,
            env={**os.environ, **simulator.environment, "TMPDIR": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process:
            report = _follow(process, answerers, on_progress, on_console, on_warning)
        if report is None or process.returncode:
            raise RunError(f"the simulator ended with status {process.returncode} and no result")
        memory.read(folder)
    return report
