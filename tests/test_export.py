"""The C-SRAM alone: what `csram rtl` writes works with plain tools."""

import sys

import pytest

from csram.support.errors import CsramError
from csram.support.resources import SOURCE_ROOT
from csram.support.tools import RISCV_GCC, run_tool
from tests.command import csram
from tests.ext.support import MONTGOMERY


def fusesoc(root, folder, target, *parameters, core="csram:hw:csram"):
    (folder / "fusesoc.conf").write_text("[main]\ncache_root = cache\n")
    command = [sys.executable, "-m", "fusesoc.main", "--cores-root", root, "run"]
    return run_tool([*command, "--target", target, core, *parameters], target, folder)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "out"
    csram("rtl", folder, "--hw=mac16", "--line-bits=64", "--ext", MONTGOMERY)
    return folder


def test_the_file_list_lints_and_has_the_extension(exported):
    lint = ["verilator", "--lint-only", "-Wall", "--top-module", "csram", "-F"]
    run_tool([*lint, exported / "csram.f"], "lint")
    assert "csram_unit_montgomery.sv" in (exported / "csram.f").read_text()


def test_the_stage_is_a_module_of_its_own(exported, tmp_path):
    assert "csram_stage" not in (exported / "csram.f").read_text()
    lint = ["verilator", "--lint-only", "--top-module", "csram_stage"]
    run_tool([*lint, "-F", exported / "csram.f", "-F", exported / "csram_stage.f"], "lint")
    fusesoc(exported, tmp_path, "lint", core="csram:hw:stage")


def test_the_exported_macros_are_the_configurations(exported, tmp_path):
    (tmp_path / "probe.c").write_text('#include "csram.h"\nCSRAM_LINE_BYTES CM_MONTMUL16_MMM')
    folders = ("csram_macros", "csram_macros/generated", "runtime")
    includes = [f"-I{exported}/sw/{folder}" for folder in folders]
    command = [RISCV_GCC, "-ffreestanding", "-E", "-P", *includes, tmp_path / "probe.c"]
    assert run_tool(command, "preprocessing").split()[-2:] == ["8", "0xA3000000"]


def test_a_checkout_lints_with_plain_fusesoc_and_refuses_a_bad_parameter(tmp_path):
    log = fusesoc(SOURCE_ROOT, tmp_path, "lint", "--CSRAM_BANKS=8")
    assert "Replacing" not in log, "FuseSoC prefers an installed copy to the sources"
    with pytest.raises(CsramError, match="must be powers of two"):
        fusesoc(SOURCE_ROOT / "hw", tmp_path, "lint", "--CSRAM_BANKS=3")


@pytest.mark.long
def test_the_export_simulates_with_plain_fusesoc(exported, tmp_path, monkeypatch):
    monkeypatch.setenv("MAKEFLAGS", "VM_PARALLEL_BUILDS=0")  # as one file, it compiles far sooner
    assert " 900051 0" in fusesoc(exported, tmp_path, "sim")
