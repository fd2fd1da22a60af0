"""`compare`, `sweep` and `report` serve whatever follows the workload protocol."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from csram.build.firmware import Source, build_firmware
from csram.records.counts import Config, Measurement
from csram.records.kem import KemRun
from csram.sim.job import Job
from csram.support.errors import RunError
from csram.workloads import registry
from csram.workloads.published import Published, PublishedDesign
from csram.workloads.workload import Workload
from tests.command import csram, read_csv
from tests.report.support import chart_texts

SOURCE = Path(__file__).parent / "data" / "triangle.c"


@dataclass(frozen=True)
class Size:
    name: str
    n: int


@dataclass(frozen=True)
class Method:
    name: str
    summary: str = ""
    default_hw: str = "mac16"
    extensions: tuple = ()


class Triangle(Workload):
    """Adds up 1 to n, or twice that: a scheme that csram knows nothing of."""

    name = "Triangle"
    operations = ("once", "twice")
    implementations = (Method("loop"), Method("formula"), Method("wrong", extensions=("keccak",)))
    default_implementation = "formula"
    inputs, checked = "no inputs", "the sum was right"
    phases = ("add", "other")

    def find_variant(self, name, options):
        return Size(name, int(name[9:])) if name.startswith("Triangle-") else None

    def job(self, setup, operation, sim):
        times = self.operations.index(operation) + 1
        flags = (f"-DN={setup.variant.n}", f"-DTIMES={times}", f"-D{setup.implementation.name}")
        program = build_firmware(setup.config, [Source(SOURCE, ("-O2", *flags))])
        return Job(program, setup.config, sim=sim)

    def check(self, setup, operation, job, result, cost):
        n = setup.variant.n
        if result.exit_code != (self.operations.index(operation) + 1) * n * (n + 1) // 2:
            raise RunError("a wrong sum")
        return KemRun(
            workload=self.name,
            variant=setup.variant.name,
            impl=setup.implementation.name,
            sim=job.sim,
            ops={operation: Measurement.model_validate(result.regions["sum"])},
            config=Config.of(job.config),
            tools=result.tools,
        )

    def command(self, point):
        return ["compare", "--variant", point.variant]

    def baselines(self, names):
        return ["loop"] * ("loop" in names)

    def published(self, variant):
        return Published([PublishedDesign("an abacus", "folklore", (70_000, None))])


@pytest.fixture
def triangle():
    registry.BUILT_IN.append(Triangle())
    yield
    registry.BUILT_IN.pop()


@pytest.mark.quick
def test_a_new_workload_is_compared(triangle):
    printed = csram("compare", "--variant=Triangle-10", "--hw=mac16").out
    for text in ("Triangle-10, no inputs", "the sum was right", "vs loop", "twice", "add"):
        assert text in printed
    assert "wrong" not in printed and "thesis" not in printed


def test_a_new_workload_is_swept_and_reported(triangle, tmp_path):
    flags = ("--variant=Triangle-10", "--impl=loop", "--impl=formula", "--impl=wrong", "--hw=full")
    csram("sweep", *flags, "--out", tmp_path, status=1)
    rows = read_csv(tmp_path / "sweep.csv")
    assert [(row["impl"], row["op"], row["error"]) for row in rows] == [
        (impl, op, error)
        for impl, error in (("loop", ""), ("formula", ""), ("wrong", "a wrong sum"))
        for op in Triangle.operations
    ]
    assert 0 < int(rows[0]["add_cycles"]) < int(rows[0]["cycles"])

    csram("report", tmp_path, "--out", tmp_path / "page.html", "--export", tmp_path)
    assert {"an abacus", "70,000"} <= set(chart_texts(tmp_path / "triangle-10-once-ladder.svg"))
    (gain,) = read_csv(tmp_path / "triangle-10-twice-gains.csv")
    assert float(gain["in cycles"]) == int(rows[1]["cycles"]) / int(rows[3]["cycles"]) > 2


def test_matmul_is_compared_swept_and_reported_by_its_shape(tmp_path):
    alone = csram("matmul", "--shape=8,16,8", "--impl=nmc-opt", "--sim=fast", "--json").json
    flags = ("--variant=MatMul-8x16x8", "--impl=opt", "--impl=nmc-opt", "--sim=fast", "--json")
    runs = csram("compare", *flags).json["runs"]
    assert runs[1] == alone
    assert csram("sweep", *flags, "--out", tmp_path).json["runs"] == runs
    assert "vs opt" in csram("compare", *flags[:-1]).out
    csram("report", tmp_path, "--out", tmp_path / "page.html", "--export", tmp_path)
    (gain,) = read_csv(tmp_path / "matmul-8x16x8-matmul-gains.csv")
    assert float(gain["in cycles"]) == runs[0]["cycles"] / alone["cycles"]
