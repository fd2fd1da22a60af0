"""A developer's own choice of simulator must not reach the tests."""

import os

os.environ.pop("CSRAM_SIM", None)
