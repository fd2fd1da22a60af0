"""Finds each external tool, its version, and how to get it if it is missing or too old."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import PackageNotFoundError
from importlib.metadata import version as package_version

from csram.build.hardware import PINNED_PACKAGES
from csram.records.host import Finding
from csram.sim import spike_library
from csram.support import tools
from csram.support.errors import CsramError, InputError
from csram.support.requirements import REQUIREMENTS, Header, Requirement
from csram.synth.technology import load_technology


def _package(name: str) -> str:
    try:
        return package_version(name)
    except PackageNotFoundError:
        raise InputError("install csram again with pip, which brings it") from None


def _find(
    name: str,
    needed_for: str,
    essential: bool,
    find_version: Callable[[], str],
    minimum: str | None = None,
) -> Finding:
    version = remedy = None
    try:
        version = find_version()
    except CsramError as error:
        remedy = str(error)
    return Finding(
        name=name,
        needed_for=needed_for,
        essential=essential,
        version=version,
        minimum=minimum,
        remedy=remedy,
    )


def _check(needed: Requirement) -> Finding:
    ask = partial(tools.installed_version, needed.name)
    found = _find(needed.name, needed.needed_for, needed.essential, ask, needed.minimum)
    if found.version is not None:
        return found.model_copy(update={"remedy": needed.objection(found.version)})
    if isinstance(needed, Header):  # the compiler's complaint would say less
        return found.model_copy(update={"remedy": needed.install_hint})
    return found


def _spike() -> str:
    """Its version, and why each one that would have been preferred was not."""
    library, passed_over = spike_library.choose_spike()
    return "; ".join([library.version, *(f"passed over: {reason}" for reason in passed_over)])


def examine() -> list[Finding]:
    findings = [
        *map(_check, REQUIREMENTS.values()),
        *(_find(name, "models", True, partial(_package, name)) for name in PINNED_PACKAGES),
        _find("pyosys", "synthesis", False, partial(_package, "pyosys")),
        _find("default technology", "synthesis", False, lambda: load_technology().name),
        _find("spike", "--sim spike", False, _spike, spike_library.OLDEST),
    ]
    return sorted(findings, key=lambda finding: not finding.essential)
