"""Artix-7 resource estimates from Yosys: synthesis only, with no placement, packing or timing."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from csram.config import HardwareConfig
from csram.support.cache import cached_build
from csram.synth.design import CORE, CSRAM, core_options, core_sources, csram_sources
from csram.synth.yosys import YOSYS_VERSION, list_sources, render, run_yosys

# What one cell counts as, by the pattern of its name. Distributed RAM and shift registers are LUTs.
_LUTS = {r"LUT\d|INV|SRL.*|RAM(32|64)X1S": 1, "RAM(32|64)X1D": 2, "RAM(32|64)M|RAM128X1D": 4}
_LUTS |= {"RAM128X1S": 2, "RAM256X1S": 4}
_FLIP_FLOPS = {"FD.*|LD.*": 1}
_DSPS = {"DSP48E1": 1}
_HALF_BRAMS = {"RAMB18E1": 1, "RAMB36E1": 2}


@dataclass(frozen=True)
class Resources:
    luts: int
    flip_flops: int
    dsps: int
    brams: float  # of 36 kbit


def estimate_csram(config: HardwareConfig) -> Resources:
    return _estimate(csram_sources(config), CSRAM, [])


def estimate_core(config: HardwareConfig) -> Resources:
    return _estimate(core_sources(config), CORE, core_options(config))


def count_resources(cells: Mapping[str, int]) -> Resources:
    def count(weights: Mapping[str, int]) -> int:
        return sum(
            weight * number
            for pattern, weight in weights.items()
            for name, number in cells.items()
            if re.fullmatch(pattern, name)
        )

    return Resources(count(_LUTS), count(_FLIP_FLOPS), count(_DSPS), count(_HALF_BRAMS) / 2)


def _estimate(sources: Sequence[Path], top: str, options: Sequence[str]) -> Resources:
    script = render("artix7.ys", top=top, options=options)

    def build(folder: Path) -> None:
        list_sources(folder, sources)
        run_yosys(script, folder, f"mapping {top} to Artix-7")

    folder = cached_build("fpga", [YOSYS_VERSION, script, *sources], build)
    statistics = json.loads((folder / "stat.json").read_text())
    return count_resources(statistics["design"]["num_cells_by_type"])
