"""`api.sweep`, for any workload."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path

from csram.api import arguments
from csram.api.arguments import File, Files, Hardware, Loads, Names, Numbers, several, texts
from csram.records.sweep import Sweep
from csram.report.sweep_folder import SweepFolder
from csram.sim.backends import require_signals
from csram.sim.job import DEFAULT_MAX_CYCLES, DEFAULT_SIM
from csram.studies.process import Process
from csram.studies.sweep.grid import Grid
from csram.studies.sweep.machines import machines
from csram.studies.sweep.run import SweepRun
from csram.support import tools
from csram.support.errors import InputError, keeping
from csram.support.outputs import Output, check_outputs
from csram.support.tasks import SILENT, Watcher
from csram.workloads import registry
from csram.workloads.workload import AnyWorkload, Variant


def sweep(
    program: Files = (),
    *,
    define: Mapping[str, object] | None = None,
    cflags: Names = (),
    load: Loads | None = None,
    random: bytes | File = b"",
    check: bool = False,
    max_cycles: int | None = None,
    variant: Names = (),
    impl: Files = (),
    op: Names = (),
    hw: Hardware | Iterable[Hardware] = (),
    line_bits: Numbers = (),
    banks: Numbers = (),
    ext: Files = (),
    try_ext: Files = (),
    sim: str = DEFAULT_SIM,
    synth: bool = False,
    energy: bool = False,
    tech: File | None = None,
    download: bool = False,
    clock_ns: float | None = None,
    out: File | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    watcher: Watcher = SILENT,
) -> Sweep:
    """Measures every combination of the values given. A point that fails is in `failures`."""
    sim, paths = arguments.simulator(sim), texts(program)
    variants: list[tuple[AnyWorkload, Variant]]
    side_files: list[Output] = []
    if paths:
        if variant or impl or op:
            raise InputError("--variant, --impl and --op are not for a sweep of your own program")
        limit = DEFAULT_MAX_CYCLES if max_cycles is None else max_cycles
        source = arguments.user_program(paths, cflags, load, random, check, limit)
        side_files = source.side_files
        variants = [
            (registry.USER_PROGRAMS, replace(source, defines=each))
            for each in _combinations(define or {})
        ]
    elif define or cflags or load or random or check or max_cycles:
        raise InputError(
            "--define, --cflags, --load, --random, --check and --max-cycles need a PROGRAM"
        )
    else:
        names = texts(variant) or [registry.DEFAULT_VARIANT]
        variants = [registry.find_variant(name, {}) for name in names]
    for tool in (tools.RISCV_GCC, "verilator"):
        tools.version(tool)
    work = Grid(
        variants,
        implementations=texts(impl),
        operations=texts(op),
        hw=list(map(arguments.named_hardware, several(() if hw is None else hw))),
        line_bits=several(line_bits),
        banks=several(banks),
        ext=texts(ext),
        try_ext=texts(try_ext),
        sim=sim,
        synthesis=_process(synth, energy, tech, download, clock_ns, sim),
        energy=energy,
    ).work()
    slots = None if jobs is None else arguments.within("--jobs", jobs, 1)
    folder = SweepFolder(Path(out), [workload for workload, _ in variants]) if out else None
    named = (*paths, random, *(load or {}).values(), *texts(impl), *several(hw), tech)
    outputs = [*side_files, *(folder.prepare() if folder else ())]
    check_outputs(outputs, arguments.files_among(*named))  # now, lest a bad path cost a whole sweep

    progress = SweepRun(work)
    with machines(scheduler, slots) as pool:
        try:
            progress.perform(pool, watcher)
        except BaseException:
            if folder:
                folder.add(progress.record())
            raise
    record = progress.record()
    if folder:
        with keeping(record):
            folder.write(record)
    return record


def _combinations(define: Mapping[str, object]) -> Iterable[dict[str, str]]:
    axes = {
        name: [arguments.macro_value(name, value) for value in several(given) or [None]]
        for name, given in define.items()
    }
    return (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))


def _process(
    synth: bool, energy: bool, tech: File | None, download: bool, clock_ns: float | None, sim: str
) -> Process | None:
    if (tech or download) and not (synth or energy):
        raise InputError("--tech and --download need --synth or --energy")
    if clock_ns and not energy:
        raise InputError("--clock-ns needs --energy")
    if energy:
        require_signals(sim, "--energy")
    return Process.find(arguments.text(tech), download, clock_ns) if synth or energy else None
