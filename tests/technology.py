"""The technologies that tests use. Mapping is slow, so they share the cells of one real library."""

import json
from pathlib import Path

from csram.synth.technology import describe, load_technology

# osu018 is the quicker to map, but Debian 13 lacks it.
REAL_TECH = "osu018" if describe("osu018").cells.liberty.is_file() else "sg13g2"
TOY_TECH = str(Path(__file__).parent / "data" / "toy_tech" / "toy.toml")


def real_cells_and_toy_macros(folder):
    """Writes its description. It shares the real library's mappings, and has round figures."""
    tables = {"cells": load_technology(REAL_TECH).cells, "macros": load_technology(TOY_TECH).macros}
    lines = ["schema = 1", 'name = "toy"']
    for name, table in tables.items():
        values = table.model_dump(mode="json", exclude_none=True)
        lines += [f"{name}.{key} = {json.dumps(value)}" for key, value in values.items()]
    (folder / "mixed.toml").write_text("\n".join(lines))
    return str(folder / "mixed.toml")
