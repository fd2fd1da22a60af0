"""Builds hardware through FuseSoC, from a staged copy of the sources.

FuseSoC's generators cannot see our command line, so each configuration gets its own tree, with the
generated files and the extensions in place.
"""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from csram.build.generate import HARDWARE_FILES, render
from csram.config import HardwareConfig
from csram.support import tools
from csram.support.cache import Input, cached_build
from csram.support.errors import CsramError, InputError
from csram.support.requirements import REQUIREMENTS, Header
from csram.support.resources import SOURCE_ROOT
from csram.support.scratch import scratch_folder

Tree = dict[str, bytes]

PINNED_PACKAGES = ("pythondata-cpu-cv32e40p", "fusesoc", "edalize")
CSRAM_FOLDERS = ("hw/csram",)
SOC_FOLDERS = (*CSRAM_FOLDERS, "hw/cv32e40p", "hw/obi_bus", "hw/soc")
_NOT_SOURCES = {"extensions", "__pycache__"}
_MAKEFILE = SOURCE_ROOT / "sim/merge_files.mk"


@dataclass(frozen=True)
class Library:
    """An installed C++ library. A build finds its prefix under `name` in the work folder."""

    name: str
    prefix: Path
    version: str
    build: str  # tells apart two installations of one version


def source_tree(config: HardwareConfig, folders: Sequence[str]) -> Tree:
    """The files below these folders, as this configuration has them, by path from the root."""
    tree = {}
    for folder in folders:
        for path in (SOURCE_ROOT / folder).rglob("*"):
            relative = path.relative_to(SOURCE_ROOT)
            if path.is_file() and not _NOT_SOURCES.intersection(relative.parts):
                tree[relative.as_posix()] = path.read_bytes()
    for extension in config.isa.extensions:
        for name in extension.file.rtl:
            staged = f"hw/csram/extensions/{extension.name}/{name}"
            # Verilator refuses a file whose last line has no end.
            lines = (extension.folder / name).read_bytes().splitlines()
            tree[staged] = b"\n".join([*lines, b""])
    for name, text in render(config, HARDWARE_FILES).items():
        if name.startswith(tuple(f"{folder}/" for folder in folders)):
            tree[name] = text.encode()
    return tree


@cache
def pinned_versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in PINNED_PACKAGES}


def _inputs(tree: Tree, *more: str) -> list[Input]:
    files: list[Input] = [piece for item in sorted(tree.items()) for piece in item]
    return [*files, *more, *pinned_versions().values()]


@contextmanager
def fusesoc_run(tree: Tree, core: str, target: str, *flags: str) -> Iterator[Path]:
    """Runs one target of a core, and yields its work folder.

    Verilator's makefiles refuse a path with a space, so this works in the temporary folder.
    """
    with scratch_folder() as root:
        if " " in str(root):
            raise InputError(f"Verilator cannot build in '{root}': set TMPDIR to a plain path")
        for name, content in tree.items():
            (root / "src" / name).parent.mkdir(parents=True, exist_ok=True)
            (root / "src" / name).write_bytes(content)
        (root / "fusesoc.conf").write_text("[main]\ncache_root = cache\n")
        fusesoc = [
            sys.executable,
            "-m",
            "fusesoc.main",
            "--config=fusesoc.conf",
            "--cores-root=src",
        ]
        tools.run_tool(
            [*fusesoc, "run", f"--target={target}", "--work-root=work", *flags, core],
            f"building {core}",
            cwd=root,
        )
        yield root / "work"


def _verilator_jobs() -> list[str]:
    """Make's arguments that bear on the build's speed, and not on its result."""
    jobs = os.environ.get("CSRAM_JOBS") or os.cpu_count() or 1
    return [f"-j{jobs}", f"JOBS={jobs}", *(["OBJCACHE=ccache"] if shutil.which("ccache") else [])]


def _optimization() -> list[str]:
    """Make's argument for a model that builds sooner, and runs a little slower."""
    return ["QUICK=1"] if os.environ.get("CSRAM_QUICK_BUILDS") == "1" else []


def _compile(work: Path, product: str) -> None:
    description = _edam(work)
    options = [*description["flow_options"].get("make_options", []), *_optimization()]
    shutil.copy(_MAKEFILE, work / "GNUmakefile")
    make = ["make", "-s", f"TOP=V{description['toplevel']}", *_verilator_jobs(), *options]
    tools.version("make")
    try:
        tools.run_tool(make, f"compiling {product}", work)
    except CsramError as error:
        # Which libraries a model needs is up to its Verilator.
        for each in REQUIREMENTS.values():
            if isinstance(each, Header) and f"#include <{each.file}>" in str(error):
                raise InputError(f"{each.name} is missing: {each.install_hint}") from None
        raise


def build_verilated(
    tree: Tree,
    core: str,
    product: str,
    target: str = "sim",
    defines: Mapping[str, int] = {},
    libraries: Sequence[Library] = (),
) -> Path:
    """Builds a core's Verilator target, and returns the file `product` that it makes.

    `defines` reach the RTL and the C++ alike, and in lower case are FuseSoC's flags.
    """
    versions = [tools.version("verilator"), tools.version("g++")]
    versions += [f"{library.version} {library.build}" for library in libraries]

    def build(folder: Path) -> None:
        chosen = (f"--flag={name.lower()}" for name in defines)
        with fusesoc_run(tree, core, target, "--setup", *chosen) as work:
            (options,) = work.glob("*.vc")
            flags = []
            for name, value in defines.items():
                flags += [f"-D{name}={value}", "-CFLAGS", f"-D{name}={value}"]
            for library in libraries:
                (work / library.name).symlink_to(library.prefix)
            # The RTL that Verilator can refuse is a user's extension.
            verilate = ["verilator", "-f", options.name, *flags]
            tools.run_tool(verilate, f"verilating {core}", work, InputError)
            _compile(work, product)
            shutil.copy(work / product, folder)

    inputs = _inputs(tree, core, target, repr(sorted(defines.items())), *versions)
    return cached_build("model", [*inputs, _MAKEFILE, *_optimization()], build) / product


def _edam(work: Path) -> dict[str, Any]:
    import yaml  # slow to import, and only a build needs it

    (path,) = work.glob("*.eda.yml")
    return dict(yaml.safe_load(path.read_text()))


def rtl_sources(config: HardwareConfig, core: str) -> list[Path]:
    """The SystemVerilog files of "csram" or "soc", in the order that FuseSoC gives."""
    tree = source_tree(config, CSRAM_FOLDERS if core == "csram" else SOC_FOLDERS)

    def export(folder: Path) -> None:
        with fusesoc_run(tree, f"csram:hw:{core}", "lint", "--setup") as work:
            files = [f["name"] for f in _edam(work)["files"] if "erilog" in f["file_type"]]
            for name in files:
                shutil.copy(work / name, folder)
        (folder / "files").write_text("\n".join(Path(name).name for name in files))

    folder = cached_build("rtl", _inputs(tree, core), export)
    return [folder / name for name in (folder / "files").read_text().splitlines()]


def lint(config: HardwareConfig, core: str = "soc") -> None:
    """Raises an error with Verilator's report unless -Wall finds nothing."""
    tools.version("verilator")
    with fusesoc_run(source_tree(config, SOC_FOLDERS), f"csram:hw:{core}", "lint"):
        pass
