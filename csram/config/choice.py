"""The hardware that a user asks for, before a workload supplies the default."""

from collections.abc import Sequence
from dataclasses import dataclass

from csram.config import HardwareConfig, load_config


@dataclass(frozen=True)
class HardwareChoice:
    hw: str | HardwareConfig | None = None
    line_bits: int | None = None
    banks: int | None = None
    ext: Sequence[str] = ()

    def load(self, default_hw: str) -> HardwareConfig:
        return load_config(self.hw or default_hw, self.line_bits, self.banks, self.ext)
