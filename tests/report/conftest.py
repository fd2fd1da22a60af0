"""Real results for the sweep's and the report's tests, from the cheapest full-size runs."""

import json

import pytest

from csram.support.cache import cache_root
from tests.command import csram

BUILDS = ("headers", "object", "program", "model", "rtl")


@pytest.fixture
def no_results_yet(tmp_path, monkeypatch):
    """A cache that shares the builds of the real one, and none of its results."""
    shared, own = cache_root(), tmp_path / "cache"
    own.mkdir()
    for kind in BUILDS:
        (shared / kind).mkdir(parents=True, exist_ok=True)
        (own / kind).symlink_to(shared / kind)
    monkeypatch.setenv("CSRAM_CACHE", str(own))


@pytest.fixture(scope="session")
def kem_json():
    return csram("kem", "--impl", "nmc-full", "--op", "keygen", "--json").out


@pytest.fixture
def kem_document(kem_json):
    return json.loads(kem_json)
