"""Splits a compiler's command line into options, each with the tool that it is for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from csram.support.errors import InputError
from csram.support.inputs import Limit, read_input, require_file

DRIVER, PREPROCESSOR, ASSEMBLER, LINKER = "", "-Xpreprocessor", "-Xassembler", "-Xlinker"
_BY_PREFIX = {"-Wp,": PREPROCESSOR, "-Wa,": ASSEMBLER, "-Wl,": LINKER}
# The options whose value may be the next word.
_TAKES_VALUE = {
    DRIVER: r"-[ABDILTUelouxz]|-M[FQT]|-T(text|data|bss)|-aux-info|-dump(dir|base|base-ext)"
    r"|-i(nclude|macros|system|quote|dirafter|prefix|withprefix(before)?|sysroot|multilib)"
    r"|-wrapper|--?specs|--(param|sysroot|script|output|include|imacros|language|entry)"
    r"|--(define-macro|undefine-macro|include-directory|library-directory)",
    PREPROCESSOR: r"-[DIUo]|-M(M?D|[FQT])|-i(nclude|macros|system|quote|dirafter)",
    ASSEMBLER: r"-[Io]|--?(MD|defsym)",
    LINKER: r"-[LRTelouyz]|--?(Map?|dT|(default-)?script|dependency-file|out[-a-z]+|oformat|defsym"
    r"|wrap|entry|undefined|section-start|T(text|data|bss)|library(-path)?)",
}
# As GCC reads a response file: a backslash escapes anything, even between single quotes.
_WORD = re.compile(r"""(?:\\.|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\S)+""", re.DOTALL | re.ASCII)
_QUOTING = re.compile(r"""\\(.)|'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)\"""", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_MOST_RESPONSE_FILES = 200


@dataclass(frozen=True)
class Option:
    tool: str
    words: tuple[str, ...]  # with its value, if that is a word by itself

    def __str__(self) -> str:
        return " ".join(self.words)

    @property
    def arguments(self) -> list[str]:
        """As the driver takes it."""
        return [each for word in self.words for each in (self.tool, word)[not self.tool :]]

    def match(self, patterns: dict[str, str]) -> re.Match[str] | None:
        """By its tool's pattern, which sees a space before a value that is a word by itself."""
        pattern = patterns.get(self.tool)
        return re.fullmatch(pattern, str(self), re.DOTALL) if pattern else None


def _unquoted(quoted: re.Match[str]) -> str:
    return quoted[1] or _ESCAPE.sub(r"\1", quoted[2] or quoted[3] or "")


def _response(file: Path) -> list[str]:
    require_file(file, Limit.RESPONSE)
    text = read_input(file, Limit.RESPONSE).decode("utf-8-sig", "surrogateescape")
    if "\0" in text:
        raise InputError(f"@{file}: it is not text in UTF-8")
    return [_QUOTING.sub(_unquoted, word) for word in _WORD.findall(text)]


def _expanded(words: Iterable[str], files: list[Path]) -> Iterator[str]:
    for word in words:
        if not word.startswith("@"):
            yield word
            continue
        files.append(Path(word[1:]))
        if len(files) > _MOST_RESPONSE_FILES:
            raise InputError(
                f"{word}: over {_MOST_RESPONSE_FILES} response files; does one name itself?"
            )
        yield from _expanded(_response(files[-1]), files)


def _addressed(flags: Iterable[str], files: list[Path]) -> Iterator[tuple[str, str]]:
    words = _expanded(flags, files)
    for word in words:
        if word in _BY_PREFIX.values():
            if (passed := next(words, None)) is None:
                raise InputError(f"the flag {word} lacks its value")
            yield word, passed
        elif tool := _BY_PREFIX.get(word[:4]):
            yield from ((tool, each) for each in _expanded(word[4:].split(","), files) if each)
        elif word:
            yield DRIVER, word


def split_options(flags: Iterable[str]) -> tuple[list[Option], list[Path]]:
    """The options, and the response files that some of them came from."""
    options, files = [], list[Path]()
    words = _addressed(flags, files)
    for tool, word in words:
        value: tuple[str, ...] = ()
        if re.fullmatch(_TAKES_VALUE[tool], word) and not (value := next(words, ())[1:]):
            raise InputError(f"the flag {word} lacks its value")
        options.append(Option(tool, (word, *value)))
    return options, files
