import pytest

from csram.support import tools


@pytest.fixture(autouse=True)
def forget_versions():
    """A stand-in's version must not reach the next test."""
    yield
    tools.version.cache_clear()
