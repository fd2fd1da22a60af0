"""Compiles C and assembly for a hardware configuration, with the runtime and picolibc."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from csram.build.compiler_messages import compiler_errors, linker_errors
from csram.build.generate import FIRMWARE_FILES, render
from csram.build.preprocess import Expansion, Preprocessor
from csram.build.program import Program, read_program
from csram.config import HardwareConfig
from csram.support import tools
from csram.support.cache import cached_build
from csram.support.errors import InputError
from csram.support.resources import source_dir

# `-march=rv32imc_zicsr` would silently pick the 64-bit libraries.
TARGET_FLAGS = ("-march=rv32imc", "-misa-spec=2.2", "-mabi=ilp32", "--specs=picolibc.specs")
_SECTION_FLAGS = ("-ffunction-sections", "-fdata-sections")
_RUNTIME_FLAGS = ("-O2", "-Wall", "-Wextra", "-Werror")
SOURCE_SUFFIXES = (".c", ".S", ".s")
_ANCHOR_FLAGS = ("-falign-functions=8", "-falign-jumps=4", "-DCSRAM_ALIGN_REGIONS")
# `-lNAME` links these files of sw/lib.
_LIBRARIES = {
    "-lcslib_cpu": ("bytes.c", "fips202_cpu.c", "keccak_f1600.S"),
    "-lcslib_engine": ("bytes.c", "fips202_engine.c"),
}
# Aligned, so that their speed does not depend on the program before them.
_LIBRARY_FLAGS = (*_RUNTIME_FLAGS, "-fno-schedule-insns", "-falign-functions=4", "-falign-loops=4")
_ELF_FLAGS_AT, _ELF_USES_RVC = 36, 1
_OBJECT, _WARNINGS = "object.o", "warnings.txt"
_ASSEMBLER_READS = re.compile(r'\.inc(bin|lude)\s+\\?"([^"\\]+)')


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...] = ("-O2",)
    # A jump to a misaligned instruction costs a cycle. In an anchored source, a function or a
    # region keeps its instructions and their alignment when other code or data grows.
    anchored: bool = False


def _generated(config: HardwareConfig) -> Path:
    files = {Path(path).name: text for path, text in render(config, FIRMWARE_FILES).items()}

    def write(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text)

    return cached_build("headers", files.values(), write)


def _values(flags: Sequence[str], option: str) -> list[str]:
    """The values of an option such as -I, joined to it or not."""
    pairs = zip(flags, [*flags[1:], ""], strict=False)
    return [flag.removeprefix(option) or after for flag, after in pairs if flag.startswith(option)]


def _assembler_inputs(text: str, folders: Sequence[str], found: list[Path]) -> list[Path]:
    """The files that the assembler reads itself, unseen by the preprocessor."""
    for kind, name in _ASSEMBLER_READS.findall(text):
        path = next((p for folder in folders if (p := Path(folder, name)).is_file()), None)
        if path and path not in found:
            found.append(path)
            if kind == "lude":
                _assembler_inputs(path.read_text(errors="replace"), folders, found)
    return found


def _linker_inputs(flags: Sequence[str]) -> list[Path]:
    """The user's own libraries, objects and scripts among these flags."""
    words = [word for flag in flags for word in flag.removeprefix("-Wl,").split(",")]
    libraries = [
        Path(folder, f"lib{name}.a")
        for folder in _values(words, "-L")
        for name in _values(words, "-l")
    ]
    named = [*(word for word in words if not word.startswith("-")), *_values(words, "-T")]
    return [path for path in (*libraries, *map(Path, named)) if path.is_file()]


def _gcc(what: str, *arguments: str | Path, summarize: Callable[[str], str]) -> str:
    command = [tools.RISCV_GCC, *TARGET_FLAGS, *arguments]
    return tools.run_tool(command, what, error=InputError, summarize=summarize)


def _keep_calls_long(path: Path) -> None:
    """The linker compresses a call whose target is near, unless the object's header forbids it."""
    content = bytearray(path.read_bytes())
    content[_ELF_FLAGS_AT] &= ~_ELF_USES_RVC
    path.write_bytes(content)


def _compile(
    source: Source, generated: Path, preprocessor: Preprocessor
) -> tuple[Path, list[Path]]:
    """A folder with the object, and the files that went into it.

    It is cached by the preprocessed text, so that no edit is missed.
    """
    sw = source_dir("sw")
    # Neither the key nor the code depends on where the checkout and the cache are.
    places = {str(generated): "generated", str(sw): "sw"}
    flags = [f"-I{folder}" for folder in (generated, sw / "csram_macros", sw / "runtime")]
    flags += [f"-ffile-prefix-map={place}={name}" for place, name in places.items()]
    flags += _ANCHOR_FLAGS if source.anchored else ()
    flags += [*_SECTION_FLAGS, "-g", *source.flags, "-Xassembler", f"-I{source.path.parent}"]
    flags += [f"-idirafter{sw}"]  # for "lib/...": searched last, so it hides no user's header
    argument = f"./{source.path}" if str(source.path).startswith(("-", "@")) else source.path
    gcc = partial(_gcc, f"compiling {source.path}", *flags, argument, summarize=compiler_errors)

    if source.path.suffix == ".s":
        expansion = Expansion(source.path.read_text(errors="replace"), [])
    else:
        expansion = preprocessor.expand(gcc, source.path, flags)
    read = [source.path, *_assembler_inputs(expansion.text, [".", *_values(flags, "-I")], [])]

    def build(folder: Path) -> None:
        (folder / _WARNINGS).write_text(gcc("-c", "-o", folder / _OBJECT))
        if source.anchored:
            _keep_calls_long(folder / _OBJECT)

    key = "\0".join([expansion.text, *flags, *TARGET_FLAGS, preprocessor.compiler])
    for place, name in places.items():
        key = key.replace(place, name)
    files = [*read, *map(Path, expansion.headers)]
    if not all(path.is_absolute() for path in files):
        key += f"\0{Path.cwd()}"  # the object tells a debugger to look for such files here
    return cached_build("object", [key, *read], build), files


def build_firmware(
    config: HardwareConfig, sources: Sequence[Source], link_flags: Sequence[str] = ()
) -> Program:
    generated = _generated(config)
    runtime = [Source(p, _RUNTIME_FLAGS) for p in sorted(source_dir("sw").glob("runtime/*.[cS]"))]
    anchored = any(source.anchored for source in sources)
    named = dict.fromkeys(file for flag in link_flags for file in _LIBRARIES.get(flag, ()))
    library = [Source(source_dir("sw") / "lib" / file, _LIBRARY_FLAGS, anchored) for file in named]
    link_flags = [flag for flag in link_flags if flag not in _LIBRARIES]
    preprocessor = Preprocessor()
    built = [_compile(source, generated, preprocessor) for source in (*runtime, *sources, *library)]
    compiled, linked = [folder for folder, _ in built], _linker_inputs(link_flags)
    objects = [folder / _OBJECT for folder in compiled]
    script = generated / "link.ld"
    flags = ["-nostartfiles", "-Wl,--gc-sections,--nmagic", *link_flags]
    flags += ["-Wl,--defsym=__anchored=1"] * anchored

    def link(folder: Path) -> None:
        arguments = [f"-T{script}", *map(str, objects), *flags, f"-o{folder / 'program.elf'}"]
        (folder / _WARNINGS).write_text(_gcc("linking", *arguments, summarize=linker_errors))

    key = [preprocessor.compiler, *flags, *TARGET_FLAGS]
    folder = cached_build("program", [*key, *objects, script, *linked], link)
    compiled_with = dict.fromkeys(shlex.join((*TARGET_FLAGS, *s.flags)) for s in sources)
    return replace(
        read_program(folder / "program.elf"),
        warnings="".join((each / _WARNINGS).read_text() for each in (*compiled, folder)),
        tools={"gcc": tools.version(tools.RISCV_GCC), "cflags": "; ".join(compiled_with)},
        inputs=(*dict.fromkeys(file for _, files in built for file in files), *linked),
    )
