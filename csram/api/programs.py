"""`api.run`."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware, Loads, Names
from csram.records.program import ProgramRun
from csram.sim.fast import Fast
from csram.sim.job import DEFAULT_MAX_CYCLES, DEFAULT_SIM
from csram.sim.result import RunResult
from csram.sim.run import Stopped, simulate
from csram.studies.measure import simulate_priced
from csram.studies.run_files import RunFiles
from csram.support.errors import InputError, keeping
from csram.support.tasks import SILENT, OnProgress, Task, Watcher, run_tasks
from csram.support.writing import salvage, write_all, write_file
from csram.synth.run_cost import RunCost
from csram.workloads.program import DEFAULT_HW


def run(
    program: Files,
    *,
    cflags: Names = (),
    define: Mapping[str, object] | None = None,
    load: Loads | None = None,
    dump: Names = (),
    save: Mapping[str, File] | Iterable[tuple[str, File]] = (),
    random: bytes | File = b"",
    check: bool = False,
    max_cycles: int = DEFAULT_MAX_CYCLES,
    hw: Hardware | None = None,
    line_bits: int | None = None,
    banks: int | None = None,
    ext: Files = (),
    sim: str | None = None,
    elf: File | None = None,
    gdb: int | None = None,
    profile: bool = False,
    flamegraph: File | None = None,
    trace: File | None = None,
    waves: File | None = None,
    cycles: tuple[int | None, int | None] = (None, None),
    region: str | None = None,
    energy: bool = False,
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    watcher: Watcher = SILENT,
) -> ProgramRun:
    """Runs C, C++ and assembly, or one ELF file. The program's own exit code raises nothing.

    With `gdb`, it waits for gdb on that port, and `watcher.say` hears how to connect.
    """
    sim = arguments.simulator((DEFAULT_SIM if gdb is None else Fast.name) if sim is None else sim)
    if gdb is not None and sim != Fast.name:
        raise InputError("--gdb needs --sim fast: only its model of the core can be stopped")
    if gdb is not None and (energy or waves):
        raise InputError("--gdb runs apart from --energy and --waves, which need the RTL's signals")
    config = arguments.hardware(hw, line_bits, banks, ext).load(DEFAULT_HW)
    elf_file = Path(elf) if elf else None
    inspection = arguments.inspection(profile, flamegraph, trace, waves, cycles, region, energy)
    files = RunFiles(
        elf_file,
        inspection.files,
        [(name, Path(to)) for name, to in (save.items() if isinstance(save, Mapping) else save)],
        arguments.files_among(*(load or {}).values()),
    )
    named = arguments.files_among(*arguments.texts(program), random, hw, tech)
    process = arguments.energy_process(energy, tech, download, clock_ns, sim)
    source = replace(
        arguments.user_program(program, cflags, load, random, check, max_cycles),
        defines=None
        if define is None
        else {n: arguments.macro_value(n, v) for n, v in define.items()},
        dumps=(*arguments.texts(dump), *(name for name, _ in files.dumps)),
    )
    files.check([*named, *config.isa.files], source.side_files)
    with ExitStack() as stack:
        if gdb is not None:
            from csram.inspect import debugger  # an ordinary run does not wait for this import

            link = stack.enter_context(debugger.Link(gdb))
        job = source.job(config, sim)
        # Only the compiler knows which headers and libraries it read.
        files.check([job.program.path, *job.program.inputs])
        if elf_file:
            write_file(elf_file, job.program.path.read_bytes())
        if job.program.warnings:
            watcher.say(job.program.warnings.rstrip("\n"))

        observed, writers = stack.enter_context(inspection.attached(job))
        session = None if gdb is None else debugger.Debugger(job, link, watcher, elf_file)
        stops: list[Stopped] = []

        def work(on_progress: OnProgress) -> tuple[RunResult, RunCost | None]:
            try:
                if session:
                    return simulate(
                        observed, on_progress, watcher.console, session, watcher.say
                    ), None
                return simulate_priced(observed, process, on_progress, watcher.console, watcher.say)
            except Stopped as stop:
                stops.append(stop)  # after Ctrl-C, nobody asks how a task ended
                raise

        try:
            ((result, cost),) = run_tasks([Task(source.paths[0].name, work)], watcher)
        finally:
            for stop in stops:
                if trace and stop.by_signal:
                    watcher.say(f"Writing the trace so far to {trace}; Ctrl-C cuts it short.")
                salvage([*files.dump_writers(job.program, stop.dumps), *writers], watcher.say)
        found, stack_writers = inspection.read(job, result)
        record = source.record(job, result, cost).model_copy(update={"profile": found})
        with keeping(record):
            write_all([*files.dump_writers(job.program, result.dumps), *stack_writers, *writers])
    return record
