"""Technology descriptions: which Liberty files a process has, and where they are."""

import hashlib
import os
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import Annotated

from pydantic import Field

from csram.support.cache import cache_root, digest
from csram.support.errors import InputError
from csram.support.inputs import Limit, require_file
from csram.support.resources import source_dir
from csram.support.toml_file import Document, Table, read_document

PREFERRED = "sg13g2"
_DOWNLOAD_TIMEOUT_S = 30
_File = Annotated[Path, Field(strict=False)]


class StandardCells(Table):
    liberty: _File
    nand2: str  # its area is one gate equivalent
    driver: str  # assumed to drive each input
    clock_gate: str | None = None
    wire_load: str | None = None  # by default, the library's
    dont_use: list[str] = Field(default=[])


class MacroFamily(Table):
    """Single-port SRAM macros, one to a Liberty file, and their active-high pins."""

    array: list[_File] = Field(min_length=1)
    ram: _File | None = None  # by default, the macro of the default C-SRAM's array
    clock: str
    enable: str
    read: str
    write: str
    address: str
    data_in: str
    bit_mask: str
    data_out: str
    tie_high: list[str] = Field(default=[])  # every other input is tied low


class Download(Table):
    url: str
    sha256: dict[str, str]


class Technology(Document):
    name: str
    cells: StandardCells
    macros: MacroFamily | None = None
    download: Download | None = None
    hint: str = "check the paths in its description"

    @property
    def files(self) -> list[Path]:
        macros = [*self.macros.array, self.macros.ram] if self.macros else []
        return [self.cells.liberty, *filter(None, macros)]

    def with_wire_load(self, name: str | None) -> "Technology":
        cells = self.cells.model_copy(update={"wire_load": name or self.cells.wire_load})
        return self.model_copy(update={"cells": cells})


def describe(name_or_file: str) -> Technology:
    """As its description has it, whether or not its files are here."""
    return read_document(_description(name_or_file), Technology)


def find_default(download: bool = False) -> Technology | None:
    """sg13g2 where it is present or may be downloaded; else osu018, where that is installed."""
    return _locate(_description(PREFERRED), download) or _locate(_description("osu018"), False)


def load_technology(name_or_file: str | None = None, download: bool = False) -> Technology:
    """A built-in technology or a description file; by default sg13g2 if present, else osu018."""
    if name_or_file is None:
        if found := find_default(download):
            return found
        hint = describe(PREFERRED).hint
        raise InputError(f"no technology is installed; for {PREFERRED}, {hint}")
    description = _description(name_or_file)
    if found := _locate(description, download):
        return found
    technology = read_document(description, Technology)
    missing = next(file for file in technology.files if not (description.parent / file).is_file())
    hint = " ".join(technology.hint.split())
    raise InputError(f"technology {technology.name} lacks {missing}: {hint}")


def _description(name_or_file: str) -> Path:
    built_in = {path.stem: path for path in (source_dir("synth") / "tech").glob("*.toml")}
    path = built_in.get(name_or_file.lower(), Path(name_or_file))
    if not path.is_file():
        names = ", ".join(sorted(built_in))
        raise InputError(f"unknown technology {name_or_file}: give {names} or a description file")
    return path


def _locate(description: Path, download: bool) -> Technology | None:
    """Look for the files beside the description, under PDK_ROOT, then among the downloads."""
    technology = read_document(description, Technology)
    roots = [description.parent]
    if pdk_root := os.environ.get("PDK_ROOT"):
        roots.append(Path(pdk_root))
    for root in roots:
        if all((root / file).is_file() for file in technology.files):
            return _rooted(technology, root.resolve())
    if not (source := technology.download):
        return None
    # An earlier download may have had more files, and so another folder.
    for root in sorted((cache_root() / "pdk").glob("*")):
        if all(_is_pinned(source, root / file) for file in technology.files):
            return _rooted(technology, root)
    if not download:
        return None
    root = cache_root() / "pdk" / digest(source.sha256.values())
    for file in technology.files:
        _fetch(source, file, root)
    return _rooted(technology, root)


def _is_pinned(source: Download, file: Path) -> bool:
    pinned = source.sha256.get(file.name, "").lower()
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == pinned


def _rooted(technology: Technology, root: Path) -> Technology:
    for file in technology.files:
        require_file(root / file, Limit.LIBERTY)
    cells, macros = technology.cells, technology.macros
    if macros:
        array = [root / file for file in macros.array]
        macros = macros.model_copy(update={"array": array, "ram": macros.ram and root / macros.ram})
    cells = cells.model_copy(update={"liberty": root / cells.liberty})
    return technology.model_copy(update={"cells": cells, "macros": macros})


def _fetch(source: Download, file: Path, root: Path) -> None:
    if file.is_absolute() or ".." in file.parts:
        raise InputError(f"cannot download {file}: its path must lie within the download")
    if file.name not in source.sha256:
        raise InputError(f"cannot download {file}: download.sha256 has no checksum for it")
    url = f"{source.url}/{file.as_posix()}"
    try:
        with urllib.request.urlopen(url, timeout=_DOWNLOAD_TIMEOUT_S) as response:
            content = response.read(Limit.LIBERTY.most_bytes + 1)
    except (OSError, ValueError, HTTPException) as error:
        raise InputError(f"cannot download {url}: {error}") from error
    if len(content) > Limit.LIBERTY.most_bytes:
        raise Limit.LIBERTY.refusal(file, f"from {source.url} is too large")
    if hashlib.sha256(content).hexdigest() != source.sha256[file.name].lower():
        raise InputError(f"{url} does not match its pinned checksum")
    target = root / file
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(target)
