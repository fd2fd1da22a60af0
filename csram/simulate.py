"""Runs one program on a simulator, and returns one result record."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from csram.errors import RunError
from csram.sim import verilator
from csram.sim.faults import describe_fault
from csram.sim.job import Job
from csram.sim.memory import Memory
from csram.sim.result import RunResult, read_result

__all__ = ["Job", "RunResult", "simulate"]

OnProgress = Callable[[int], None]
OnConsole = Callable[[bytes], None]


def _converse(
    command: Sequence[str | Path], on_progress: OnProgress | None, on_console: OnConsole | None
) -> tuple[bytes, dict[str, Any]]:
    """Follows the simulator's JSON lines. Returns the console's bytes, and the closing report."""
    console, report = bytearray(), None
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL) as process:
        assert process.stdout
        try:
            for line in process.stdout:
                if not line.startswith(b"{"):
                    raise RunError(f"the simulator stopped: {line.decode().strip()}")
                message = json.loads(line)
                if "console" in message:
                    text = bytes.fromhex(message["console"])
                    console += text
                    if on_console:
                        on_console(text)
                elif "progress" not in message:
                    report = message
                elif on_progress:
                    on_progress(message["progress"])
        except BaseException:
            process.kill()
            raise
    if report is None or process.returncode:
        raise RunError(f"the simulator ended with status {process.returncode} and no result")
    return bytes(console), report


def simulate(
    job: Job, on_progress: OnProgress | None = None, on_console: OnConsole | None = None
) -> RunResult:
    """Raises RunError on a fault. `on_progress` hears the cycles simulated so far."""
    memory = Memory.before(job)
    with tempfile.TemporaryDirectory(prefix="csram-") as scratch:
        folder = Path(scratch)
        memory.write(folder)
        (folder / "random.bin").write_bytes(job.random_bytes)
        console, report = _converse(verilator.command(job, folder), on_progress, on_console)
        memory.read(folder)
    if "fault" in report:
        raise RunError(describe_fault(job, report["fault"], memory))
    return read_result(job, report, console, memory, verilator.tool_versions())
