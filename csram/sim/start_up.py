"""Makes sure that what the host loads is still there when `main` begins."""

import struct
from collections.abc import Callable
from dataclasses import replace

from csram.build.program import Program, Symbol
from csram.config.memory_map import PERIPHERAL_BASE, REGISTER_ADDRESSES
from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.support.errors import InputError, RunError, stop_if_interrupted

_MAIN = "main"
_REACHED_MAIN = 0x5A7
_T0, _T1 = 5, 6
_EXIT_AT_ONCE = struct.pack(
    "<3I",
    PERIPHERAL_BASE | _T0 << 7 | 0x37,  # lui t0
    _REACHED_MAIN << 20 | _T1 << 7 | 0x13,  # li t1
    _T1 << 20 | _T0 << 15 | (REGISTER_ADDRESSES["exit"] - PERIPHERAL_BASE) << 7 | 0x2023,  # sw
)


def _runs_own_code_first(program: Program) -> bool:
    """Our start-up code writes no variable, but it calls constructors."""
    marks = [program.symbols.get(name) for name in ("__preinit_array_start", "__init_array_end")]
    addresses = {mark and mark.address for mark in marks}
    return "csram_start" not in program.symbols or len(addresses) > 1


def require_loads_to_survive(job: Job, simulate: Callable[[Job], RunResult]) -> None:
    """Runs the start-up code alone, with an exit in the place of `main`, and looks."""
    program = job.program
    if not job.loads or _MAIN in job.loads or not _runs_own_code_first(program):
        return
    if _MAIN not in program.symbols:
        _refuse_what_may_be_cleared(job)
        return
    main = Symbol(_MAIN, program.symbols[_MAIN].address, len(_EXIT_AT_ONCE))
    trial = replace(
        job,
        program=replace(program, symbols=program.symbols | {_MAIN: main}),
        loads={_MAIN: _EXIT_AT_ONCE, **job.loads},
        dumps=tuple(job.loads),
        observers=(),
        check_bounds=False,
    )
    try:
        result = simulate(trial)
    except RunError:
        stop_if_interrupted()
        return  # the run itself will meet this fault, and report it
    for name, data in job.loads.items():
        if result.exit_code == _REACHED_MAIN and not result.dumps[name].startswith(data):
            raise InputError(
                f"cannot load {name}: start-up code or a constructor overwrites it before main."
                ' If .bss is cleared, give the variable __attribute__((section(".data")))'
            )


def _refuse_what_may_be_cleared(job: Job) -> None:
    """Without `main`, nothing tells where start-up ends. To clear .bss, it needs its bounds."""
    program = job.program
    if not any("bss" in name.casefold() for name in program.symbols):
        return
    for name in job.loads:
        address = program.symbol(name).address
        if not any(0 <= address - s.run_address < len(s.data) for s in program.segments):
            raise InputError(
                f"cannot load {name}: it is in .bss, which the program's own start-up code may"
                " clear. Put it in .data, or have the start-up code call a function `main`"
            )
