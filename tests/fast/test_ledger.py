"""The comparison of two ledgers finds any planted difference, and says where it is."""

import numpy as np
import pytest

from tests.fast.ledger import Ledger, first_difference

KINDS = ("instruction", "result", "loaded value", "load", "store")
RECORDS = np.array([(kind, n, 0x8000_0000 + 4 * n) for n in range(20) for kind in range(5)], "<u4")


def changed(*places):
    records = RECORDS.copy()
    for row, column in places:
        records[row, column] ^= 1
    return Ledger(records)


def test_the_order_between_kinds_does_not_matter():
    by_kind = RECORDS[np.argsort(RECORDS[:, 0], kind="stable")]
    assert first_difference(Ledger(RECORDS), Ledger(by_kind)) is None


@pytest.mark.parametrize("column", [1, 2])
@pytest.mark.parametrize("kind", range(5), ids=KINDS)
def test_a_changed_number_is_reported_with_its_cycle_and_pc(kind, column):
    report = first_difference(Ledger(RECORDS), changed((5 * 9 + kind, column)))
    assert report.startswith(f"{KINDS[kind]} 9 differs")
    assert "cycle 9, pc 0x80000024" in report


def test_the_earliest_difference_is_the_one_reported():
    report = first_difference(Ledger(RECORDS), changed((5 * 9, 1), (5 * 3 + 4, 2)))
    assert report.startswith("store 3 differs")


def test_a_missing_or_extra_record_is_a_difference():
    whole, short = Ledger(RECORDS), Ledger(RECORDS[:-1])
    assert first_difference(whole, short).startswith("store 19 differs")
    assert first_difference(short, whole).startswith("store 19 differs")
