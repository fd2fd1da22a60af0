"""Runs Yosys scripts. Yosys ends its process on an error, so each script gets a process."""

import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import jinja2

from csram.support.resources import source_dir
from csram.support.tools import run_tool

YOSYS_VERSION = version("pyosys")
_RUNNER = """
from pyosys import libyosys
libyosys.run_pass("script run.ys", libyosys.Design())
"""


def script_file(name: str) -> Path:
    return source_dir("synth") / name


def link_files(folder: Path, files: Mapping[str, Path]) -> None:
    """Give files plain names in a tool's folder: its scripts cannot quote every path."""
    for name, path in files.items():
        (folder / name).symlink_to(path.resolve())


def list_sources(folder: Path, sources: Sequence[Path]) -> None:
    """Write sources.f, for `read_slang -f`."""
    link_files(folder, {source.name: source for source in sources})
    lines = [f'"{source.name}"' for source in sources]
    (folder / "sources.f").write_text("\n".join(lines))


def render(template: str, **values: object) -> str:
    """Fill in one of the scripts in synth/."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(source_dir("synth")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(values)


def run_yosys(script: str, folder: Path, what: str) -> None:
    (folder / "run.ys").write_text(script)
    run_tool([sys.executable, "-c", _RUNNER], what=what, cwd=folder)
