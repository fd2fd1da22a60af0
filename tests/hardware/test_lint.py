"""`verilator --lint-only -Wall` finds nothing, whatever is switched on."""

from dataclasses import replace
from shutil import copytree

import pytest

from csram.build.hardware import lint
from csram.config import builtin_configs, load_config
from csram.isa.table import builtin_folders
from csram.support.errors import CsramError
from tests.hardware.support import SLOW
from tests.tiers import long


def alone(extension):
    return replace(load_config("plain"), extensions=(str(extension),))


@pytest.mark.parametrize("name", builtin_configs())
def test_the_soc_is_clean_in_each_built_in_configuration(name):
    lint(load_config(name))


# Those that no built-in configuration has, and one unit and one engine that some have.
ALONE = ("state", "trivium", "xoshiro", "mac16", "dma")


@pytest.mark.parametrize("extension", [n if n in ALONE else long(n) for n in builtin_folders()])
def test_the_csram_is_clean_with_each_extension_alone(extension):
    lint(alone(extension), "csram")


@pytest.mark.quick
def test_a_warning_fails_the_lint(tmp_path):
    folder = copytree(SLOW, tmp_path / "slow")
    unit = folder / "csram_unit_slow.sv"
    unit.write_text(unit.read_text().replace("endmodule", "logic spare;\nendmodule"))
    with pytest.raises(CsramError, match="spare"):
        lint(alone(folder), "csram")
