"""Installs the package of the extra `spike` for a Python that is newer than its wheels."""

import os
import platform
import sys

from csram.sim.spike_library import packaged_prefixes, pip_arguments

if __name__ == "__main__":
    has_wheels = (sys.platform, platform.machine()) == ("linux", "x86_64")
    if has_wheels and not packaged_prefixes():
        os.execv(sys.executable, [sys.executable, "-m", "pip", *pip_arguments()])
