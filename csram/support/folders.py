"""Fills a folder that a user names."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from csram.support.errors import InputError
from csram.support.writing import drafting, naming


def make_folder(folder: Path) -> None:
    with naming(f"to the folder {folder}"):
        folder.mkdir(parents=True, exist_ok=True)


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes nothing if one of the files exists."""
    for name in files:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} exists already: choose another folder")
    write_files(folder, files)


def write_files(folder: Path, files: Mapping[str, bytes | str]) -> None:
    """None is replaced until all are written. Text is written as UTF-8."""
    drafts = []
    with ExitStack() as stack:
        for name, content in files.items():
            make_folder((folder / name).parent)
            drafts.append(draft := stack.enter_context(drafting(folder / name)))
            with naming(draft.file):
                draft.path.write_bytes(content.encode() if isinstance(content, str) else content)
        for draft in drafts:
            draft.finish()
