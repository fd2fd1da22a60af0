"""Finds each external tool, its version, and how to get it if it is missing."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import PackageNotFoundError
from importlib.metadata import version as package_version

from csram.build.hardware import PINNED_PACKAGES
from csram.records.host import Finding
from csram.sim.spike import find_spike
from csram.support import tools
from csram.support.errors import CsramError, InputError
from csram.synth.technology import load_technology


def _macro(compiler: list[str], header: str, macro: str, packages: str) -> str:
    """A library's version, as the compiler that needs it sees it."""
    try:
        defined = tools.run_tool([*compiler, "-include", header, "-dM", "-E", "-xc", "-"], header)
    except CsramError:
        raise InputError(f"install it with `apt install {packages}`") from None
    return defined.partition(f"#define {macro} ")[2].partition("\n")[0].strip('"')


def _package(name: str) -> str:
    try:
        return package_version(name)
    except PackageNotFoundError:
        raise InputError("install csram again with pip, which brings it") from None


def _checks() -> list[tuple[str, str, bool, Callable[[], str]]]:
    def program(name: str, use: str, essential: bool) -> tuple[str, str, bool, Callable[[], str]]:
        return name, use, essential, partial(tools.version, name)

    gcc = [tools.RISCV_GCC, "--specs=picolibc.specs"]
    picolibc = partial(
        _macro, gcc, "picolibc.h", "__PICOLIBC_VERSION__", tools.DEBIAN_PACKAGES[gcc[0]]
    )
    zlib = partial(_macro, ["g++"], "zlib.h", "ZLIB_VERSION", "zlib1g-dev")
    return [
        *(program(name, "models", True) for name in ("verilator", "g++", "make")),
        *((name, "models", True, partial(_package, name)) for name in PINNED_PACKAGES),
        program(tools.RISCV_GCC, "firmware", True),
        ("picolibc", "firmware", True, picolibc),
        program("ccache", "quicker builds", False),
        ("spike", "--sim spike", False, lambda: find_spike().version),
        program(tools.RISCV_OBJDUMP, "--trace", False),
        program(tools.GDB, "--gdb", False),
        ("zlib", "--waves", False, zlib),
        ("pyosys", "synthesis", False, partial(_package, "pyosys")),
        program("sta", "synthesis", False),
        ("default technology", "synthesis", False, lambda: load_technology().name),
    ]


def examine() -> list[Finding]:
    findings = []
    for name, needed_for, essential, find_version in _checks():
        version = remedy = None
        try:
            version = find_version()
        except CsramError as error:
            remedy = str(error)
        findings.append(
            Finding(
                name=name,
                needed_for=needed_for,
                essential=essential,
                version=version,
                remedy=remedy,
            )
        )
    return findings
