"""`api.bench` and `api.doctor`."""

from csram.api import arguments
from csram.records.host import Bench, Examination
from csram.studies.bench import measure_all
from csram.studies.doctor import examine
from csram.support.cache import cache_root
from csram.support.tasks import SILENT, Watcher

ROUNDS = 9


def bench(*, rounds: int = ROUNDS, watcher: Watcher = SILENT) -> Bench:
    """Measures simulated cycles for each second of this host's CPU."""
    return measure_all(arguments.within("--rounds", rounds, 1), watcher)


def doctor() -> Examination:
    """Finds each tool and its version. One that is missing or too old has a `remedy`."""
    return Examination(cache=str(cache_root()), tools=examine())
