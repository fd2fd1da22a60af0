"""`csram sweep --scheduler`, on a real Dask scheduler and two worker processes."""

import json
import socket

import pytest
from distributed import LocalCluster

from csram.errors import InputError, RunError
from csram.frodo.implementations import find_implementation
from csram.frodo.variants import DEFAULT_VARIANT
from csram.sweep import machines
from csram.sweep.grid import Grid
from csram.sweep.work import perform_as_fingerprinted
from tests.report.support import csram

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


@pytest.mark.slow
@pytest.mark.usefixtures("no_results_yet")
def test_two_workers_share_a_sweep_that_then_resumes_without_them(tmp_path, kem_document):
    arguments = ("sweep", "--op", "keygen", "--op", "encaps", "--out", tmp_path, "--json")
    with start_cluster(2) as cluster, cluster.get_client() as client:
        remote = csram(*arguments, "--scheduler", cluster.scheduler_address)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert list(executed.values()) == [1, 1]
    (run,) = json.loads(remote.stdout)["runs"]
    assert run["ops"]["keygen"] == kem_document["ops"]["keygen"]

    local = csram(*arguments)
    assert local.stderr.count("kept from an earlier run") == 2
    assert local.stdout == remote.stdout


def test_a_worker_with_other_sources_refuses_the_work():
    work, *_ = Grid([DEFAULT_VARIANT], [find_implementation("nmc-full")]).work()
    with pytest.raises(RunError, match="differ from this machine's"):
        perform_as_fingerprinted(work, "the fingerprint of other sources")


def test_a_scheduler_with_no_workers_is_refused(tmp_path):
    with start_cluster(0) as cluster, pytest.raises(InputError, match="has no workers"):
        csram("sweep", "--out", tmp_path, "--scheduler", cluster.scheduler_address)


def test_an_address_with_no_scheduler_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(machines, "_CONNECT_TIMEOUT_S", 0.2)
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"cannot reach a Dask scheduler at {address}"):
            csram("sweep", "--out", tmp_path, "--scheduler", address)
