"""Where the hardware, firmware, simulator and synthesis sources are."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the sources as package data; a checkout has them beside the package.
SOURCE_ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent


def source_dir(name: Literal["hw", "sw", "sim", "synth"]) -> Path:
    return SOURCE_ROOT / name
