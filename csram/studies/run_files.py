"""The files that `csram run` writes, however the run ends."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from csram.build import arrays
from csram.build.program import Program
from csram.support.outputs import ARRAY, PROGRAM, Output, check_outputs


@dataclass(frozen=True)
class RunFiles:
    elf: Path | None
    texts: Sequence[Path]  # the trace, the waves and the flame graph
    dumps: Sequence[tuple[str, Path]]
    loads: Sequence[Path]  # a dump may replace one

    def check(self, inputs: Iterable[Path], side_files: Iterable[Output] = ()) -> None:
        outputs = [*side_files, *([Output(self.elf, PROGRAM)] if self.elf else [])]
        outputs += map(Output, self.texts)
        outputs += [Output(file, ARRAY) for _, file in self.dumps]
        check_outputs(outputs, inputs, self.loads)

    def dump_writers(
        self, program: Program, dumped: Mapping[str, bytes]
    ) -> Iterator[Callable[[], None]]:
        for name, file in self.dumps:
            if name in dumped:
                yield partial(arrays.save, arrays.as_declared(program, name, dumped[name]), file)
