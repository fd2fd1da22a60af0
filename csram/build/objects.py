"""Compiles one source. Its object is cached by the preprocessed text, so that no edit is missed."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from csram.build.compiler_messages import compiler_errors
from csram.build.flags import ASSEMBLY, CXX, Flags, side_file, understood
from csram.build.options import DRIVER, PREPROCESSOR
from csram.build.preprocess import Compiler, Expansion, Preprocessor, expand_afresh
from csram.build.side_files import SideFiles
from csram.build.toolchain import gcc, prerequisites
from csram.build.watching import Report, UncacheableError, watched_build
from csram.support.cache import digest
from csram.support.resources import source_dir

_COMMON_FLAGS = ("-ffunction-sections", "-fdata-sections", "-g")
_ANCHOR_FLAGS = ("-falign-functions=8", "-falign-jumps=4", "-DCSRAM_ALIGN_REGIONS")
_CXX_FLAGS = ("-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics")
# These would change the list of headers that we ask for.
_MAKES_RULES = {DRIVER: r"-M.*|--?save-temps.*", PREPROCESSOR: r"-M.*"}
_ELF_FLAGS_AT, _ELF_USES_RVC = 36, 1
_OBJECT, _ACCOUNT = "object.o", "account.json"
_CODE = digest([Path(__file__)])


@dataclass(frozen=True)
class Built:
    """An object or a program."""

    path: Path
    warnings: str
    inputs: Sequence[str]


def _keep_calls_long(path: Path) -> None:
    """The linker compresses a call whose target is near, unless the object's header forbids it."""
    content = bytearray(path.read_bytes())
    content[_ELF_FLAGS_AT] &= ~_ELF_USES_RVC
    path.write_bytes(content)


def _assemble(compiler: Compiler, source: Path, product: Path, anchored: bool) -> Built:
    """Its inputs are the files that the assembler read itself, unseen by the preprocessor."""
    rule = product.with_name("assembled")
    warnings = compiler("-c", "-o", product, "-Xassembler", f"--MD={rule}")
    # It also lists the compiler's output, and the name that this gives as its origin.
    listed = (file for file in map(Path, prerequisites(rule)) if file.parent != product.parent)
    inputs = [str(file) for file in listed if file.exists() and not file.samefile(source)]
    rule.unlink()
    if anchored:
        _keep_calls_long(product)
    return Built(product, warnings, inputs)


def _assembler_places(read: Sequence[str], arguments: Sequence[str]) -> set[str]:
    """Each name that the assembler may have been given, in each folder that it searches."""
    pairs = zip(arguments, [*arguments[1:], ""], strict=False)
    folders = [word.removeprefix("-I") or after for word, after in pairs if word.startswith("-I")]
    names = {file.removeprefix(f"{Path(folder)}/") for file in read for folder in folders}
    return {str(Path(folder, name)) for folder in (".", *folders) for name in names} | set(read)


def _names_of_this_folder() -> list[str]:
    """The compiler prefers the shell's name for it, which may lead through a link."""
    names = {str(Path.cwd()), os.environ.get("PWD", "")}
    return sorted(name for name in names if name and Path(name).resolve() == Path.cwd())


class Compilation:
    """Of the sources of one program."""

    def __init__(self, generated: Path, toolchain: str, side_files: SideFiles) -> None:
        self._generated, self._toolchain, self._side_files = generated, toolchain, side_files
        self._preprocessor = Preprocessor(toolchain)
        self._sw = source_dir("sw")
        # Neither a key nor the code depends on where the checkout and the cache are.
        self._places = {str(generated): "generated", str(self._sw): "sw"}

    def _arguments(self, source: Path, flags: Flags, anchored: bool, own: list[str]) -> list[str]:
        sw, language = self._sw, flags.language_of(source)
        words = [f"-I{each}" for each in (self._generated, sw / "csram_macros", sw / "runtime")]
        for place, name in self._places.items():
            # GCC 12 passes only the second to the assembler.
            words += [f"-ffile-prefix-map={place}={name}", f"-fdebug-prefix-map={place}={name}"]
        words += [*_ANCHOR_FLAGS * anchored, *_COMMON_FLAGS, *_CXX_FLAGS * (language == CXX)]
        words += [f"-march={flags.architecture.compiled_for}", *own]
        # The linker warns unless all objects of -flto have the same options for the assembler.
        if not (flags.assembles_at_link(source) and source.is_relative_to(sw)):
            words += ["-Xassembler", f"-I{source.parent}"]
        # Searched last, so that they hide no header of the user's or of a C++ library.
        words += [f"-idirafter{sw}", *[f"-idirafter{sw}/runtime/cxx/include"] * (language == CXX)]
        return [*words, f"-x{language}", f"./{source}" if str(source)[0] in "-@" else str(source)]

    def compile(self, source: Path, flags: Flags, anchored: bool) -> Built:
        options = flags.for_source(source)
        quiet = (each for each in options if not (side_file(each) or each.match(_MAKES_RULES)))
        arguments = self._arguments(
            source, flags, anchored, [w for o in quiet for w in o.arguments]
        )
        compiler = partial(gcc, f"compiling {source}", summarize=compiler_errors)
        is_expanded = flags.language_of(source) != ASSEMBLY
        if understood(options):
            with suppress(UncacheableError):
                return self._cached(compiler, source, arguments, anchored, is_expanded)

        headers = expand_afresh(partial(compiler, *arguments)).headers if is_expanded else []
        arguments = self._arguments(source, flags, anchored, self._side_files.arguments(options))
        product = self._side_files.new_folder() / f"{source.stem}.o"
        if flags.assembles_at_link(source):
            built = Built(product, compiler(*arguments, "-c", "-o", product), [])
        else:
            built = _assemble(partial(compiler, *arguments), source, product, anchored)
        keeps_object = "-save-temps=obj" in arguments
        self._side_files.add(f for f in product.parent.iterdir() if f != product or keeps_object)
        return Built(product, built.warnings, [str(source), *headers, *built.inputs])

    def _cached(
        self, run: Compiler, source: Path, arguments: list[str], anchored: bool, is_expanded: bool
    ) -> Built:
        def expand(preprocessor: Preprocessor) -> tuple[str, Expansion]:
            text = digest([source])
            if not is_expanded:
                return text, Expansion("", [])
            return text, preprocessor.expand(partial(run, *arguments), source, arguments)

        text, expansion = expand(self._preprocessor)
        files = [str(source), *expansion.headers]
        if any(os.path.exists(f"{header}.gch") for header in expansion.headers):  # noqa: PTH110
            raise UncacheableError  # the preprocessor does not read a precompiled header
        # An object tells a debugger in which folder it was compiled. One of ours serves in any.
        here = _names_of_this_folder()
        is_ours = source.is_relative_to(self._sw) and all(name[0] == "/" for name in files)
        nowhere = [f"-fdebug-prefix-map={folder}=." for folder in here] * is_ours

        def build(folder: Path, report: Report) -> None:
            built = _assemble(
                partial(run, *nowhere, *arguments), source, folder / _OBJECT, anchored
            )
            edited = expand(Preprocessor(self._toolchain)) != (text, expansion)
            if edited or len(list(folder.iterdir())) > 1:
                raise UncacheableError
            report(_assembler_places(built.inputs, arguments))
            account = list(map(self._portable, (built.warnings, *built.inputs)))
            (folder / _ACCOUNT).write_text(json.dumps(account))

        key = [
            self._portable("\0".join([expansion.text, *arguments])),
            text,
            self._toolchain,
            _CODE,
        ]
        folder = watched_build("object", [digest([*key, *here * (not is_ours)])], [], build)
        warnings, *read = map(self._local, json.loads((folder / _ACCOUNT).read_text()))
        return Built(folder / _OBJECT, warnings, [*files, *read])

    def _portable(self, text: str) -> str:
        for place, name in self._places.items():
            text = text.replace(place, f"\0{name}\0")
        return text

    def _local(self, text: str) -> str:
        for place, name in self._places.items():
            text = text.replace(f"\0{name}\0", place)
        return text
