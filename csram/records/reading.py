"""Reads a command's JSON back into its record."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from csram.records.ext import ExtCheck
from csram.records.kem import KemRun
from csram.records.matmul import MatmulRun
from csram.records.program import ProgramRun
from csram.records.sweep import Comparison, Sweep
from csram.records.synthesis import Synthesis
from csram.support.errors import InputError
from csram.support.inputs import Limit, one_line, read_input

Result = ProgramRun | KemRun | MatmulRun | ExtCheck | Synthesis | Comparison
SWEEP_FILE, SWEEP_TABLE = "sweep.json", "sweep.csv"

# The first of these fields that a document has tells which command wrote it.
_KINDS: dict[str, type[Result]] = {
    "exit_code": ProgramRun,
    "ops": KemRun,
    "shape": MatmulRun,
    "extension": ExtCheck,
    "designs": Synthesis,
    "syntheses": Sweep,
    "failures": Sweep,
    "runs": Comparison,
}
_COMMANDS = "run, kem, matmul, compare, synth, sweep or ext check"


def parse_result(document: Any) -> Result:
    """Raises ValueError unless one of the commands could have written the document."""
    fields = document if isinstance(document, dict) else {}
    kind = next((kind for field, kind in _KINDS.items() if field in fields), None)
    if kind is None:
        raise ValueError(f"it has none of the fields {', '.join(_KINDS)}")
    try:
        return kind.model_validate({"schema": None} | fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(key) for key in first["loc"] if not str(key).startswith("("))
        raise ValueError(f"{place}: {first['msg']}") from None


def read_result(given: Path) -> Result:
    """A folder stands for the sweep in it."""
    path = given / SWEEP_FILE if given.is_dir() else given
    try:
        return parse_result(json.loads(read_input(path, Limit.RESULT)))
    except (ValueError, RecursionError) as error:
        cause = one_line(error)
        raise InputError(f"{path} is not the JSON of csram {_COMMANDS}: {cause}") from None
