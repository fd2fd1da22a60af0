"""Slow attributes, such as a design's netlists."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from csram.support.lazy import lazy

pytestmark = pytest.mark.quick


def test_two_instances_work_at_once_and_each_keeps_its_value():
    meeting = Barrier(2, timeout=20)

    class Slow:
        @lazy
        def place(self):
            return meeting.wait()

    pair = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda each: each.place, pair))
    assert sorted(places) == [0, 1]
    assert [each.place for each in pair] == places
