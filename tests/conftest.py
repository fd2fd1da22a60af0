"""The tests' environment, whatever the developer's own."""

import os

os.environ.pop("CSRAM_SIM", None)
# Most models run for seconds here, so their builds take longer than their runs.
os.environ.setdefault("CSRAM_QUICK_BUILDS", "1")
