"""What `csram run` writes harms no other file, and is there however the run ends."""

import errno
import os
import resource
import stat
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

from csram import api
from csram.config import load_config
from csram.support.folders import write_files
from csram.support.scratch import scratch_folder
from csram.support.writing import writing
from tests.command import CSRAM, csram, refusal
from tests.run.support import assert_refused, c_program, each_simulator, run, write

FLAGS = ["--elf=", "--trace=", "--waves=", "--flamegraph=", "--dump=x="]
each_output = pytest.mark.parametrize("flag", FLAGS)
OBSERVABLE = ("--hw=full", "--sim=fast")  # the tests share its model for traces and profiles
COUNTER = "volatile int x[2];"
FAULTING = "x[0] = 7; x[1] = *(volatile int *)4096;"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names():
    return sorted(path.name for path in Path().iterdir())


@each_output
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent/out", "no folder absent"),
        (".", "is a folder"),
        ("dangling", "no folder"),
        ("loop", "loop"),
        ("n" * 300, "too long"),
        ("program.c/out", "no folder"),
        ("/proc/out", "cannot write /proc/out"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_path_is_refused_before_the_compiler_runs(tmp_path, flag, path, cause):
    source = c_program(tmp_path, "this is not C")
    Path("dangling").symlink_to("absent/out")
    Path("loop").symlink_to("loop")
    assert_refused(run(source, flag + path), 2, "cannot write", cause)


@pytest.mark.cross_product
@each_output
@pytest.mark.parametrize("link", [None, os.symlink, os.link], ids=["itself", "symbolic", "hard"])
@pytest.mark.parametrize(
    "name", ["program.c", "value.h", "data.bin", "x.npy", "random.bin", "mine.toml", "more.ld"]
)
def test_no_input_is_overwritten(tmp_path, flag, name, link):
    before = r"""#include "value.h"
    char x[2];
    asm(".data\n.incbin \"data.bin\"\n.text");"""
    c_program(tmp_path, "", before)
    for other in ("value.h", "data.bin", "random.bin", "more.ld"):
        write(tmp_path / other, "/* kept */\n")
    write(tmp_path / "mine.toml", load_config("mac16").to_toml())
    np.save("x.npy", np.ones(2, np.uint8))
    content = Path(name).read_bytes()
    if link:
        link(name, "alias")
    inputs = ["--load=x=x.npy", "--random=random.bin", "--hw=mine.toml", "--cflags=-Wl,more.ld"]
    outcome = run("program.c", *inputs, flag + ("alias" if link else str(tmp_path / name)))
    if name == "x.npy" and "dump" in flag:
        assert outcome.status == 0  # an array may be updated in place
    else:
        assert_refused(outcome, 2, "cannot write")
    assert Path(name).read_bytes() == content


def test_an_array_may_be_updated_in_place(tmp_path):
    np.save("x.npy", [1, 2])
    source = c_program(tmp_path, "x[1] += 3;", COUNTER)
    assert run(source, "--load=x=x.npy", "--dump=x=x.npy").status == 0
    assert np.load("x.npy").tolist() == [1, 5]


@each_output
@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("b.c", b"int b;", "a source file"),
        ("B.CPP", b"int b;", "a source file"),
        ("start.S", b"nop", "a source file"),
        ("hw.toml", b"schema = 1", "a source file"),
        ("run.json", b' {"schema": 1}', "a file of results"),
        ("libf.a", b"!<arch>\n", "a library"),
        ("program", b"\x7fELF\x01", "an ELF file"),
        ("table", b"\x93NUMPY\x01", "an array"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_forgotten_file_name_costs_no_file_of_another_kind(tmp_path, flag, name, content, kind):
    Path(name).write_bytes(content)
    Path("alias").symlink_to(name)
    own_kind = (flag, kind) in (("--elf=", "an ELF file"), ("--dump=x=", "an array"))
    for path in (name, "alias"):
        outcome = run(c_program(tmp_path, "this is not C"), flag + path)
        assert (f"{path}: that would overwrite {kind}" in outcome.err) != own_kind
    assert Path(name).read_bytes() == content


@pytest.mark.parametrize("first", FLAGS[:-1])
def test_two_outputs_share_no_file(tmp_path, first):
    second = FLAGS[FLAGS.index(first) + 1]
    outcome = run(c_program(tmp_path, "", COUNTER), f"{first}out", f"{second}./out")
    assert_refused(outcome, 2, "the run also uses it")


def test_a_file_is_replaced_through_its_link_with_its_mode_and_apart_from_its_twin(tmp_path):
    write(tmp_path / "old", "older").chmod(0o600)
    os.link("old", "twin")
    Path("link").symlink_to("old")
    assert run(c_program(tmp_path, "x[1] = 3;", COUNTER), "--dump=x=link").status == 0
    assert np.load("old").tolist() == [0, 3] and Path("twin").read_text() == "older"
    assert Path("link").is_symlink() and stat.S_IMODE(Path("old").stat().st_mode) == 0o600
    assert names() == ["link", "old", "program.c", "twin"]


def test_a_write_that_stops_half_way_leaves_the_older_files():
    older = write(Path("a"), "older")
    with pytest.raises(KeyboardInterrupt), writing(older) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    with pytest.raises(api.InputError, match="folder a"):
        write_files(Path(), {"a": "newer", "a/b": ""})
    assert older.read_text() == "older" and names() == ["a"]


def test_a_pipe_and_a_redirected_output_are_written_to(tmp_path):
    os.mkfifo("pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(Path("pipe").read_bytes()))
    reader.start()
    source = c_program(tmp_path, 'puts("hello");', COUNTER)
    flags = [*OBSERVABLE, "--dump=x=pipe", "--flamegraph=/dev/stdout"]
    with Path("log").open("w") as log:
        subprocess.run([*CSRAM, "run", source, *flags], stdout=log, check=True)
    reader.join()
    assert received[0].startswith(b"\x93NUMPY") and Path("pipe").is_fifo()
    log = Path("log").read_text()
    assert log.index("hello") < log.index(";main") < log.index("Exit code 0")


@pytest.mark.parametrize("flag", ["--dump=x=", "--trace=", "--flamegraph="])
def test_a_full_disk_is_named_after_the_cycles_and_costs_no_other_file(tmp_path, flag):
    source = c_program(tmp_path, "x[0] = 5;", COUNTER)
    outcome = run(source, *OBSERVABLE, f"{flag}/dev/full", "--dump=x=x.npy", "--json")
    assert_refused(outcome, 2, "cannot write /dev/full: No space left on device")
    assert outcome.json["cycles"] > 0 and np.load("x.npy").tolist() == [5, 0]


def test_matmul_checks_its_file_first_and_gives_its_figures_if_the_disk_is_full():
    flags = ["matmul", "--shape=2,8,8", "--impl=opt", "--sim=fast", "--json"]
    assert "a source file" in refusal(*flags, "--out", write(Path("a.c"), "int a;"))
    outcome = csram(*flags, "--out=/dev/full", status=2)
    assert outcome.json["instructions"] > 0 and "cannot write /dev/full" in outcome.err


@each_simulator
@pytest.mark.parametrize("ending", [FAULTING, "x[0] = 7; for (;;) {}"], ids=["fault", "limit"])
def test_a_fault_gives_the_dumps_so_far(tmp_path, sim, ending):
    source = c_program(tmp_path, ending, COUNTER)
    assert run(source, "--sim", sim, "--max-cycles=5000", "--dump=x=x.npy").status == 1
    assert np.load("x.npy").tolist() == [7, 0]


def test_a_fault_is_still_told_when_a_file_cannot_be_written(tmp_path):
    outcome = run(
        c_program(tmp_path, FAULTING, COUNTER), *OBSERVABLE, "--dump=x=/dev/full", "--trace=t"
    )
    assert_refused(outcome, 1, "unmapped address 0x00001000", "cannot write /dev/full")
    assert "main" in Path("t").read_text()


def test_a_mistaken_region_leaves_the_older_trace(tmp_path):
    older = write(tmp_path / "trace", "older")
    assert_refused(
        run(c_program(tmp_path, ""), *OBSERVABLE, "--trace=trace", "--region=no"), 2, "'no'"
    )
    assert older.read_text() == "older"


def test_a_full_temporary_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    full = pytest.raises(api.InputError, match=f"temporary folder {tmp_path}: No space.*TMPDIR")
    with full, scratch_folder():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with pytest.raises(OSError), scratch_folder():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), "/another/disk")


@pytest.mark.parametrize("room", [1 << 16, 1 << 22], ids=["for no memory", "for no trace"])
def test_a_trace_with_too_little_temporary_room_names_the_place(tmp_path, room):
    source = c_program(tmp_path, "for (x[0] = 0; x[0] < 50000; x[0]++) {}", COUNTER)
    command = [*CSRAM, "run", source, *OBSERVABLE, "--trace=trace"]
    subprocess.run([*command, "--cycles=:9"], check=True, capture_output=True)
    older = Path("trace").read_text()
    (scratch := tmp_path / "scratch").mkdir()
    done = subprocess.run(
        command,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert done.returncode and done.stderr.count("\n") == 1, done.stderr
    assert str(scratch) in done.stderr and "File too large" in done.stderr
    assert Path("trace").read_text() == older


@pytest.mark.parametrize(
    ("command", "flag"),
    [("run", "--random"), ("run", "--trace"), ("run", "--elf"), ("sweep", "--random")],
)
def test_a_file_that_a_compiler_flag_names_is_no_other_file_of_the_command(tmp_path, command, flag):
    source, file = c_program(tmp_path, ""), write(tmp_path / "shared", "mine")
    flags = [f"{flag}={file}", f"--cflags=-Wl,-Map={file}", "--sim=fast"]
    flags += [f"--out={tmp_path}"] * (command == "sweep")
    assert_refused(csram(command, source, *flags, status=None), 2, "also uses it")
    assert file.read_text() == "mine"
