"""Where a sweep's work is done: on this machine's cores, or on a Dask cluster."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

from csram.records.program import ProgramRun
from csram.records.reading import Result
from csram.studies.sweep.work import Work, fingerprint, perform_as_fingerprinted, remembered
from csram.support.errors import CsramError, InputError
from csram.support.record import Document
from csram.support.tasks import OnProgress

_CORES = os.cpu_count() or 1
_CONNECT_TIMEOUT_S = 10
_POLL_S = 0.5
# A fingerprint takes a firmware build, and a cluster may have far more slots than we have cores.
_FINGERPRINTING = threading.BoundedSemaphore(_CORES)


@dataclass(frozen=True)
class Outcome:
    work: Work
    record: Result | None = None
    error: str | None = None
    reused: bool = False
    warnings: str = ""  # the compiler's, and the run's


class Local:
    def __init__(self, slots: int | None = None) -> None:
        self.slots = slots or _CORES

    def obtain(self, work: Work, on_progress: OnProgress) -> Outcome:
        """Does the work, unless its result is already in this machine's cache."""
        reused = True

        def perform() -> Document:
            nonlocal reused
            reused = False
            return self._perform(prepared, key, on_progress)

        try:
            with _FINGERPRINTING:
                prepared = work.prepared()
                key = fingerprint(prepared)
            record = remembered(key, perform)
        except CsramError as error:
            return Outcome(work, error=str(error))
        arisen = record.warnings if isinstance(record, ProgramRun) else None
        warnings = prepared.warnings + "\n".join(arisen or ())
        return Outcome(work, record, reused=reused, warnings=warnings)

    def _perform(self, work: Work, key: str, on_progress: OnProgress) -> Document:
        return work.perform(on_progress)


class Cluster(Local):
    """Results are kept here and not on the workers, so a sweep resumes on any cluster, or none."""

    def __init__(self, client: Any, slots: int) -> None:
        super().__init__(slots)
        self._client = client

    def _perform(self, work: Work, key: str, on_progress: OnProgress) -> Document:
        future = self._client.submit(perform_as_fingerprinted, work, key, key=f"csram-{key}")
        while True:
            on_progress(0)  # raises once the user has interrupted
            try:
                return cast(Document, future.result(timeout=_POLL_S))
            except CsramError:
                raise
            except Exception as error:  # a worker that died or lacks csram, or a lost scheduler
                if not isinstance(error, TimeoutError):
                    raise CsramError(f"on the cluster: {type(error).__name__}: {error}") from None


@contextmanager
def machines(scheduler: str | None, slots: int | None) -> Iterator[Local]:
    """By default, a slot for each local core or for each of the workers' threads."""
    if scheduler is None:
        yield Local(slots)
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install csram with its `dask` extra, or `pip install"
            " distributed`"
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not (slots or threads):
            raise InputError(
                f"the scheduler at {scheduler} has no workers: start some, or pass --jobs to wait"
            )
        yield Cluster(client, slots or threads)
