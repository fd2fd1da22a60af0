"""Names that a program gives in another encoding than UTF-8 stay apart."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from csram.support.names import name_bytes, name_text
from tests.run.support import c_program, each_simulator, run

ACUTE, GRAVE = r"caf\xe9", r"caf\xe8"
REGIONS = r"""
    for (int i = 0; i < 2; i++) { csram_region_begin("caf\xe9"); csram_region_end(); }
    csram_region_begin("caf\xe8"); csram_phase("\xe0"); csram_phase("\xe1"); csram_region_end();
    csram_region_begin("caf\\xe8"); csram_region_end();
    csram_region_begin("caf\xc3\xa9"); csram_region_end();
"""


@each_simulator
def test_regions_and_phases_that_differ_in_an_accent_have_a_row_each(tmp_path, sim):
    source = c_program(tmp_path, REGIONS)
    regions = run(source, "--sim", sim, "--json").json["regions"]
    calls = {name: region["calls"] for name, region in regions.items()}
    assert calls == {ACUTE: 2, GRAVE: 1, r"caf\x5cxe8": 1, "caf\u00e9": 1}
    assert set(regions[GRAVE]["phases"]) == {"other", r"\xe0", r"\xe1"}
    table = run(source, "--sim", sim).out
    assert ACUTE in table and GRAVE in table


@pytest.mark.parametrize("name", [ACUTE, os.fsdecode(b"caf\xe9")], ids=["as shown", "as bytes"])
def test_such_a_region_can_be_chosen(tmp_path, name):
    flags = ("--hw=full", "--sim=fast", "--profile", "--json", "--region", name)
    result = run(c_program(tmp_path, REGIONS), *flags).json
    assert result["profile"]["cycles"] == result["regions"][ACUTE]["cycles"]


def test_functions_that_differ_in_an_accent_have_a_row_each(tmp_path):
    source = tmp_path / "labels.S"
    source.write_bytes(
        b".globl main; main: jal t0, caf\xe9; jal t0, caf\xe8; li a0, 0; ret\n"
        b"caf\xe9: jr t0\ncaf\xe8: nop; jr t0\n"
    )
    profile = run(source, "--hw=full", "--sim=fast", "--profile", "--json").json["profile"]
    assert [profile["functions"][name]["instructions"] for name in (ACUTE, GRAVE)] == [1, 2]


@settings(derandomize=True, database=None)
@given(st.lists(st.sampled_from([b"\\", b"x", b"5c", b"e9", b"\xe9", b"\xc3\xa9", b"\xc3"])))
def test_a_names_text_gives_its_bytes_back(pieces):
    assert name_bytes(name_text(b"".join(pieces))) == b"".join(pieces)
