"""The simulators, by the names that --sim takes."""

from csram.sim.backend import Backend
from csram.sim.fast import Fast
from csram.sim.spike import Spike
from csram.sim.verilator import Verilator
from csram.support.errors import InputError

BACKENDS: dict[str, Backend] = {each.name: each for each in (Verilator(), Fast(), Spike())}
_USE_THE_RTL = f"--sim {Verilator.name}"
_USE_EXACT_CYCLES = f"{_USE_THE_RTL} or --sim {Fast.name}"
_NEED_ONLY_CYCLES = ("ledger", "profile", "timeline", "trace")


def find_backend(name: str) -> Backend:
    if name not in BACKENDS:
        raise InputError(f"unknown simulator {name!r}: expected {', '.join(BACKENDS)}")
    return BACKENDS[name]


def require_signals(sim: str, user: str) -> None:
    if not find_backend(sim).shows_signals:
        raise InputError(f"{user} comes from the RTL's signals, so it needs {_USE_THE_RTL}")


def require_observer(sim: str, name: str) -> None:
    if name not in _NEED_ONLY_CYCLES:
        require_signals(sim, name)
    elif not find_backend(sim).counts_cycles:
        raise InputError(f"{name} follows the cycles, so it needs {_USE_EXACT_CYCLES}")


def require_core(sim: str, hw: str, corev: bool) -> None:
    if corev and not find_backend(sim).runs_corev:
        raise InputError(
            f"{sim.capitalize()} does not know the CORE-V extensions of the hardware {hw}:"
            f" use {_USE_EXACT_CYCLES}"
        )
