"""The files that flags ask for beside the program, such as a map or a listing.

The tools write them in a scratch folder. They reach their places once the build has told which
files it read, so that none of those is overwritten.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import starmap
from pathlib import Path

from csram.build.flags import Flags, side_file
from csram.build.options import Option
from csram.support.cache import keep_note, read_note
from csram.support.outputs import PROGRAM, SOURCE, Output, check_outputs
from csram.support.scratch import scratch_folder
from csram.support.writing import write_file


class SideFiles(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._drafts: dict[Path, Path] = {}  # by the file that each is to become
        self._folders: list[Path] = []

    @cached_property
    def _scratch(self) -> Path:
        return self.enter_context(scratch_folder())

    def new_folder(self) -> Path:
        self._folders.append(self._scratch / str(len(self._folders)))
        self._folders[-1].mkdir()
        return self._folders[-1]

    def add(self, drafts: Iterable[Path]) -> None:
        """Those that a tool has named itself belong in the current folder."""
        self._drafts |= {Path(draft.name): draft for draft in drafts}

    def arguments(self, options: Iterable[Option]) -> list[str]:
        return [word for option in options for word in self._redirected(option).arguments]

    def _redirected(self, option: Option) -> Option:
        if option.words[0].lstrip("-").startswith("save-temps"):
            return Option(option.tool, ("-save-temps=obj",))
        if not (named := side_file(option)):
            return option
        before, file = named[0], _place(*named)
        if file not in self._drafts:
            self._drafts[file] = self.new_folder() / "draft"
        *first, last = before.split(" ")
        return Option(option.tool, (*first, f"{last}{self._drafts[file]}"))

    def deliver(self, inputs: Sequence[Path]) -> None:
        written = {file: draft for file, draft in self._drafts.items() if draft.is_file()}
        check_outputs([Output(file, _replaceable(file)) for file in written], inputs)
        for file, draft in written.items():
            content = draft.read_bytes()
            if b"\0" not in content:
                for folder in self._folders:
                    content = content.replace(bytes(folder) + b"/", b"")
            if file.suffix == ".s":
                keep_note("written", [content], True)
            write_file(file, content)


def _place(before: str, name: str) -> Path:
    return Path(name, "program.map") if "Ma" in before and Path(name).is_dir() else Path(name)


def named_outputs(flags: Flags) -> list[Output]:
    """For a command to check against its other files, which the build knows nothing of."""
    named = filter(None, map(side_file, (*flags.compiling, *flags.linking)))
    return [Output(file, _replaceable(file)) for file in dict.fromkeys(starmap(_place, named))]


def _replaceable(file: Path) -> str | None:
    """-save-temps writes an object, and assembly. It may replace only what it wrote itself."""
    if file.suffix == ".s" and file.is_file() and read_note("written", [file.read_bytes()]):
        return SOURCE
    return PROGRAM if file.suffix in (".o", ".dwo") else None
