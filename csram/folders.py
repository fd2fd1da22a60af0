"""Fills a folder that a user names, without overwriting their work."""

from collections.abc import Mapping
from pathlib import Path

from csram.errors import InputError


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes nothing if one of the files exists."""
    try:
        for name in files:
            if (folder / name).exists():
                raise InputError(f"{folder / name} exists already: choose another folder")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None
