"""Writes out the RTL of one C-SRAM, for use in another SoC."""

from pathlib import Path

from csram.build.generate import FIRMWARE_FILES, render
from csram.build.hardware import rtl_sources, source_tree
from csram.config import HardwareConfig
from csram.support.folders import write_new_files
from csram.verify.testbench import FOLDERS as TESTBENCH_FOLDERS

FILE_LIST, STAGE_FILE_LIST = "csram.f", "csram_stage.f"


def export_rtl(config: HardwareConfig, folder: Path) -> None:
    """The FuseSoC cores with their testbench, file lists for other flows, and the C macros."""
    tree = source_tree(config, (*TESTBENCH_FOLDERS, "sw/csram_macros", "sw/runtime"))
    places = {Path(name).name: name for name in tree if name.startswith("hw/csram/")}
    in_order = (places[path.name] for path in rtl_sources(config, "csram"))
    texts = render(config, FIRMWARE_FILES) | {
        FILE_LIST: "".join(f"{name}\n" for name in in_order),
        STAGE_FILE_LIST: f"{places['csram_stage.sv']}\n",
        "config.toml": config.to_toml(),
    }
    write_new_files(folder, tree | {name: text.encode() for name, text in texts.items()})
