"""Links objects into a program, which is cached by all that the linker looked for."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from csram.build.compiler_messages import linker_errors, linker_warnings
from csram.build.flags import Flags, understood
from csram.build.objects import Built
from csram.build.side_files import SideFiles
from csram.build.toolchain import gcc
from csram.build.watching import Report, UncacheableError, watched_build
from csram.config import HardwareConfig
from csram.support.cache import cached_build, digest
from csram.support.errors import InputError
from csram.support.inputs import Limit, read_input, require_file
from csram.support.scratch import scratch_folder

_PROGRAM, _ACCOUNT = "program.elf", "account.json"
# What --verbose prints.
_OPENED = re.compile(r"^(?:attempt to open (.+) succeeded|opened script file (.+))$", re.MULTILINE)
_MISSED = re.compile(
    r"^(?:attempt to open (.+) failed|cannot find script file (.+))$", re.MULTILINE
)
_SCRIPT = re.compile(r"^opened script file (.+)$", re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_THIN_ARCHIVE = b"!<thin>\n"
_CODE = digest(Path(__file__).with_stem(name) for name in ("linking", "own_layout", "strays"))
_ASKS_ABOUT_SECTION = re.compile(r'\b(?:SIZEOF|(?:LOAD)?ADDR|ALIGNOF)\s*\([^)]*\)|"[^"]*"')
_ALL_CODE = re.compile(r"\.text(?![\w.-])|\.text\.\*|\*\s*\(\s*\*\s*\)")
_PLACED_BY_OURS = re.compile(r"\([^()]*?(?<![\w.])(\.(?:text|rodata|data|bss)\b[\w.*-]*)")


def _scripts_text(flags: Flags) -> str:
    """Of the user's scripts, and of those that they include."""
    if not flags.scripts:
        return ""
    for script in filter(Path.exists, map(Path, flags.scripts)):
        require_file(script, Limit.SCRIPT)  # the linker would wade through any size
    folders = (o.arguments for o in flags.linking if re.match("-L|--library-", o.words[0]))
    words = [word for arguments in folders for word in arguments]
    words += [f"-march={flags.architecture.linked_for}", *(f"-T{each}" for each in flags.scripts)]
    with scratch_folder() as scratch:
        try:
            log = gcc("", "-nostdlib", "-Wl,--verbose", *words, f"-o{scratch}/none", summarize=str)
        except InputError as error:  # linking the program will tell
            log = str(error)
    files = [Path(name) for name in _SCRIPT.findall(log)]
    content = b"".join(read_input(file, Limit.SCRIPT) for file in files if file.is_file())
    return _COMMENT.sub("", content.decode(errors="replace"))


def _is_thin(file: str) -> bool:
    """Such an archive only names its members."""
    if not Path(file).is_file():
        return False
    with Path(file).open("rb") as opened:
        return opened.read(len(_THIN_ARCHIVE)) == _THIN_ARCHIVE


class Linking:
    """A user's script that places the code replaces ours. Any other adds to it."""

    def __init__(self, config: HardwareConfig, generated: Path, flags: Flags) -> None:
        self._config, self._flags, self._ours = config, flags, generated / "link.ld"
        self._text = _scripts_text(flags)
        self._inserts = bool(re.search(r"\bINSERT\s+(AFTER|BEFORE)\b", self._text))
        placing = "" if self._inserts else _ASKS_ABOUT_SECTION.sub("", self._text)
        self.has_own_layout = bool(_ALL_CODE.search(placing))
        if not self.has_own_layout and (taken := _PLACED_BY_OURS.search(placing)):
            raise InputError(
                f"the linker script would have no effect on {taken[1]}, which csram's own places"
                " first; end it with INSERT AFTER .bss, or place all of .text to replace csram's"
            )

    def _scripts(self, folder: Path, linker: Callable[..., str], objects: list[Path]) -> list[str]:
        theirs, ours = [f"-T{script}" for script in self._flags.scripts], f"-T{self._ours}"
        if self.has_own_layout:
            from csram.build import own_layout  # slow to import

            own_layout.require_constructors(self._text, objects)
            return own_layout.complete(theirs, self._text, linker, folder / _PROGRAM, self._config)
        return [*theirs, ours] if self._inserts else [ours, *theirs]

    def _link(self, folder: Path, objects: list[Path], words: list[str], report: Report) -> Built:
        def summarize(log: str) -> str:
            return linker_errors(re.sub("|".join(re.escape(f"{o}:") for o in objects), "", log))

        product = folder / _PROGRAM
        linker = partial(gcc, "linking", *objects, *words, f"-o{product}", summarize=summarize)
        linker = partial(linker, *self._scripts(folder, linker, objects))
        try:
            log = linker("-Wl,--verbose,--strip-debug")
        except InputError:
            log = ""  # it fails again below, with the error alone
        opened, missed = (list(map("".join, each.findall(log))) for each in (_OPENED, _MISSED))
        known = {*map(str, (*objects, self._ours, *folder.iterdir()))}
        read = [name for name in dict.fromkeys(opened) if name not in known]
        if any(map(_is_thin, read)):
            members = (line for line in log.splitlines() if line.endswith(".o"))
            read += [name for name in members if name not in known and Path(name).is_file()]
        if log:
            report([*read, *missed])
        warnings = ""
        if log and product.is_file() and not self.has_own_layout:
            from csram.build import strays  # slow to import

            found = strays.find(product)
            warnings = found.warnings
            if found.script:
                (heap := folder / "heap.ld").write_text(found.script)
                linker = partial(linker, f"-T{heap}")
        return Built(product, linker_warnings(linker()) + warnings, read)

    def link(self, objects: list[Path], toolchain: str, side_files: SideFiles) -> Built:
        words = ["-nostartfiles", "-Wl,--gc-sections,--nmagic"]
        words += [f"-march={self._flags.architecture.linked_for}"]
        words += side_files.arguments(self._flags.linking)

        def build(folder: Path, report: Report) -> None:
            built = self._link(folder, objects, words, report)
            if not built.inputs or any(map(_is_thin, built.inputs)):
                raise UncacheableError
            (folder / _ACCOUNT).write_text(json.dumps([built.warnings, built.inputs]))

        if understood(self._flags.linking):
            searching = [word for word in words if not word.startswith("-D")]
            settings = [toolchain, *searching, "", *self._flags.scripts]
            with suppress(UncacheableError):
                inputs: Sequence[str | Path] = [_CODE, *words, self._text, self._ours, *objects]
                folder = watched_build("program", settings, inputs, build)
                return Built(folder / _PROGRAM, *json.loads((folder / _ACCOUNT).read_text()))

        built = self._link(side_files.new_folder(), objects, words, lambda _: None)
        if not built.path.is_file():
            raise InputError(f"linking gave no program, with these flags: {' '.join(words)}")

        def keep(folder: Path) -> None:
            (folder / _PROGRAM).write_bytes(built.path.read_bytes())

        # Kept under its own content, only so that it outlasts the scratch folder.
        kept = cached_build("program", [built.path], keep) / _PROGRAM
        return Built(kept, built.warnings, built.inputs)
