"""The extensions that these tests share, and the tutorial's steps."""

import re
import shutil

from csram.support.resources import SOURCE_ROOT

MONTGOMERY = SOURCE_ROOT / "examples" / "montgomery"
ASSORTED = SOURCE_ROOT / "tests" / "data" / "extensions" / "assorted"
MASKER = ASSORTED.with_name("masker")


def edited(folder, into, file, old, new):
    """A copy of an extension, with one change."""
    copy = shutil.copytree(folder, into / folder.name)
    text = (copy / file).read_text()
    assert old in text
    (copy / file).write_text(text.replace(old, new, 1))
    return copy


def tutorial_steps():
    """Its code blocks in order: each with its language, and the file to write if it is one."""
    page = (SOURCE_ROOT / "docs/guides/tutorial.md").read_text()
    blocks = re.findall(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    return [(file, language, text) for file, language, text in blocks if language != "text"]
