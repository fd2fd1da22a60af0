"""The tests' environment, whatever the developer's own, and the rules of tiers.py."""

import gc
import os

import pytest

from csram.sim import spike, verilator
from csram.verify.testbench import Testbench
from tests import tiers

gc.set_threshold(200_000)  # as the command line does
os.environ.pop("CSRAM_SIM", None)
# Most models run for seconds here, so their builds take longer than their runs.
os.environ.setdefault("CSRAM_QUICK_BUILDS", "1")
if "PYTEST_XDIST_WORKER" in os.environ:  # every core is busy, and one file compiles in less work
    os.environ.setdefault("CSRAM_JOBS", "1")


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    tiers.thin_out_cross_products(items)


@pytest.hookimpl(wrapper=True)  # unlike a fixture, this also surrounds a module's fixtures
def pytest_runtest_protocol(item):
    def guard(owner, name, describe):
        build = getattr(owner, name)

        def guarded(config, *more):
            tiers.require_shared(tiers.tier_of(item), describe(*more), config)
            return build(config, *more)

        patch.setattr(owner, name, guarded)

    def on_harness(_folders, core, observers):
        return tiers.describe_build(core.rpartition(":")[2], observers)

    with pytest.MonkeyPatch.context() as patch:
        guard(verilator, "build_observed", on_harness)
        guard(spike, "build_model", lambda: "spike")
        guard(Testbench, "build", lambda _tree=None: "testbench")
        return (yield)
