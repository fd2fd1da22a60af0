"""FuseSoC generator that hands over CV32E40P's RTL from its pinned Python package."""

import shutil
import sys
from pathlib import Path

import pythondata_cpu_cv32e40p
import yaml

# Used only with a floating-point unit, or by upstream's own testbench.
LEFT_OUT = ("apu_disp", "/bhv/")


def main() -> None:
    request = yaml.safe_load(Path(sys.argv[1]).read_text())
    root = Path(pythondata_cpu_cv32e40p.data_location)
    manifest = (root / "cv32e40p_manifest.flist").read_text().splitlines()
    sources = [
        Path(line.replace("${DESIGN_RTL_DIR}", str(root / "rtl")))
        for line in manifest
        if line.startswith("$") and not any(part in line for part in LEFT_OUT)
    ]
    for source in sources:
        shutil.copyfile(source, source.name)
    core = {
        "name": request["vlnv"],
        "filesets": {
            "rtl": {"file_type": "systemVerilogSource", "files": [s.name for s in sources]}
        },
        "targets": {"default": {"filesets": ["rtl"]}},
    }
    Path("upstream.core").write_text("CAPI=2:\n" + yaml.safe_dump(core))


if __name__ == "__main__":
    main()
