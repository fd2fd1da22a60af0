"""`csram sweep --scheduler`, on a real Dask scheduler and two worker processes."""

import socket

import numpy as np
import pytest
from distributed import LocalCluster

from csram.studies.sweep import machines
from csram.studies.sweep.grid import Grid
from csram.studies.sweep.work import perform_as_fingerprinted
from csram.support.errors import RunError
from csram.workloads.registry import DEFAULT_VARIANT, find_variant
from tests.command import csram, refusal
from tests.ext.support import MONTGOMERY
from tests.run.support import c_program

LOOPBACK = "127.0.0.1"


def start_cluster(workers):
    anywhere = f"{LOOPBACK}:0"
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=anywhere,
        worker_dashboard_address=anywhere,
    )


@pytest.mark.usefixtures("no_results_yet")
def test_two_workers_share_a_sweep_that_then_resumes_without_them(tmp_path, kem_document):
    arguments = ("sweep", "--op", "keygen", "--op", "encaps", "--out", tmp_path, "--json")
    with start_cluster(2) as cluster, cluster.get_client() as client:
        remote = csram(*arguments, "--scheduler", cluster.scheduler_address)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert list(executed.values()) == [1, 1]
    (run,) = remote.json["runs"]
    assert run["ops"]["keygen"] == kem_document["ops"]["keygen"]

    local = csram(*arguments)
    assert local.err.count("kept from an earlier run") == 2
    assert local.out == remote.out


@pytest.mark.usefixtures("no_results_yet")
def test_a_worker_needs_none_of_a_programs_files(tmp_path, monkeypatch):
    """The files go by relative names, and the worker stays in another folder."""
    with start_cluster(1) as cluster:
        monkeypatch.chdir(tmp_path)
        np.save("x.npy", np.int32(40))
        c_program(tmp_path, 'printf("%d", x + N); return 0;', "int x;")
        flags = ("--load=x=x.npy", "--define=N=1,2", "--hw=mac16", "--ext", MONTGOMERY, "--json")
        done = csram("sweep", "program.c", *flags, "--scheduler", cluster.scheduler_address)
    assert [run["console"] for run in done.json["runs"]] == ["41", "42"]


def test_a_worker_with_other_sources_refuses_the_work():
    work, *_ = Grid([find_variant(DEFAULT_VARIANT, {})]).work()
    with pytest.raises(RunError, match="differ from this machine's"):
        perform_as_fingerprinted(work.prepared(), "the fingerprint of other sources")


def test_a_scheduler_with_no_workers_is_refused(tmp_path):
    with start_cluster(0) as cluster:
        message = refusal("sweep", "--out", tmp_path, "--scheduler", cluster.scheduler_address)
    assert "has no workers" in message


def test_an_address_with_no_scheduler_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(machines, "_CONNECT_TIMEOUT_S", 0.2)
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{closed.getsockname()[1]}"
        message = refusal("sweep", "--out", tmp_path, "--scheduler", address)
    assert f"cannot reach a Dask scheduler at {address}" in message
