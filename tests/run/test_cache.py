"""A damaged entry is built again, and `csram cache` prunes only what is ours and idle."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from csram import api
from csram.support.cache import cached_build, keep_note, read_note
from csram.support.cache_upkeep import KINDS
from csram.support.resources import PACKAGE
from tests.command import csram, refusal
from tests.run.support import write

pytestmark = pytest.mark.quick

DAMAGE = {
    "truncated": lambda file: file.write_bytes(file.read_bytes()[:-1]),
    "empty": lambda file: file.write_bytes(b""),
    "missing": lambda file: file.unlink(),
    "garbled": lambda file: file.write_bytes(file.read_bytes().replace(b"1", b"2")),
}
# Uses one entry, and is in the middle of building another until its input ends.
BUSY = """
import sys
from csram.support.cache import cached_build

def build(folder):
    (folder / "half").touch()
    print(flush=True)
    sys.stdin.read()
    assert (folder / "half").exists() and (used / "tool").exists()

used = cached_build("model", ["used"], None)
cached_build("object", ["building"], build)
"""


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("CSRAM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def fill(folder):
    write(folder / "tool", "1" * 1000).chmod(0o755)
    write(folder / "below" / "data", "11")


def unwanted(_):
    pytest.fail("it was built again")


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["tool", "below/data", ".finished"])
def test_a_damaged_entry_is_built_again(damage, name):
    folder = cached_build("model", ["key"], fill)
    DAMAGE[damage](folder / name)
    built = []
    assert cached_build("model", ["key"], lambda into: built.append(fill(into))) == folder
    assert len(built) == 1 and (folder / "tool").read_text() == "1" * 1000


def test_a_model_that_may_not_be_run_is_built_again_and_a_touched_one_is_not():
    tool = cached_build("model", ["key"], fill) / "tool"
    os.utime(tool, (0, 0))
    cached_build("model", ["key"], unwanted)
    tool.chmod(0o644)
    assert (cached_build("model", ["key"], fill) / "tool").stat().st_mode & 0o100


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_note_is_forgotten(root, damage):
    keep_note("version", ["key"], 111)
    assert read_note("version", ["key"]) == 111
    DAMAGE[damage](*root.glob("version/*"))
    assert read_note("version", ["key"]) is None


@pytest.mark.parametrize("failure", [api.InputError, KeyboardInterrupt])
def test_a_build_that_fails_leaves_no_half_entry(root, failure):
    def build(folder):
        fill(folder)
        raise failure

    with pytest.raises(failure):
        cached_build("model", ["key"], build)
    assert not list(root.glob("model/*/"))


def test_the_size_is_shown_and_pruned(root):
    assert csram("cache", "--prune", "--json").json["bytes"] == 0 and not root.exists()
    folder = cached_build("model", ["key"], fill)
    keep_note("version", ["key"], "5.0")
    size = 1002 + (folder / ".finished").stat().st_size
    shown = csram("cache", "--json").json
    assert shown == api.cache().to_json()
    assert (shown["entries"], shown["contents"]["models"]) == (2, {"entries": 1, "bytes": size})
    assert re.search(r"models +1 +1\.\d kB", csram("cache").out)
    assert "Removed 2 entries" in csram("cache", "--prune").out
    assert not list(root.glob("*/*"))


def test_what_was_used_lately_can_be_spared(root):
    old, used = (cached_build("model", [key], fill) for key in ("old", "used"))
    for path in root.glob("model/*"):
        os.utime(path, (time.time() - 3 * 86400,) * 2)
    cached_build("model", ["used"], unwanted)
    assert api.cache(prune=True, older_than=4).removed.entries == 0
    assert api.cache(prune=True, older_than=2).removed.entries == 1
    assert used.exists() and not old.exists()
    assert "needs --prune" in refusal("cache", "--older-than", 2)
    for days in ("-1", "nan"):
        assert "at least 0" in refusal("cache", "--prune", "--older-than", days)


def test_pruning_leaves_downloads_and_whatever_is_not_ours(root, tmp_path):
    name = "0123456789abcdef0123"
    names = ["thesis.tex", "model/mine.v", f"model/{name}/mine", f"object/{name}", f"own/{name}"]
    kept = [write(root / each, "mine") for each in (*names, f"pdk/{name}/cells.lib")]
    kept.append(write(tmp_path / "elsewhere" / name / ".finished", ""))
    (root / "result").symlink_to(tmp_path / "elsewhere")
    (root / "model" / name[::-1]).symlink_to(kept[-1].parent)
    cached_build("linked", ["key"], lambda folder: (folder / "link").symlink_to(kept[-1].parent))
    assert api.cache(prune=True).removed.entries == 1
    assert all(path.exists() for path in kept)


def test_pruning_spares_what_another_command_uses_or_builds():
    idle, _ = (cached_build("model", [key], fill) for key in ("idle", "used"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BUSY], **pipes) as busy:
        busy.stdout.readline()
        pruned = api.cache(prune=True)
    assert (busy.returncode, pruned.in_use.entries, idle.exists()) == (0, 2, False)
    assert api.cache(prune=True).entries == 0


def test_pruning_spares_what_another_thread_builds():
    def build(folder):
        fill(folder)
        with ThreadPoolExecutor() as pool:
            assert pool.submit(api.cache, prune=True).result().in_use.entries == 1

    assert (cached_build("model", ["key"], build) / "tool").exists()


def test_every_kind_of_entry_is_counted():
    code = "".join(path.read_text() for path in PACKAGE.rglob("*.py"))
    kinds = set(re.findall(r'(?:_build|keep_note)\(\s*"(\w+)"', code))
    assert {"model", "elf"} <= kinds <= set(" ".join(KINDS.values()).split())
