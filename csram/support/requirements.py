"""The external tools and libraries: what each is for, its oldest usable version, and its package.

`make` reads this before it has installed anything, so only the standard library may be imported.
"""

import re
from dataclasses import dataclass

RISCV_GCC = "riscv64-unknown-elf-gcc"
RISCV_OBJDUMP = "riscv64-unknown-elf-objdump"
GDB = "gdb-multiarch"


def _release(version: str) -> tuple[int, ...]:
    """The first dotted number outside brackets, which hold a packager's own. Empty if none."""
    found = re.search(r"\d+(\.\d+)+", re.sub(r"\(.*?\)", "", version))
    return tuple(map(int, found[0].split("."))) if found else ()


@dataclass(frozen=True)
class Requirement:
    """A program, unless it is a Header."""

    name: str
    minimum: str
    packages: str  # Debian's
    needed_for: str
    essential: bool = False  # no program can run without it
    version_flag: str = "--version"

    @property
    def install_hint(self) -> str:
        return f"install it with `apt install {self.packages}`"

    @property
    def question(self) -> list[str]:
        """The command whose output holds the version. It fails if there is none to give."""
        return [self.name, self.version_flag]

    def version_in(self, answer: str) -> str:
        return answer.strip().partition("\n")[0]

    def objection(self, version: str) -> str | None:
        """Why this version will not do. One with no number gets the benefit of the doubt."""
        if () < _release(version) < tuple(map(int, self.minimum.split("."))):
            return (
                f"{self.name} is too old: csram needs {self.minimum} or later, as in Debian 12,"
                f" and found '{version}'"
            )
        return None


@dataclass(frozen=True, kw_only=True)
class Header(Requirement):
    """A library, as the compiler that needs it sees it."""

    compiler: tuple[str, ...] = ("g++",)
    macros: tuple[str, ...]  # the parts of its version

    @property
    def file(self) -> str:
        return f"{self.name}.h"

    @property
    def question(self) -> list[str]:
        return [*self.compiler, "-include", self.file, "-dM", "-E", "-xc", "-"]

    def version_in(self, answer: str) -> str:
        defined = dict(re.findall(r'^#define (\w+) "?([^"\s]+)', answer, re.MULTILINE))
        return ".".join(defined.get(macro, "?") for macro in self.macros)


_PICOLIBC = "picolibc-riscv64-unknown-elf"
_ALL = (
    Requirement("verilator", "5.006", "verilator", "models", essential=True),
    Requirement("g++", "11", "g++", "models", essential=True),
    Requirement("make", "4.0", "make", "models", essential=True),
    Requirement(
        RISCV_GCC, "12", f"gcc-riscv64-unknown-elf {_PICOLIBC}", "firmware", essential=True
    ),
    Header(
        "picolibc",
        "1.8",
        _PICOLIBC,
        "firmware",
        essential=True,
        compiler=(RISCV_GCC, "--specs=picolibc.specs"),
        macros=("__PICOLIBC_VERSION__",),
    ),
    Requirement("ccache", "3.0", "ccache", "quicker builds"),
    Requirement(RISCV_OBJDUMP, "2.38", "binutils-riscv64-unknown-elf", "--trace"),
    Requirement(GDB, "12", "gdb-multiarch", "--gdb"),
    Header("zlib", "1.2", "zlib1g-dev", "--waves", macros=("ZLIB_VERSION",)),
    Header(
        "lz4",
        "1.7",
        "liblz4-dev",
        "--waves",
        macros=("LZ4_VERSION_MAJOR", "LZ4_VERSION_MINOR", "LZ4_VERSION_RELEASE"),
    ),
    Requirement("sta", "2.0.17", "opensta", "synthesis", version_flag="-version"),
)
REQUIREMENTS = {each.name: each for each in _ALL}
