"""Writes a small working extension, for its owner to edit."""

import os
import re
from pathlib import Path

from csram.build.generate import templates
from csram.isa.table import RESERVED
from csram.support.errors import InputError
from csram.support.folders import write_new_files


def write_extension(folder: Path) -> list[Path]:
    """The extension takes the folder's name. Returns the files written."""
    name = re.sub(r"[^a-z0-9]+", "_", Path(os.path.realpath(folder)).name.lower()).strip("_")
    if not name[:1].isalpha():
        raise InputError(f"{folder}: an extension's name must start with a letter")
    if name in RESERVED:
        raise InputError(f"{folder}: the name {name} is a built-in extension's")
    sources = {file: file for file in ("extension.toml", "model.py", "benchmark.c")}
    sources[f"csram_unit_{name}.sv"] = "unit.sv"
    files = {
        file: templates().get_template(f"extension/{source}.j2").render(name=name)
        for file, source in sources.items()
    }
    write_new_files(folder, {file: text.encode() for file, text in files.items()})
    return [folder / file for file in files]
