"""Moves a test's runs to the models that tiers.py lets all tests share."""

from dataclasses import replace

from csram.build.hardware import source_tree
from csram.inspect.observe import FOLDER
from csram.sim.job import Observer
from tests.hardware.checked_soc import checked_soc
from tests.tiers import shared_models

# Hardware whose RTL the tests share, in place of a default that has less.
_LARGER = {"plain": "mac16", "hash": "full", "corev": "corev-hash"}


def shared_hardware(code):
    """For an implementation or a kernel."""
    return _LARGER.get(code.default_hw, code.default_hw)


def inspecting_build(config):
    """An observer's defines and files."""
    return {"INSPECT": 1}, source_tree(config, [FOLDER])


def on_shared_model(job):
    """Some hardware's RTL is shared only in a build that can do more, and counts the same."""
    name, own_build = job.config.name, any(each.files for each in job.observers)
    if job.sim != "verilator" or own_build or name in shared_models("verilator"):
        return job
    if name in shared_models("verilator with INSPECT"):
        observer = Observer("idle", {}, *inspecting_build(job.config))
    elif name in shared_models("verilator with leftovers"):
        observer = checked_soc(job.config)
    else:
        return job
    return replace(job, observers=(*job.observers, observer))
