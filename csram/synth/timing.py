"""The critical path of a mapped netlist, from OpenSTA."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from csram.support.cache import cached_build
from csram.support.errors import RunError
from csram.support.tools import run_tool, version
from csram.synth.blocks import PIN_SEPARATOR, Linked
from csram.synth.cells import load_library
from csram.synth.technology import StandardCells
from csram.synth.yosys import link_files, render

# Any period serves: every path is one cycle long, so its delay is the period less its slack.
_PERIOD_NS = 100


@dataclass(frozen=True)
class CriticalPath:
    """The shortest clock period that a design allows, and the path that sets it."""

    delay_ns: float
    start: str
    end: str
    report: str  # the file with OpenSTA's listing of the path, from the cache's folder

    @property
    def ends(self) -> dict[str, str]:
        return {"start": self.start, "end": self.end}


def wire_load(cells: StandardCells) -> str | None:
    """The model that paths are timed under; None where the library has none."""
    return load_library(cells.liberty).wire_load(cells.wire_load)


def critical_path(linked: Linked, cells: StandardCells) -> CriticalPath:
    libraries = {f"library{number}.lib": path for number, path in enumerate(linked.libraries)}
    script = render(
        "timing.tcl",
        top=linked.top,
        libraries=libraries,
        driver=cells.driver,
        wire_load=wire_load(cells),
        period_ns=_PERIOD_NS,
    )

    def build(folder: Path) -> None:
        link_files(folder, libraries | {"netlist.v": linked.folder / "netlist.v"})
        (folder / "run.tcl").write_text(script)
        command = ["sta", "-no_init", "-no_splash", "-exit", "run.tcl"]
        report = run_tool(command, what=f"timing {linked.top}", cwd=folder)
        (folder / "path.txt").write_text(report)
        module = json.loads((linked.folder / "netlist.json").read_text())["modules"][linked.top]
        delay_ns, start, end = read_report(report)
        summary = [delay_ns, _describe(start, module), _describe(end, module)]
        (folder / "path.json").write_text(json.dumps(summary))

    folder = cached_build("timing", [version("sta"), script, linked.folder.name], build)
    delay_ns, start, end = json.loads((folder / "path.json").read_text())
    return CriticalPath(delay_ns, start, end, f"timing/{folder.name}/path.txt")


def read_report(report: str) -> tuple[float, str, str]:
    """OpenSTA exits with 0 whatever happens, so its text is the only sign of failure."""
    error = re.search(r"^Error.*|.*Creating black box.*", report, re.MULTILINE)
    path = re.search(r"Startpoint: (\S+).*Endpoint: (\S+).*?(\S+) +slack", report, re.DOTALL)
    if error or not path:
        raise RunError(f"OpenSTA failed: {error[0] if error else report.strip()}")
    return round(_PERIOD_NS - float(path[3]), 4), path[1], path[2]


def _describe(point: str, module: dict[str, Any]) -> str:
    """A port by its name, a flip-flop by its RTL variable, any other cell by type and place."""
    instance, _, pin = point.partition(PIN_SEPARATOR)
    if not (cell := module["cells"].get(instance)):
        return point
    place = ".".join(cell["attributes"].get("hdlname", cell["attributes"]["block"]).split())
    if pin:
        return f"{place}.{pin}"
    outputs = {
        bit
        for pin, bits in cell["connections"].items()
        if cell["port_directions"][pin] == "output"
        for bit in bits
    }
    for name, wire in module["netnames"].items():
        if "register" in wire["attributes"] and outputs.intersection(wire["bits"]):
            return str(name)
    return f"{cell['type']} in {place}"
