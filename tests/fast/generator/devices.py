"""Pieces that go through the bus's stage: to the C-SRAM, and to the host's registers."""

from itertools import islice

from csram.config.memory_map import CSRAM_BASE, PERIPHERAL_BASE, REGISTER_ADDRESSES
from tests.fast.generator.commands import legal_steps
from tests.fast.generator.computing import access_size, load_or_store, long_arithmetic
from tests.fast.generator.jumps import jump, short_skip
from tests.fast.generator.listing import PERIPHERALS, PRELOADED
from tests.fast.generator.system import read_counter

NAMES = ("alpha", "beta", "gamma")
_BEHIND_AN_ACCESS = {short_skip: 5, jump: 3, long_arithmetic: 1, read_counter: 1}


class Traffic:
    """Pieces with the C-SRAM's random stream, which keeps to a few lines at a time."""

    def __init__(self, config, seed):
        self._steps = legal_steps(config, seed)

    def burst(self, code, between=_BEHIND_AN_ACCESS):
        """Addresses and data are in registers beforehand, so that requests come back to back."""
        accesses = [a for step in islice(self._steps, code.random.randint(1, 5)) for a in step]
        pairs = list(zip(PRELOADED[::2], PRELOADED[1::2], strict=True))
        last_word = CSRAM_BASE + code.config.size_bytes - 4
        while accesses:
            # The short group goes first: the command itself then has company.
            size = len(accesses) % len(pairs) or len(pairs)
            group, accesses = list(zip(accesses[:size], pairs, strict=False)), accesses[size:]
            for access, (address, data) in group:
                if access.in_window:
                    code.constant(address, access.address)
                    code.constant(data, access.data or 0)
                else:
                    code.constant(address, min(access.address, last_word) & -access_size(code))
            for access, (address, data) in group:
                if access.in_window:
                    code.emit(f"{'lw' if access.data is None else 'sw'} {data}, 0({address})")
                else:
                    load_or_store(code, access_size(code), f"0({address})", access.data is not None)
                if code.chance(0.4):
                    code.pieces(1, code.random.choice((between, code.leaves)))

    def straight_burst(self, code):
        self.burst(code, code.leaves)


def _host_register(name):
    return f"{REGISTER_ADDRESSES[name] - PERIPHERAL_BASE}({PERIPHERALS})"


def _store_name(code, register):
    name = code.scratch()
    code.constant(name, code.random.choice(NAMES))
    code.emit(f"sw {name}, {_host_register(register)}")


def console(code):
    load_or_store(code, access_size(code), _host_register("console"), stores=True)


def random_word(code):
    load_or_store(code, access_size(code), _host_register("random"), stores=False)


def phase(code):
    _store_name(code, "phase")


def region(code):
    _store_name(code, code.one_of("region_begin mark_begin"))
    code.some(5)
    code.emit(f"sw {code.source()}, {_host_register(code.one_of('region_end mark_end'))}")


def leave(code):
    code.emit(f"sw {code.source()}, {_host_register('exit')}")
    code.emit("j .")
