"""Every file that a user gives has a limit, which is checked before the file is read."""

import os
import re
import shutil
import subprocess
import threading
import tracemalloc
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest

from csram import api
from csram.config import load_config
from csram.support.errors import InputError
from csram.support.inputs import Limit, read_input
from csram.support.toml_file import MOST_LEVELS
from tests.command import CSRAM, csram, refusal
from tests.run.support import c_program, run, write

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests/data/released"


@pytest.fixture(autouse=True)
def _in_a_folder_of_good_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    c_program(tmp_path, 'printf("%lx %d", csram_random_word(), v[1]);', "int v[2];")
    shutil.copytree(RELEASED / "mean", "mean")
    shutil.copytree(ROOT / "tests/data/toy_tech", "tech")
    Path("sweep").mkdir()


@contextmanager
def pipe_of(content, endless=False):
    """What a shell's <(...) gives."""
    reader, writer = os.pipe()

    def feed():
        with suppress(BrokenPipeError), os.fdopen(writer, "wb") as file:
            while file.write(content) and endless:
                pass

    feeder = threading.Thread(target=feed)
    feeder.start()
    try:
        yield Path(f"/dev/fd/{reader}")
    finally:
        os.close(reader)
        feeder.join()


@pytest.mark.parametrize(
    ("command", "file", "limit"),
    [
        ("config big.toml", "big.toml", Limit.TOML),
        ("run program.c --ext mean", "mean/extension.toml", Limit.TOML),
        ("synth --tech tech/toy.toml", "tech/toy.toml", Limit.TOML),
        ("run program.c --cflags @big", "big", Limit.RESPONSE),
        ("kem --pk big", "big", Limit.KEY),
        ("run program.c --cflags=-Tbig.ld", "big.ld", Limit.SCRIPT),
        ("ext check mean", "mean/model.py", Limit.EXTENSION),
        ("run program.c --ext mean", "mean/csram_unit_mean.sv", Limit.EXTENSION),
        ("ext check mean", "mean/benchmark.c", Limit.SOURCE),
        ("run program.c big.S", "big.S", Limit.SOURCE),
        ("kem --impl big.c", "big.c", Limit.SOURCE),
        ("run program.c --random big", "big", Limit.RANDOM),
        ("report big.json", "big.json", Limit.RESULT),
        ("report sweep", "sweep/sweep.json", Limit.RESULT),
        ("run program.c --load v=big.npy", "big.npy", Limit.ARRAY),
        ("sweep program.c --load v=big.npy", "big.npy", Limit.ARRAY),
        ("matmul --a big.npy --s big.npy", "big.npy", Limit.ARRAY),
        ("run big.elf", "big.elf", Limit.ELF),
        ("synth --tech tech/toy.toml", "tech/cells.lib", Limit.LIBERTY),
        ("synth --tech tech/toy.toml", "tech/sram_256x32.lib", Limit.LIBERTY),
    ],
)
def test_a_huge_file_is_refused_unread(command, file, limit):
    with Path(file).open("ab") as sparse:
        sparse.truncate(6_000_000_000)
    message = refusal(*command.split())
    assert f"{file} has 6,000,000,000 bytes; the limit for {limit.noun} is" in message


@pytest.mark.parametrize(
    "command",
    ["run program.c --random {}", "run program.c --load v={}", "config {}", "report {}"],
)
@pytest.mark.parametrize("device", ["/dev/zero", "/dev/urandom"])
def test_a_device_is_refused_at_once(command, device):
    assert re.search("is a device.*limit.*MiB", refusal(*command.format(device).split()))


def test_a_program_cannot_be_a_pipe():
    os.mkfifo("piped.c")
    assert "a source must be a file" in refusal("run", "piped.c")


def test_a_file_or_a_pipe_may_reach_its_limit_but_not_pass_it():
    full = bytes(Limit.KEY.most_bytes)
    Path("full").write_bytes(full)
    with pipe_of(full) as pipe:
        assert read_input(pipe, Limit.KEY) == read_input(Path("full"), Limit.KEY) == full
    with pipe_of(b"y\n" * 999, endless=True) as pipe, pytest.raises(InputError, match="too many"):
        read_input(pipe, Limit.KEY)
    assert read_input(Path(os.devnull), Limit.KEY) == b""


def test_pipes_serve_as_files():
    np.save("v.npy", [1, 2])
    with (
        pipe_of(load_config("mac16").to_toml().encode()) as hw,
        pipe_of(b"abcd") as random,
        pipe_of(Path("v.npy").read_bytes()) as array,
    ):
        outcome = run("program.c", "--hw", hw, "--random", random, f"--load=v={array}", "--json")
    assert outcome.json["console"] == "64636261 2"
    with pipe_of(outcome.out.encode()) as result:
        assert api.load(result).console == "64636261 2"


@pytest.mark.parametrize("shape", [(1 << 28,), (1 << 40,), (1 << 70, 2), (-1,)])
def test_no_room_is_made_for_what_a_header_only_claims(shape):
    with Path("v.npy").open("wb") as file:
        header = {"descr": "<i4", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
        file.write(bytes(8))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="its header claims the shape"):
            api.run("program.c", load={"v": "v.npy"})
        assert tracemalloc.get_traced_memory()[1] < 100 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 2000 + "]" * 2000,
        "a = " + "{a = " * 2000 + "1" + "}" * 2000,
        ".".join("a" * 2000) + " = 1",
        "[" + ".".join(['"a"'] * 2000) + "]",
    ],
    ids=["arrays", "tables", "key", "header"],
)
def test_deep_toml_is_refused(text):
    message = refusal("config", write(Path("deep.toml"), text))
    assert f"nests 2,000 levels deep; the limit is {MOST_LEVELS}" in message


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_brackets_and_dots_in_strings_and_comments_are_no_nesting(quote):
    name = "[{." * 50
    text = f"schema = 1  # {name}\nname = {quote}{name}{quote}\nextensions = []"
    assert name in csram("config", write(Path("flat.toml"), text)).out


def test_accents_in_toml_need_no_utf8_locale():
    Path("mine.toml").write_bytes(
        load_config("mac16").to_toml().replace("mac16", "Zoë", 1).encode()
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*CSRAM, "run", c_program(Path(), ""), "--hw=mine.toml", "--sim=spike"]
    done = subprocess.run(command, env=os.environ | plain, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr


def test_the_manual_states_each_limit():
    manual = (ROOT / "docs/reference/files.md").read_text()
    stated = re.findall(r"^\| (an? [^|]+) \|.*\| ([\d,]+) \|$", manual, re.MULTILINE)
    assert stated == [(limit.noun, f"{limit.mebibytes:,}") for limit in Limit]
    assert f"nest {MOST_LEVELS} levels" in manual
