"""Fills a folder that a user names."""

import os
from collections.abc import Mapping
from pathlib import Path

from csram.support.errors import InputError


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes nothing if one of the files exists."""
    for name in files:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} exists already: choose another folder")
    write_files(folder, files)


def write_files(folder: Path, files: Mapping[str, bytes | str]) -> None:
    """Makes the folder, even for no files. Text is written as UTF-8."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None
