"""Builds C, C++ and assembly for a hardware configuration, with the runtime and picolibc."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from csram.build import toolchain
from csram.build.flags import CXX, LANGUAGES, C, Flags, read_flags
from csram.build.generate import FIRMWARE_FILES, render
from csram.build.linking import Linking
from csram.build.objects import Compilation
from csram.build.program import Program, read_program
from csram.build.side_files import SideFiles
from csram.build.target import TARGET_FLAGS
from csram.build.watching import UncacheableError
from csram.config import HardwareConfig
from csram.support import tools
from csram.support.cache import cached_build, digest
from csram.support.resources import source_dir

SOURCE_SUFFIXES = tuple(LANGUAGES)
_RUNTIME_FLAGS = ("-O2", "-Wall", "-Wextra", "-Werror")
_KEEP_STATICS = "-fno-ipa-reference-addressable"
_PROGRAM, _ACCOUNT = "program.elf", "account.json"
_CXX_LIBRARY = "-lstdc++"
# `-lNAME` links these files of sw.
_LIBRARIES = {
    "-lcslib_cpu": ("lib/bytes.c", "lib/fips202_cpu.c", "lib/keccak_f1600.S"),
    "-lcslib_engine": ("lib/bytes.c", "lib/fips202_engine.c"),
    **dict.fromkeys((_CXX_LIBRARY, "-lsupc++"), ("runtime/cxx/support.c",)),
}
# Aligned, so that their speed does not depend on the program before them.
_LIBRARY_FLAGS = (*_RUNTIME_FLAGS, "-fno-schedule-insns", "-falign-functions=4", "-falign-loops=4")


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...] = ("-O2",)
    # A jump to a misaligned instruction costs a cycle. In an anchored source, a function or a
    # region keeps its instructions and their alignment when other code or data grows.
    anchored: bool = False
    loaded: tuple[str, ...] = ()  # variables whose first values must stay out of the code


def _headers(files: dict[str, str]) -> Path:
    def write(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")

    return cached_build("headers", files.values(), write)


def _generated(config: HardwareConfig) -> Path:
    return _headers({Path(p).name: text for p, text in render(config, FIRMWARE_FILES).items()})


def _flags_of(source: Source) -> Flags:
    """GCC does not fold a weak const array, nor a static that it has not found to be read-only."""
    flags = read_flags(source.flags)
    if not source.loaded:
        return flags
    words = [_KEEP_STATICS]
    if flags.language_of(source.path) == C:
        pragmas = (f"#pragma weak {name}\n" for name in source.loaded if name.isidentifier())
        words += ["-include", str(_headers({"loaded.h": "".join(pragmas)}) / "loaded.h")]
    return read_flags([*source.flags, *words])


def _take_libraries(flags: Flags, has_cxx: bool) -> list[Path]:
    """The sources of those of our libraries that the flags name. The linker does not know them."""
    names = [*("".join(option.words) for option in flags.linking), *[_CXX_LIBRARY] * has_cxx]
    flags.linking = [each for each in flags.linking if "".join(each.words) not in _LIBRARIES]
    files = dict.fromkeys(file for name in names for file in _LIBRARIES.get(name, ()))
    return [source_dir("sw") / file for file in files]


def build_firmware(
    config: HardwareConfig, sources: Sequence[Source], link_flags: Sequence[str] = ()
) -> Program:
    generated, compiler = _generated(config), toolchain.fingerprint()
    anchored = any(source.anchored for source in sources)
    link_flags = [*link_flags, *[_KEEP_STATICS] * any(each.loaded for each in sources)]  # for -flto
    for_link = read_flags([*link_flags, *["-Wl,--defsym=__anchored=1"] * anchored])
    for_link.architecture.require(config)
    theirs = [(source.path, _flags_of(source), source.anchored) for source in sources]
    has_cxx = any(flags.language_of(path) == CXX for path, flags, _ in theirs)
    library_files = _take_libraries(for_link, has_cxx)
    linking = Linking(config, generated, for_link)

    march = f"-march={for_link.architecture.linked_for}"
    for_runtime = read_flags(
        [*_RUNTIME_FLAGS, march, *["-DCSRAM_OWN_LAYOUT"] * linking.has_own_layout]
    )
    for_library = read_flags([*_LIBRARY_FLAGS, march])
    units = [(path, for_runtime, False) for path in sorted(source_dir("sw").glob("runtime/*.[cS]"))]
    units += [*theirs, *((path, for_library, anchored) for path in library_files)]
    with SideFiles() as side_files:
        compilation = Compilation(generated, compiler, side_files)
        objects = [compilation.compile(*unit) for unit in units]
        linked = linking.link([each.path for each in objects], compiler, side_files)
        read = dict.fromkeys(name for each in (*objects, linked) for name in each.inputs)
        named = (file for flags in (for_link, *(f for _, f, _ in theirs)) for file in flags.files)
        inputs = tuple(dict.fromkeys([*map(Path, read), *named]))
        side_files.deliver(inputs)

    compiled_with = dict.fromkeys(shlex.join((*TARGET_FLAGS, *s.flags)) for s in sources)
    return replace(
        read_program(linked.path),
        warnings="".join(each.warnings for each in (*objects, linked)),
        tools={"gcc": tools.version(tools.RISCV_GCC), "cflags": "; ".join(compiled_with)},
        inputs=inputs,
    )


def build_closed_firmware(
    config: HardwareConfig, sources: Sequence[Source], link_flags: Sequence[str] = ()
) -> Program:
    """For sources that include only files of sw, and flags that name none.

    All their inputs are then known, so the program is cached even with a flag such as -flto.
    """
    settings = repr((sources, link_flags, _generated(config).name, toolchain.fingerprint()))
    files = Path(__file__).parent, source_dir("sw"), *(source.path for source in sources)
    contents = digest(files)

    def build(folder: Path) -> None:
        program = build_firmware(config, sources, link_flags)
        if digest(files) != contents:
            raise UncacheableError
        (folder / _PROGRAM).write_bytes(program.path.read_bytes())
        (folder / _ACCOUNT).write_text(json.dumps([program.warnings, program.tools]))

    try:
        folder = cached_build("program", [settings, contents], build)
    except UncacheableError:
        return build_firmware(config, sources, link_flags)
    warnings, versions = json.loads((folder / _ACCOUNT).read_text())
    return replace(read_program(folder / _PROGRAM), warnings=warnings, tools=versions)
