"""A malformed or clashing extension is refused, by name, before anything is built."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from csram.build.generate import FIRMWARE_FILES, render
from csram.config import load_config
from csram.isa.table import RESERVED, builtin_folders, load_instruction_set
from csram.model.machine import Model
from csram.support.errors import InputError
from csram.support.resources import SOURCE_ROOT

pytestmark = pytest.mark.quick

HEAD = {"schema": "1", "name": '"mine"', "summary": '"s"'}
ENTRY = {"name": '"blend"', "opcode": "0xC0", "format": '"R"', "summary": '"s"', "widths": "[16]"}
DECLARED = r"(?m)^  (?:function [^(]* |localparam [^=]* |typedef [^{;]* |\} )(\w+)(?:\(|;| =)"
MODEL = "def blend(a, b):\n    return a + b\n"


def write_extension(folder, head=None, entries=({},)):
    """A good extension but for these changes; None leaves a key out."""
    folder.mkdir()
    head = HEAD | (head or {})
    role = "engine" if head.get("kind") == '"engine"' else "unit"
    rtl = f"csram_{role}_{head['name'][1:-1]}.sv"
    tables = [{"rtl": f'["{rtl}"]'} | head, *(ENTRY | entry for entry in entries)]
    texts = ["".join(f"{k} = {v}\n" for k, v in table.items() if v) for table in tables]
    (folder / "extension.toml").write_text("[[instruction]]\n".join(texts))
    (folder / rtl).touch()
    (folder / "model.py").write_text(MODEL)
    return str(folder)


def parameter(name="q", number=0xC0, bits=16):
    return f'{{name = "{name}", number = {number}, bits = {bits}, summary = "s"}}'


def refusal(*extensions):
    with pytest.raises(InputError) as caught:
        Model(replace(load_config("mac16"), extensions=("mac16", *extensions)))
    return str(caught.value)


def test_the_unchanged_extension_loads_with_what_it_needs(tmp_path):
    isa = load_instruction_set([write_extension(tmp_path / "mine")])
    assert isa["blend16"].opcode == 0xC0
    assert isa.has("alu")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"opcode": "0x40"}, "0xc0 to 0xff"),
        ({"opcode": "0x100"}, "opcode"),
        ({"opcode": None}, "opcode"),
        ({"opcode": "0xFF", "widths": "[8, 16]"}, "run past"),
        ({"format": '"J"'}, "format"),
        ({"widths": "[12]"}, "widths"),
        ({"widths": "[]"}, "widths"),
        ({"widths": "[16, 16]"}, "the name blend16"),
        ({"latency": "0"}, "latency"),
        ({"latency": "9"}, "latency"),
        ({"latnecy": "2"}, "latnecy"),
        ({"modes": '["mm"]'}, "3 letters"),
        ({"modes": '["mxm"]'}, "m or r"),
        ({"unused": '["immediate"]'}, "no such field"),
        ({"unused": '["dest"]'}, "needs a destination"),
        ({"format": '"I"', "unused": '["source1"]'}, "use format U"),
        ({"format": '"I"', "immediate_range": "[0, 0x10000]"}, "immediate_range"),
        ({"format": '"U"', "immediate_range": "[5, 4]"}, "immediate_range"),
        ({"immediate_range": "[0, 1]"}, "immediate_range"),
        ({"accumulates": "true", "widths": '["line"]'}, "lane width"),
        ({"lane_sum": "true", "widths": '["line"]'}, "8, 16 or 32 bits"),
        ({"lane_sum": "true"}, "needs lane_dest"),
        ({"lane_source": "true"}, "source 2 in memory"),
        ({"lane_dest": "true"}, "destination in memory"),
        ({"executes": '"nothing"'}, "nothing"),
        ({"executes": '"ffmac16"'}, "ffmac16"),
        ({"executes": '"sync"'}, "sync"),
        ({"dest_is_index": "true"}, "destination"),
        ({"source_bytes": "16"}, "source_bytes"),
        ({"format": '"S"'}, "for an engine"),
        ({"format": '"U"', "ram": "true"}, "ram has no meaning"),
        ({"pipelined": "true", "executes": '"add16"'}, "pipelined belongs"),
    ],
    ids=str,
)
def test_a_malformed_entry_is_refused_by_name(tmp_path, change, cause):
    message = refusal(write_extension(tmp_path / "folder", entries=[change]))
    assert cause in message.replace(str(tmp_path), "")
    assert "blend" in message


ENGINE = {"kind": '"engine"'}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": '"R"'}, "one source at most"),
        ({"modes": '["rm"]'}, "in memory"),
        ({"latency": "2"}, "latency"),
        ({"pipelined": "true"}, "pipelined"),
        ({"ram": "true"}, "format U or S"),
        ({"accumulates": "true"}, "accumulates"),
        ({"executes": '"add16"'}, "add16"),
    ],
    ids=str,
)
def test_an_engine_entry_with_what_only_the_alu_has_is_refused(tmp_path, change, cause):
    message = refusal(write_extension(tmp_path / "folder", ENGINE, [{"format": '"I"'} | change]))
    assert cause in message.replace(str(tmp_path), "")
    assert "blend" in message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"schema": "2"}, "schema"),
        ({"name": '"mac16"'}, "built-in"),
        ({"name": '"My Unit"'}, "name"),
        ({"kind": '"control"'}, "alu or engine"),
        ({"requires": '["absent"]'}, "absent"),
        ({"requires": '["mine"]'}, "mine > mine"),
        ({"rtl": '["csram_unit_mine.sv", "absent.sv"]'}, "absent.sv"),
        ({"rtl": None}, "no rtl file"),
        ({"status": "true"}, "only an engine"),
        ({"state": "true"}, "no class Unit, which a unit with state needs"),
        ({"parameter": f"[{parameter(number=1)}]"}, "users' numbers are 0xc0 to 0xff"),
        ({"parameter": f"[{parameter(bits=33)}]"}, "bits"),
        ({"parameter": f"[{parameter('width')}]"}, "cannot be named width"),
        ({"parameter": f"[{parameter()}, {parameter()}]"}, "declared twice"),
        (
            {"parameter": f"[{parameter()}, {parameter('r')}]"},
            "different parameters with the number",
        ),
        ({"summary": '"unclosed'}, "not TOML"),
    ],
    ids=str,
)
def test_a_malformed_head_is_refused_with_its_cause(tmp_path, change, cause):
    message = refusal(write_extension(tmp_path / "folder", change))
    assert cause in message.replace(str(tmp_path), "")


@pytest.mark.parametrize(
    ("head", "entry", "names"),
    [
        ({"name": '"other"'}, {"name": '"mix"'}, ("blend16 (mine)", "mix16 (other)", "0xc0")),
        ({"name": '"other"'}, {"opcode": "0xC1"}, ("(mine)", "(other)", "the name blend16")),
        ({}, {"name": '"mix"', "opcode": "0xC1"}, ("first", "second", "named mine")),
        ({"name": '"other"'}, {"name": '"add"', "opcode": "0xC1"}, ("(alu)", "the name add16")),
        # Absent from this hardware, but its macros exist in every build.
        ({"name": '"other"'}, {"name": '"cneg"', "opcode": "0xC1"}, ("sampling", "cneg16")),
        # Both would be OpBlend16 in SystemVerilog.
        ({"name": '"other"'}, {"name": '"blend_"', "opcode": "0xC1"}, ("blend_16", "blend16")),
    ],
    ids=str,
)
def test_a_clash_names_both_sides(tmp_path, head, entry, names):
    first = write_extension(tmp_path / "first")
    message = refusal(first, write_extension(tmp_path / "second", head, [entry]))
    assert [name for name in names if name not in message] == []


def test_a_slow_instruction_cannot_change_a_units_state(tmp_path):
    folder = write_extension(tmp_path / "folder", {"state": "true"}, [{"latency": "2"}])
    assert "a latency of 1 or is pipelined" in refusal(folder)


def test_the_ram_has_a_port_for_one_engine(tmp_path):
    folder = write_extension(tmp_path / "folder", ENGINE, [{"format": '"S"', "ram": "true"}])
    assert "dma and mine use the RAM" in refusal("dma", folder)


def test_an_engine_with_a_status_needs_one_in_its_model(tmp_path):
    folder = write_extension(tmp_path / "folder", ENGINE | {"status": "true"}, [{"format": '"I"'}])
    Path(folder, "model.py").write_text("class Engine:\n    def blend(self): ...\n")
    assert "Engine.status must be an integer" in refusal(folder)


@pytest.mark.parametrize("name", sorted(set(builtin_folders()) - set(RESERVED)))
def test_a_newer_built_in_extension_gives_way_to_a_users_names(tmp_path, name):
    (taken, *_) = load_instruction_set([name]).extensions[-1].instructions
    entry = {"name": f'"{taken.entry.name}"', "widths": f"[{taken.width!r}]"}
    for index, head in enumerate([{}, {"name": f'"{name}"'}]):
        config = load_config("mac16", ext=[write_extension(tmp_path / str(index), head, [entry])])
        header = render(config, FIRMWARE_FILES)[FIRMWARE_FILES[1]]
        assert re.findall(rf"#define CM_{taken.name.upper()}(?:_MMM)? (\w+)", header) == [
            "0xA3000000"
        ]
        assert "CLEAR_STATE_()" not in header


def test_the_packages_that_users_import_gain_no_name_that_could_clash_with_theirs():
    """Verilator refuses a signal with the name of an imported function or constant."""
    released = set(Path(__file__).with_name("released_package_names.txt").read_text().split())
    for package in ("rtl/csram_pkg", "rtl/csram_queue_pkg", "generated/csram_isa_pkg"):
        text = (SOURCE_ROOT / f"hw/csram/{package}.sv").read_text()
        names = {name for name in re.findall(DECLARED, text) if not name.startswith("Op")}
        assert {"ram_request_t"} >= names - released != names
    assert "OpMax8" not in text
