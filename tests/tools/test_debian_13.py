"""`make` and the quick tests pass on a bare Debian 13. Needs root or sudo, and sg13g2."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from csram.support.resources import SOURCE_ROOT
from csram.synth.technology import describe, load_technology

pytestmark = pytest.mark.long

CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")
PASSED_ON = re.compile(r"(?i:\w+_PROXY)|PIP_\w*INDEX_URL|PYTEST_(ADDOPTS|XDIST_AUTO_NUM_WORKERS)")
# Mounts end with their namespace, so none is left for the removal of the system to walk into.
ENTER = 'mount -t proc proc "$0/proc" && mount -t tmpfs shm "$0/dev/shm" && exec chroot "$0" "$@"'


def as_root(*command):
    sudo = ["sudo"] if os.geteuid() else []
    done = subprocess.run([*sudo, *command], capture_output=True, text=True)
    assert done.returncode == 0, f"{done.stdout[-20_000:]}\n{done.stderr[-5000:]}"
    return done


def mirror():
    """The one that this host's apt uses for Debian itself; with none, debootstrap has a default."""
    query = ["apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian"]
    return subprocess.check_output(query, text=True).split()[:1]


def what_make_starts_from(folder):
    """The project, sg13g2's files, and the authorities that this host's pip trusts."""
    ignored = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache")
    shutil.copytree(SOURCE_ROOT, folder / "csram", ignore=ignored)
    for name, file in zip(describe("sg13g2").files, load_technology("sg13g2").files, strict=True):
        (folder / "pdk" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder / "pdk" / name)
    shutil.copy(os.environ.get("PIP_CERT", CERTIFICATES), folder / "certificates")
    return folder


@pytest.fixture
def make(tmp_path):
    """Runs make on a system that has only what the README asks for."""
    start, system = what_make_starts_from(tmp_path / "start"), tmp_path / "system"
    as_root("sh", "-c", "command -v debootstrap || apt-get install -y debootstrap")
    settings = {k: v for k, v in os.environ.items() if PASSED_ON.fullmatch(k)}
    settings |= {"HOME": "/root", "LANG": "C.UTF-8", "PATH": "/usr/bin:/usr/sbin"}
    settings |= {"PDK_ROOT": "/start/pdk", "PIP_CERT": "/start/certificates"}
    inside = ["unshare", "--mount", "sh", "-c", ENTER, system, "env", "-i", "-C", "/start/csram"]
    inside += [f"{name}={value}" for name, value in settings.items()]
    try:
        bare = ("--variant=minbase", "--include=make,python3")
        as_root("debootstrap", *bare, "trixie", system, *mirror())
        as_root("mv", start, system)
        yield lambda *targets: as_root(*inside, "make", *targets)
    finally:
        as_root("rm", "-rf", "--one-file-system", system)


def test_make_and_the_quick_tests_pass(make):
    summary = make().stdout
    assert "Every output matches the numpy model" in summary
    assert "What the multiply-accumulate costs, in sg13g2" in summary
    assert "skipped" not in make("test-quick").stdout.splitlines()[-1]
