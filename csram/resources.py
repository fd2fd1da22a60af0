"""Where the hardware, firmware, simulator and synthesis sources are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the sources as package data; a checkout has them beside the package.
SOURCE_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


def source_dir(name: Literal["hw", "sw", "sim", "synth"]) -> Path:
    return SOURCE_ROOT / name
