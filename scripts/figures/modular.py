"""The table of docs/reference/builtin-extensions.md."""

from csram.support.table import Table
from scripts.figures.vector import extension_prices


def prices() -> Table:
    return extension_prices("lattice", beyond=("full", "vector"))
