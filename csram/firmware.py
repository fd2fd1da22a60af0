"""Compiles C and assembly for a hardware configuration, with the runtime and picolibc."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from csram import tools
from csram.cache import cached_build
from csram.config import HardwareConfig
from csram.errors import InputError
from csram.generate import FIRMWARE_FILES, render
from csram.program import Program, read_program
from csram.resources import source_dir

# `-march=rv32imc_zicsr` would silently pick the 64-bit libraries.
TARGET_FLAGS = ("-march=rv32imc", "-misa-spec=2.2", "-mabi=ilp32", "--specs=picolibc.specs")
_SECTION_FLAGS = ("-ffunction-sections", "-fdata-sections")
_RUNTIME_FLAGS = ("-O2", "-Wall", "-Wextra", "-Werror")
_INCLUDED = re.compile(r'^\s*(?:\S+:\s*)?\.inc(?:bin|lude)\s+"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...] = ("-O2",)


def _generated(config: HardwareConfig) -> Path:
    files = {Path(path).name: text for path, text in render(config, FIRMWARE_FILES).items()}

    def write(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text)

    return cached_build("headers", files.values(), write)


def _compile(source: Source, generated: Path) -> Path:
    """The object file, cached by the preprocessed text so that no header's edit is missed."""
    sw = source_dir("sw")
    includes = [f"-I{folder}" for folder in (generated, sw / "csram_macros", sw / "runtime")]
    gcc = [tools.RISCV_GCC, *TARGET_FLAGS, *_SECTION_FLAGS, "-g", *includes, *source.flags]
    path, what = source.path.absolute(), f"compiling {source.path}"
    if path.suffix == ".s":
        text = path.read_text(errors="replace")
    else:
        text = tools.run_tool([*gcc, "-E", "-fno-working-directory", path], what, error=InputError)
    # The assembler reads these files itself, unseen by the preprocessor.
    assembled = [p for name in _INCLUDED.findall(text) if (p := path.parent / name).is_file()]

    def build(folder: Path) -> None:
        output = folder / f"{path.stem}.o"
        search = f"-Wa,-I{path.parent}"
        tools.run_tool([*gcc, search, "-c", path, "-o", output], what, error=InputError)

    key = [text.replace(str(generated), ""), path.name, *source.flags, *TARGET_FLAGS]
    folder = cached_build("object", [*key, *assembled, tools.version(tools.RISCV_GCC)], build)
    return folder / f"{path.stem}.o"


def build_firmware(
    config: HardwareConfig, sources: Sequence[Source], link_flags: Sequence[str] = ()
) -> Program:
    generated = _generated(config)
    runtime = sorted((source_dir("sw") / "runtime").glob("*.[cS]"))
    objects = [
        _compile(source, generated)
        for source in (*(Source(path, _RUNTIME_FLAGS) for path in runtime), *sources)
    ]
    script = generated / "link.ld"
    flags = [*TARGET_FLAGS, "-nostartfiles", "-Wl,--gc-sections,--nmagic"]

    def link(folder: Path) -> None:
        # Local copies keep the cache's paths out of the linker's messages.
        names = [f"{index}-{path.name}" for index, path in enumerate(objects)]
        for name, path in zip(names, objects, strict=True):
            shutil.copy(path, folder / name)
        command = [tools.RISCV_GCC, *flags, f"-T{script}", *names, *link_flags, "-o", "program.elf"]
        tools.run_tool(command, "linking", cwd=folder, error=InputError)

    folder = cached_build("program", [*objects, script, *flags, *link_flags], link)
    return read_program(folder / "program.elf")
