"""Which tests run in `make test-quick`, `make test` and `make test-long`, and what they may build.

A model takes far longer to build than most tests take to run, so the tests share a few. A test
that asks for any other fails at once, unless it is marked `long`.
"""

from collections import defaultdict
from dataclasses import replace

import pytest

from csram.config import builtin_configs, load_config

# Each kind of build, with its configurations: a name, then any other line width and banks.
QUICK_MODELS = {
    "fast": ["mac16", "full"],
    "verilator": ["mac16"],
    "testbench": ["full"],
}
FURTHER_MODELS = {
    "fast": [
        *("plain", "hash", "corev", "corev-hash", "tile", "vector", "lattice"),
        "lattice-wide 1024x4",
        "base+sequencer+dma+streaming+sieve",
    ],
    "fast with DEBUGGER": ["full"],
    "fast with INSPECT": ["full"],
    "spike": ["mac16", "full"],
    "verilator": ["full", "mac16+montgomery"],
    "verilator with INSPECT": ["full", "corev-hash", "base+sequencer+dma+streaming+sieve"],
    "verilator with INSPECT WAVES": ["mac16"],
    "verilator with leftovers": ["full", "tile", "lattice", "corev-hash"],
    "verilator with sampling": ["mac16", "mac16+montgomery"],
    "testbench": [
        *("mac16", "tile", "vector", "lattice", "base 64x1", "base 64x4", "tile 64x4"),
        *("mac16+montgomery", "base+sequencer+my_mean+assorted+masker", "plain+masker 64x4"),
        "plain+sequencer+xoshiro+trivium",
    ],
}


def long(*values, **options):
    """One case of a parametrized test, for `make test-long`."""
    return pytest.param(*values, marks=pytest.mark.long, **options)


def tier_of(item):
    return next((name for name in ("long", "quick") if item.get_closest_marker(name)), "ordinary")


def describe_build(simulator, observers):
    defines = sorted({name for each in observers for name in each.defines})
    own_builds = defines or [each.name for each in observers if each.files]
    return f"{simulator} with {' '.join(own_builds)}" if own_builds else simulator


def shared_models(build, tier="ordinary"):
    return QUICK_MODELS.get(build, []) + FURTHER_MODELS.get(build, []) * (tier != "quick")


def is_renamed(config, name):
    built_in = name in builtin_configs()
    return built_in and replace(config, name=name).to_json() == load_config(name).to_json()


def require_shared(tier, build, config):
    size = "" if (config.line_bits, config.banks) == (128, 4) else " {0.line_bits}x{0.banks}"
    name = config.name + size.format(config)
    shared = shared_models(build, tier)
    if tier != "long" and name not in shared and not any(is_renamed(config, n) for n in shared):
        pytest.fail(f"{tier} tests share no model '{build}' of '{name}': see tests/tiers.py", False)


def surplus(cases):
    """Those that are left when a few have been chosen that have each parameter's every value."""
    values = {case: {(k, repr(v)) for k, v in case.callspec.params.items()} for case in cases}
    uses = dict.fromkeys(set().union(*values.values()), 0)

    def worth(case):
        """Its new values, and then how rare its others are."""
        return sum(not uses[value] for value in values[case]), -sum(map(uses.get, values[case]))

    while not all(uses.values()):
        for value in values.pop(max(values, key=worth)):
            uses[value] += 1
    return list(values)


def thin_out_cross_products(items):
    by_test = defaultdict(list)
    for item in items:
        if item.get_closest_marker("cross_product") and tier_of(item) != "long":
            by_test[item.parent, item.originalname].append(item)
    for cases in by_test.values():
        for case in surplus(cases):
            case.add_marker("long")
