"""`csram.api`: arrays in and out, the commands' records, exceptions, and silence."""

import inspect
import re
import signal
import threading

import click
import numpy as np
import pytest

from csram import api
from csram.cli.main import cli
from csram.support.resources import SOURCE_ROOT
from csram.workloads.frodo.variants import find_variant
from tests.command import csram
from tests.frodo.support import record_cases
from tests.run.support import c_program

QUICK_VARIANT = find_variant("FrodoKEM-640-AES")
QUICK = {"hw": "mac16", "sim": "fast", "max_cycles": 1_000_000}
DOUBLE = """
csram_region_begin("double");
for (int i = 0; i < 2; i++) for (int j = 0; j < 3; j++) y[i][j] = FACTOR * x[i][j];
csram_region_end();
puts("done");
return 0;
"""
VARIABLES = "int16_t x[2][3]; int32_t y[2][3];"
X = np.array([[1, -2, 3], [4, 5, -32768]], np.int16)


@pytest.fixture(autouse=True)
def _prints_and_writes_nothing(capfd, tmp_path, monkeypatch):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    yield
    assert capfd.readouterr() == ("", "")
    assert not any(work.iterdir())


@pytest.fixture
def source(tmp_path):
    return c_program(tmp_path, DOUBLE, f"#warning heed this\n{VARIABLES}")


def test_arrays_go_in_and_come_out_as_declared(source):
    run = api.run([source], hw="mac16", define={"FACTOR": 2}, load={"x": X.T.copy().T}, dump=["y"])
    assert (run.exit_code, run.console) == (0, "done\n")
    assert run.cycles > run.regions["double"].cycles > 6
    assert run.arrays["y"].dtype == np.int32
    assert run.arrays["y"].tolist() == (2 * X.astype(int)).tolist()
    run.arrays["y"][0] = 0  # the caller's own


def test_a_record_is_what_the_command_prints_and_reads_back(source, tmp_path):
    printed = csram("run", source, "--hw=mac16", "--cflags=-DFACTOR=2", "--json")
    run = api.run(source, hw="mac16", cflags="-DFACTOR=2")
    assert run.to_json() == printed.json
    (tmp_path / "run.json").write_text(printed.out)
    assert api.load(tmp_path / "run.json") == run


def test_a_programs_exit_code_is_returned_and_a_fault_is_raised(tmp_path):
    assert api.run(c_program(tmp_path, "return 3;"), **QUICK).exit_code == 3
    with pytest.raises(api.RunError, match="unmapped address"):
        api.run(c_program(tmp_path, "return *(volatile int *)4096;"), **QUICK)


def test_a_configuration_and_a_boolean_mean_what_they_say(tmp_path):
    source = c_program(tmp_path, "#if FAST\nreturn CSRAM_LANES16;\n#endif")
    assert api.config("mac16", line_bits=np.int64(64)).line_bits == 64
    wide = api.config("lattice-wide", line_bits=np.int64(1024))
    runs = [api.run(source, hw=wide, sim="fast", define={"FAST": x}) for x in (False, True)]
    assert [run.exit_code for run in runs] == [0, 64]


def test_a_watcher_hears_warnings_and_the_console(source):
    class Listener(api.Watcher):
        def say(self, line):
            heard.append(line)

        def console(self, text):
            heard.append(text.decode())

    heard = []
    api.run(source, cflags=["-DFACTOR=1 + 1"], watcher=Listener(), **QUICK)
    assert "heed this" in heard[0] and "".join(heard[1:]) == "done\n"


def test_a_script_goes_on_after_ctrl_c(tmp_path):
    class Impatient(api.Watcher):
        def console(self, text):
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    endless = c_program(tmp_path, 'puts("running"); for (;;);')
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            api.run(endless, watcher=Impatient(), **QUICK | {"max_cycles": 10**12})
    finally:
        signal.signal(signal.SIGINT, usual)
    assert api.run(c_program(tmp_path, "return 5;"), **QUICK).exit_code == 5


def test_kem_takes_and_gives_bytes():
    _, encaps, _ = record_cases(QUICK_VARIANT)
    run = api.kem(variant=QUICK_VARIANT.name, pk=encaps.inputs["pk"], sim="Fast")
    assert run.outputs == {"encaps": encaps.expected}
    assert run.ops["encaps"].phases["matmul"].instructions > 640 * 640


def test_matmul_takes_and_gives_arrays():
    run = api.matmul(a=X, s=X.T, e=[[1, 2], [3, 4]], impl="opt", hw="mac16")
    assert run.b.tolist() == ((X.astype(int) @ X.T + [[1, 2], [3, 4]]) % 2**16).tolist()
    assert run.shape == (2, 3, 2)


def test_a_sweep_and_its_report_need_no_files(source):
    sweep = api.sweep(source, define={"FACTOR": np.array([2, 3])}, load={"x": X}, hw="mac16")
    assert [run.defines for run in sweep.runs] == [{"FACTOR": "2"}, {"FACTOR": "3"}]
    report = api.report(sweep)
    assert any(name.endswith("double-cycles-by-factor.svg") for name in report.files)
    assert report.html.startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (api.run, {"program": "absent.c"}, "there is no file absent.c"),
        (api.run, {"program": []}, "give the program's files"),
        (api.run, {"sim": "quick"}, "unknown simulator 'quick'"),
        (api.run, {"load": {"x": X / 2}}, "int16 cannot hold the float64 value 0.5"),
        (api.run, {"load": {"x": np.array(["one"])}}, "not integers or floats"),
        (api.run, {"load": {"x": [[1], [2, 3]]}}, "is not an array"),
        (api.run, {"dump": "z"}, "no symbol 'z'"),
        (api.run, {"define": {"A B": 1}}, "not the name of a C macro"),
        (api.run, {"define": {"N": None}}, "--define N lacks a value"),
        (api.run, {"define": {"N": "4,8"}}, "cannot hold a comma"),
        (api.run, {"trace": "absent/trace.txt"}, "there is no folder absent"),
        (api.run, {"cflags": "'-DA"}, "cannot split the flags"),
        (api.run, {"max_cycles": 0}, "--max-cycles must be from 1"),
        (api.run, {"region": "double"}, "need --profile"),
        (api.run, {"random": "absent.bin"}, "cannot read absent.bin"),
        (api.run, {"energy": True, "clock_ns": -1}, "positive number"),
        (api.kem, {"kat": 100}, "--kat must be from 0 to 99"),
        (api.kem, {"pk": b"short"}, "pk holds 5 raw bytes"),
        (api.kem, {"op": "sign"}, "no operation 'sign'"),
        (api.kem, {"gen_a": "rc4"}, "unknown generator 'rc4'"),
        (api.compare, {"variant": "matmul-2x2x2", "masked": True}, "matmul has no --masked"),
        (api.compare, {"line_bit": 64}, "FrodoKEM has no --line-bit"),
        (api.matmul, {"a": X / 2, "s": X.T}, "A holds float64"),
        (api.matmul, {"a": [[1, 2], [3]], "s": X}, "A is no matrix"),
        (api.matmul, {"shape": (1, 2)}, "three whole numbers"),
        (api.synth, {"without": "everything"}, "--without takes"),
        (api.sweep, {"jobs": 0}, "--jobs must be at least 1"),
        (api.ext_check, {"folder": "x", "stop_after": "never"}, "--stop-after takes"),
        (api.report, {"results": {"schema": 1}}, "not a dict"),
        (api.report, {"thesis": True, "out": "."}, "is a folder"),
    ],
)
def test_bad_input_raises_an_input_error_that_names_the_cause(source, function, arguments, cause):
    usual = {"program": source, "cflags": "-DFACTOR=2"} if function is api.run else {}
    with pytest.raises(api.InputError, match=re.escape(cause)):
        function(**usual | arguments)


def commands(group=cli, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{name}_")
        else:
            yield prefix + name, command


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=dict(commands()))
def test_each_command_has_a_documented_function_with_its_flags(name, command):
    page = (SOURCE_ROOT / "docs/reference/python.md").read_text()
    assert f"`api.{name}(" in page
    keywords = inspect.signature(getattr(api, name)).parameters
    flags = {option.name for option in command.params if isinstance(option, click.Option)}
    by_the_command = {"as_json", "flamegraph", *["out"] * (name == "matmul")}
    of_a_workload = {"gen_a", "masked", "resident_key"} if "options" in keywords else set()
    assert flags - by_the_command - of_a_workload <= keywords.keys()
