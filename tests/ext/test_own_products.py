"""`--impl FILE.c`: a user's matrix products get the checks that the built-in ones do."""

import pytest

from csram.support.errors import InputError, RunError
from csram.support.resources import SOURCE_ROOT
from csram.workloads.frodo.implementations import find_implementation
from tests.command import csram
from tests.frodo.support import SMALL_SHAKE, make_target, run_record

EXAMPLE = SOURCE_ROOT / "examples" / "frodo_products.c"


def run_edited(folder, old, new):
    path = folder / "My Products.C"
    assert old in EXAMPLE.read_text()
    path.write_text(EXAMPLE.read_text().replace(old, new))
    return run_record(make_target(SMALL_SHAKE, find_implementation(str(path))), "fast")


def test_a_file_outside_the_project_passes_every_operation_despite_a_warning(tmp_path):
    runs = run_edited(tmp_path, "typedef union", "static int never_used;\ntypedef union")
    assert [run.phase("matmul").csram_instructions > 0 for run in runs] == [True] * 3


def test_wrong_products_are_caught(tmp_path):
    with pytest.raises(RunError, match=r"keygen .*My Products\.C gave a wrong pk"):
        run_edited(tmp_path, "stride] +=", "stride] =")


def test_a_missing_function_is_named(tmp_path):
    with pytest.raises(InputError, match="frodo_products_wipe"):
        run_edited(tmp_path, "frodo_products_wipe", "wipe")


def test_a_missing_file_is_named():
    assert "no file absent.c" in csram("kem", "--impl=absent.c", status=2).err


def test_compare_lists_the_file_beside_the_others(monkeypatch):
    monkeypatch.setattr("csram.workloads.frodo.variants.find_variant", lambda _name: SMALL_SHAKE)
    flags = ("--impl=nmc-opt", "--impl=examples/frodo_products.c", "--op=keygen", "--sim=fast")
    table = csram("compare", *flags).out
    assert table.count("examples/frodo_products.c") == table.count(" nmc-opt ") > 0
