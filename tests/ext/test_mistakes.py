"""A mistake in an extension is refused quickly, with the place and the cause."""

import shutil

import pytest

from csram.config import load_config
from csram.isa.encoding import encode
from csram.model.machine import Model
from csram.studies.ext.scaffold import write_extension
from csram.support.errors import InputError
from tests.command import csram
from tests.ext.support import MASKER, MONTGOMERY, edited

UNIT = "csram_unit_montgomery.sv"
RETURN = "return (product - t * Q) // 2**16"


def run_on_model(folder, mnemonic="montmul16_rrr", **fields):
    config = load_config("mac16", ext=[str(folder)])
    model = Model(config)
    model.execute(encode(config.isa, mnemonic, **fields))
    return model.register


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("latency = 2", "latency = 9", "instruction.montmul.latency"),
        ("latency = 2", "latancy = 2", "montmul.latancy: unknown key"),
        ("0xC0", "0x80", "montmul16 has opcode 0x80; users' opcodes are 0xc0"),
        ('"montmul"', '"mullo"', "mullo16 .* both have the name mullo16"),
        ('"montgomery"', '"monty"', "toml: rtl must list csram_unit_monty.sv"),
        ("rtl = [", 'rtl = ["../up.sv", ', r"rtl\.0"),
        ("rtl = [", 'rtl = ["absent.sv", ', "absent.sv does not exist"),
        ("rtl = [", f'rtl = ["{UNIT}", ', f"both list {UNIT}"),
        ("isolate = true", 'requires = ["other"]', "montgomery requires other, which is not built"),
        ('format = "R"', 'format = "R"\nmodes = ["mm"]', "montmul: each mode needs 3 letters"),
        ('format = "R"', 'format = "I"\nexecutes = "add16"', "add16, which needs source2"),
        ('format = "R"', 'format = "I"', "montmul asks for b, but its entry .* gives only a, imm"),
    ],
)
@pytest.mark.quick
def test_a_malformed_entry_is_refused_by_name(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        run_on_model(edited(MONTGOMERY, tmp_path, "extension.toml", old, new))


@pytest.mark.quick
def test_two_extensions_on_one_opcode_are_both_named(tmp_path):
    write_extension(tmp_path / "mean")
    message = csram("config", "--ext", MONTGOMERY, "--ext", tmp_path / "mean", status=2).err
    assert "average16 (mean) and montmul16 (montgomery) both have opcode 0xc0" in message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Q = 3329", "Q = = 3329", "model.py: SyntaxError.*line 5"),
        ("Q = 3329", "import absent", "model.py:5: ModuleNotFoundError"),
        ("def montmul", "def montmul16", "has no function montmul$"),
        ("(a, b)", "(a, b, register)", "set reads_register = true"),
        ("signed(b, 16)", "signed(b)", "model.py:9: TypeError"),
        (RETURN, "pass", "montmul must return one integer or 8 of them, not None"),
        (RETURN, "return a[:4]", "8 of them"),
        (RETURN, "return a / 2", "8 of them"),
        (RETURN, "return [a, 1]", "8 of them"),
    ],
)
@pytest.mark.quick
def test_a_broken_model_is_reported_with_its_place(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        run_on_model(edited(MONTGOMERY, tmp_path, "model.py", old, new))


@pytest.mark.parametrize("result", ["-1", "2**80 - 1", "a.astype(object) - 1", "[-1] * len(a)"])
@pytest.mark.quick
def test_a_models_integers_wrap_to_the_lane_whatever_their_type(tmp_path, result):
    folder = edited(MONTGOMERY, tmp_path, "model.py", RETURN, f"return {result}")
    assert run_on_model(folder) == b"\xff" * 16


@pytest.mark.quick
def test_an_engines_model_must_fill_its_destination(tmp_path):
    folder = edited(MASKER, tmp_path, "model.py", "range(dest_bytes)", "range(3)")
    with pytest.raises(InputError, match="mask must return 0 bytes"):
        run_on_model(folder, "mask_mm", source1=1)


@pytest.mark.parametrize(
    ("newline", "end"), [("\r\n", "\n"), ("\n", "")], ids=["Windows", "no final newline"]
)
def test_files_as_editors_save_them_give_the_same_result(tmp_path, newline, end):
    folder = shutil.copytree(MONTGOMERY, tmp_path / "montgomery")
    for path in folder.glob("*.*"):
        path.write_text(path.read_text().rstrip() + end, newline=newline)
    assert "passes" in csram("ext", "check", folder, "--stop-after=lint").out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("low = product[15:0];", "low = product;", "Warning-WIDTH"), ("low;", "low", "syntax error")],
)
@pytest.mark.quick
def test_lint_points_at_the_users_own_file(tmp_path, old, new, message):
    folder = edited(MONTGOMERY, tmp_path / "a b", UNIT, old, new)
    printed = csram("ext", "check", folder, "--stop-after=lint", status=2).err
    assert message in printed and f"{folder} failed" in printed and f" {UNIT}:2" in printed


def test_an_engine_that_runs_on_while_idle_fails_the_test_by_its_register(tmp_path):
    ticking = """logic [7:0] unused_ticks;
  always_ff @(posedge clk_i) unused_ticks <= unused_ticks + 1'b1;
  logic unused;"""
    folder = edited(MASKER, tmp_path, "csram_engine_masker.sv", "logic unused;", ticking)
    flags = ("--hw=plain", "--line-bits=64", "--stop-after=test")
    printed = " ".join(csram("ext", "check", folder, *flags, status=1).err.split())
    assert "IdleChangesNoRegister" in printed and "u_masker.unused_ticks still changes" in printed


def test_a_broken_unit_is_bad_input_to_other_commands_too(tmp_path):
    folder = edited(MONTGOMERY, tmp_path, UNIT, "low;", "low")
    printed = csram("run", folder / "benchmark.c", "--hw=mac16", "--ext", folder, status=2).err
    assert f"montgomery/{UNIT}:27" in printed


@pytest.mark.parametrize(("name", "message"), [("AES", "built-in"), ("3x", "start with a letter")])
@pytest.mark.quick
def test_a_folder_that_cannot_name_an_extension_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_extension(tmp_path / name)
    assert not any(tmp_path.iterdir())


@pytest.mark.quick
def test_ext_new_refuses_a_link_to_itself(tmp_path):
    (tmp_path / "mine").symlink_to("mine")
    assert "mine" in csram("ext", "new", tmp_path / "mine", status=2).err


@pytest.mark.quick
def test_ext_new_overwrites_nothing(tmp_path):
    (tmp_path / "model.py").write_text("mine")
    assert "model.py exists" in csram("ext", "new", tmp_path, status=2).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
