"""Whatever an instruction's summary says, it stays a comment in the generated files."""

import json

import pytest

from csram.build.generate import FIRMWARE_FILES, HARDWARE_FILES, render
from csram.config import load_config
from tests.ext.support import MASKER, edited
from tests.run.support import c_program, run

SUMMARY = '"the source word xor imm in every byte, over and over"'
TEXTS = {
    "carriage return": "xor\r#error live",
    "line feed": "xor\n#error live",
    "other breaks": "xor\f\v\x85\u2028#error live",
    "backslash": "xor \\",
    "backslash and tab": "xor \\\t",
    "backslashes and blanks": "xor \\ \\\f\r\n",
    "trigraph": "xor ???/",
    "block comment": "xor */ live /*",
    "direction": "xor \u202e caf\u00e9 \u2192",
}


def with_summary(folder, text):
    return edited(MASKER, folder, "extension.toml", SUMMARY, json.dumps(text))


@pytest.mark.parametrize("name", TEXTS)
def test_a_summary_changes_one_comment_and_nothing_else(tmp_path, name):
    def lines(folder):
        config = load_config("full").with_extension(str(folder))
        return "\n".join(render(config, HARDWARE_FILES + FIRMWARE_FILES).values()).splitlines()

    pairs = zip(lines(MASKER), lines(folder := with_summary(tmp_path, TEXTS[name])), strict=True)
    (changed,) = (new for old, new in pairs if new != old)
    assert changed.startswith("// mask: xor") and changed.isascii() and "*/" not in changed

    # The line after the comment defines this macro. The assertion spares us a simulator's build.
    checks = '_Static_assert(CM_MASK_MM == 0, "the macro is there");'
    flags = "--cflags=-trigraphs -Wall -Werror"
    errors = run(c_program(tmp_path, "", checks), "--hw=full", "--ext", folder, flags).err
    assert errors.count("error:") == 1 and "assertion failed" in errors
