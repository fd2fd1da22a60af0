"""Sorts a user's flags by what they ask of the build, and refuses those that give no program."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from csram.build.options import ASSEMBLER, DRIVER, LINKER, PREPROCESSOR, Option, split_options
from csram.build.target import Architecture, require_abi
from csram.support.errors import InputError

C, CXX, ASSEMBLY = "c", "c++", "assembler"
LANGUAGES = {".c": C, ".S": "assembler-with-cpp", ".s": ASSEMBLY}
LANGUAGES |= dict.fromkeys((".cpp", ".cc", ".cxx", ".c++", ".C"), CXX)

_REFUSED = {
    "csram names the output itself; `csram run --elf FILE` keeps the program": {
        DRIVER: r"-o.*|--output([= ].*)?|--?dump(dir|base).*",
        PREPROCESSOR: r"-o.*",
        ASSEMBLER: r"-o.*",
        LINKER: r"-o(?!rphan|ut-implib).*|--outp.*",
    },
    "it gives no program to run": {
        DRIVER: r"-[EScMr]|-MM|-###|-shared|-fsyntax-only|--?print-.*"
        r"|-dump(specs|machine|\w*version)"
        r"|--(compile|assemble|preprocess|(user-)?dependencies|version|(target-)?help.*)",
        PREPROCESSOR: r"-MM?",
        ASSEMBLER: r"--(version|help)",
        LINKER: r"-[ri]|--?(relocatable|shared|oformat.*|version|help)",
    },
    "a source goes among the program's files": {
        DRIVER: rf"[^-].*({'|'.join(map(re.escape, LANGUAGES))})"
    },
}
_SETTING = {DRIVER: r"(-march|-mabi|-misa-spec|-x|--language)[= ]?(.*)"}
_ALREADY_GIVEN = {DRIVER: r"--?specs[= ]picolibc\.specs"}  # twice would be an error
_SCRIPT = dict.fromkeys(
    (DRIVER, LINKER),
    r"(?:-T(?!(?:text|data|bss|\w+-segment)[= ]) ?|--?(?:dT|(?:default-)?script)[= ])(.+)",
)
_FOR_LINKING = {DRIVER: r"[^-].*|-[LTl].*|-[euz] .*|-u.*|-s|-static", LINKER: r".*"}
_FOR_COMPILING = {
    DRIVER: r"-M.*|--?save-temps.*|-aux-info.*|-i(nclude|macros).*",
    PREPROCESSOR: r".*",
}
_ONLY_FOR = {
    C: {DRIVER: r"--?std=(c|gnu|iso)\d.*|-W(strict|missing)-prototypes|-Wold-style-definition"},
    CXX: {DRIVER: r"--?std=\w+\+\+.*|-f(no-)?(rtti|threadsafe-statics|use-cxa-atexit|permissive)"},
}
# These write a file whose name they give. The first group is all that comes before it.
_NAMES_A_FILE = {
    DRIVER: r"(-MF ?|-aux-info[= ]|-(?:f(?:opt-info|dump|profile-note)[^=]*|time)=)(.+)",
    PREPROCESSOR: r"(-MF ?|-MM?D )(.+)",
    ASSEMBLER: r"(-a[a-z]*=|--?MD[= ])(.+)",
    LINKER: r"(--?(?:Map?|dependency-file|out-implib)[= ])(.+)",
}
_STREAMS = ("-", "stdout", "stderr")
# These write nothing, and read only what the tools report. Any other flag is built with each time.
_UNDERSTOOD = {
    DRIVER: r"[^-].*|-[DILOUWlmu].*|-T.*|-[ez] .*|-[sw]|-g(?!split).*|--?std=.*|--param.*"
    r"|-(pedantic.*|ansi|pipe|static|nostdlib|nostartfiles|nodefaultlibs|nostdinc)"
    r"|-i(nclude|macros|system|quote|dirafter).*"
    r"|-f(?!lto|plugin|(auto-)?profile|branch-prob|test-coverage|dump|opt-info|stack-usage|save-"
    r"|callgraph|diagnostics-(format|add|set)|compare-debug|module|pch|deps|use-ld|\w+-report).*",
    LINKER: r"[^-].*|-[Ll].*|-[euz] .*|-[Ssx()]|--?(defsym|wrap|entry|undefined|section-start"
    r"|T(text|data|bss))[= ].*|--((no-)?(gc-sections|relax|whole-archive)|(start|end)-group"
    r"|discard-all|strip-(all|debug)|print-memory-usage|fatal-warnings)",
}


@dataclass
class Flags:
    compiling: list[Option] = field(default_factory=list)
    linking: list[Option] = field(default_factory=list)
    architecture: Architecture = field(default_factory=Architecture)
    language: str | None = None  # of every source, whatever its name
    scripts: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # read, though no tool may report it

    def assembles_at_link(self, source: Path) -> bool:
        """With -flto, the compiler leaves code generation to the linker."""
        given = {str(option).partition("=")[0] for option in self.compiling}
        is_compiled = self.language_of(source) in (C, CXX)
        return is_compiled and "-flto" in given and not given & {"-fno-lto", "-ffat-lto-objects"}

    def language_of(self, source: Path) -> str:
        return self.language or LANGUAGES.get(source.suffix, C)

    def for_source(self, source: Path) -> list[Option]:
        """One set of flags serves a program that mixes C and C++."""
        others = [each for name, each in _ONLY_FOR.items() if name != self.language_of(source)]
        return [option for option in self.compiling if not any(map(option.match, others))]


def understood(options: Iterable[Option]) -> bool:
    return all(option.match(_UNDERSTOOD) for option in options)


def side_file(option: Option) -> tuple[str, str] | None:
    """For an option that names a file to write: its text before the name, and the name."""
    named = option.match(_NAMES_A_FILE)
    return (named[1], named[2]) if named and named[2] not in _STREAMS else None


def _files_named(option: Option) -> list[Path]:
    names = (*option.words, option.words[-1].partition("=")[2])
    return [Path(name) for name in names if os.path.isfile(name)]  # noqa: PTH113, never raises


def _set(flags: Flags, name: str, value: str) -> None:
    """-misa-spec is dropped: ours has every instruction that a later one names an extension for."""
    if name == "-march":
        flags.architecture = Architecture.named(value)
    elif name == "-mabi":
        require_abi(value)
    elif name != "-misa-spec":
        if value not in (*LANGUAGES.values(), "none"):
            raise InputError(f"cannot use the flag -x {value}: csram takes C, C++ and assembly")
        flags.language = None if value == "none" else value


def read_flags(words: Iterable[str]) -> Flags:
    options, response_files = split_options(words)
    flags = Flags(files=response_files)
    for option in options:
        for reason, patterns in _REFUSED.items():
            if option.match(patterns):
                raise InputError(f"cannot use the flag {option}: {reason}")
        if setting := option.match(_SETTING):
            _set(flags, *setting.groups())
        elif script := option.match(_SCRIPT):
            flags.scripts.append(script[1])
        elif not option.match(_ALREADY_GIVEN):
            if not option.match(_FOR_LINKING):
                flags.compiling.append(option)
            if not option.match(_FOR_COMPILING):
                flags.linking.append(option)
            if not (understood([option]) or side_file(option)):
                flags.files += _files_named(option)
    return flags
