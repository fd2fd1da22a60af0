"""An installed csram works from any folder, and writes only to the cache and where it is told."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from csram.support.cache import cache_root
from csram.support.resources import SOURCE_ROOT
from tests.command import read_csv
from tests.ext.support import tutorial_steps
from tests.report.support import chart_texts
from tests.technology import REAL_TECH
from tests.tiers import long

PACKAGED = ("csram", "hw", "sw", "sim", "synth")
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def pip(command, *arguments):
    subprocess.run([sys.executable, "-m", "pip", command, *OFFLINE, *arguments], check=True)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A wheel, installed under a path with a space."""
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--wheel-dir", folder, SOURCE_ROOT)
    pip("install", "--no-compile", "--target", folder / "site packages", *folder.glob("*.whl"))
    return folder / "site packages"


@pytest.fixture
def installed(site, tmp_path):
    """Runs the installed command in an empty folder, with an empty home and temporary folder."""
    work, home, scratch = (tmp_path / name for name in ("my work", "home", "tmp"))
    for folder in (work, home, scratch):
        folder.mkdir()
    environment = os.environ | {
        "PYTHONPATH": str(site),
        "PYTHONDONTWRITEBYTECODE": "1",
        "CSRAM_CACHE": str(cache_root()),
        "XDG_CACHE_HOME": str(cache_root().parent),
        "HOME": str(home),
        "TMPDIR": str(scratch),
    }
    before = contents(site)

    def run(*arguments, writes=(), program=(site / "bin" / "csram",)):
        command = [sys.executable, *program, *arguments]
        output = subprocess.check_output(command, cwd=work, env=environment, text=True)
        assert writes is None or sorted(path.name for path in work.iterdir()) == list(writes)
        return output

    where = [sys.executable, "-c", "import csram.support.resources as r; print(r.SOURCE_ROOT)"]
    assert str(site) in subprocess.check_output(where, cwd=work, env=environment, text=True)
    yield run
    assert contents(site) == before
    assert not contents(home) and not any(scratch.iterdir())


def test_a_git_address_installs_the_same_files_as_the_wheel(site, tmp_path):
    repository = tmp_path / "repository"
    for name in PACKAGED:
        shutil.copytree(SOURCE_ROOT / name, repository / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(SOURCE_ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    pip("install", "--no-compile", "--target", tmp_path / "site", f"git+{repository.as_uri()}")
    assert contents(tmp_path / "site" / "csram") == contents(site / "csram")


def test_kem_writes_its_keys_where_told(installed):
    flags = ("--impl=nmc-full", "--op=keygen", "--out=keys", "--json")
    assert json.loads(installed("kem", *flags, writes=["keys"]))["ops"]["keygen"]["cycles"] > 0


@pytest.mark.parametrize("widths", [["128"], long(["64", "128", "256"])], ids="-".join)
def test_the_tutorial_goes_from_a_new_extension_to_a_chart(installed, tmp_path, widths):
    """Word for word, apart from the line widths. tests/ext/test_tutorial.py has its synthesis."""
    work = tmp_path / "my work"
    for file, language, written in tutorial_steps():
        text = re.sub("64, ?128, ?256", ",".join(widths), written)
        if file:
            assert (work / file).exists(), "`ext new` wrote no such file to replace"
            (work / file).write_text(text)
        elif language == "python":
            printed = installed(text, program=["-c"], writes=None)
        else:
            for name, *words in map(shlex.split, text.splitlines()):
                assert name == "csram"
                synthesizes = words == ["ext", "check", "montgomery"]
                installed(*words, *["--stop-after=benchmark"] * synthesizes, writes=None)

    rows = read_csv(work / "widths" / "sweep.csv")
    assert printed == "".join(f"{row['hw']} {row['line_bits']} {row['cycles']}\n" for row in rows)
    points = [(hw, bits) for hw in ("mac16", "mac16+montgomery") for bits in widths]
    assert [(row["hw"], row["line_bits"]) for row in rows] == points
    for without, with_it in zip(rows[: len(widths)], rows[len(widths) :], strict=True):
        assert 2.5 < int(without["cycles"]) / int(with_it["cycles"]) < 3
    (chart,) = (work / "charts").glob("*.svg")
    ticks = widths if len(widths) > 1 else []
    assert {*ticks, "mac16", "mac16+montgomery"} <= set(chart_texts(chart))
    assert contents(work / "charts") == contents(work / "scripted")
    made = {"montgomery", "widths", "widths.html", "charts", "scripted", "scripted.html"}
    assert {path.name for path in work.iterdir()} == made


def test_synth_prices_a_design(installed):
    output = installed("synth", "--hw=base", f"--tech={REAL_TECH}", "--json")
    assert json.loads(output)["designs"]["base"]["area_um2"]["alu"] > 0
