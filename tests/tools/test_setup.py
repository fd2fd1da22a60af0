"""`make` installs quietly what is missing, on a PATH with stand-ins for installers and tools."""

import re
import shutil
import subprocess
import sys

import pytest

from csram.support.requirements import REQUIREMENTS, Header
from csram.support.resources import SOURCE_ROOT
from tests.tools.support import script

OSU018 = "qflow-tech-osu018"


class Machine:
    """A copy of the project, on a system that has Python, make and apt, and no more."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "bin"
        for name in ("scripts", "csram/support", "synth/tech"):
            shutil.copytree(SOURCE_ROOT / name, folder / name)
        for name in ("Makefile", "pyproject.toml", "csram/__init__.py"):
            shutil.copy(SOURCE_ROOT / name, folder / name)
        osu018 = folder / "synth/tech/osu018.toml"
        osu018.write_text(osu018.read_text().replace("/usr/share/", f"{folder}/"))
        self.has("sudo", 'exec "$@"')
        self.has("apt-get", self.apt_get())
        self.has("apt-cache", "")
        self.has("python3", self.python())
        for name in ("cp", "cat", "dirname", "env", "make", "mkdir", "sh", "touch"):
            (self.bin / name).symlink_to(shutil.which(name))

    @staticmethod
    def apt_get(installing="true"):
        return f"""case $1 in
            indextargets) [ ! -f lists ] || echo lists;;
            update) touch lists; echo update >> asked;;
            install) echo "$@" >> asked; echo apt-get chatters; {installing};;
        esac"""

    @staticmethod
    def python(installing="true"):
        """-S keeps out all but the standard library."""
        return f"""case $2 in
            venv) mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
            pip) echo pip chatters; {installing};;
            scripts.install_packages) exec {sys.executable} -S "$@";;
            scripts.headline) echo the summary;;
            scripts.*) echo $2 >> ran;;
        esac"""

    def has(self, name, text):
        script(self.bin / name, text)

    def has_every_tool(self):
        for name, needed in REQUIREMENTS.items():
            if name != "make" and not isinstance(needed, Header):
                self.has(name, f"echo {name} {needed.minimum}.0")
        self.has("git", "")

    def make(self):
        path = {"PATH": str(self.bin)}
        return subprocess.run(["make"], cwd=self.folder, env=path, capture_output=True, text=True)

    def asked_of_apt(self):
        log = self.folder / "asked"
        return log.read_text().split() if log.exists() else []


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_make_keeps_what_apt_and_pip_print_in_logs(machine):
    done = machine.make()
    assert (done.returncode, done.stdout) == (0, "the summary\n")
    assert len(done.stderr.splitlines()) == 2 and "gdb-multiarch" in done.stderr
    assert {"verilator", "liblz4-dev", "opensta", "git"} <= set(machine.asked_of_apt())
    assert (machine.folder / "build/pip.log").read_text() == "pip chatters\n"
    ran = (machine.folder / "ran").read_text().split()
    assert ran == ["scripts.install_spike", "scripts.get_technology"]


@pytest.mark.parametrize("failing", ["apt-get", "pip"])
def test_and_shows_it_if_they_fail(machine, failing):
    if failing == "pip":
        machine.has("python3", machine.python("false"))
    else:
        machine.has("apt-get", machine.apt_get("false"))
    done = machine.make()
    assert done.returncode and done.stdout == ""
    assert re.findall(r"(\S+) chatters", done.stderr) == [failing]


@pytest.mark.parametrize("others_missing", [True, False])
@pytest.mark.parametrize("offered", [True, False])
def test_osu018_is_installed_only_where_a_package_has_it(machine, offered, others_missing):
    if offered:
        machine.has("apt-cache", f'[ -f lists ] && [ "$2" = {OSU018} ] && echo "$2 | 1.3"')
    if not others_missing:
        machine.has_every_tool()
    assert machine.make().returncode == 0
    assert (OSU018 in machine.asked_of_apt()) == offered


def test_apt_is_not_asked_again_for_a_package_that_it_lacks(machine):
    machine.has_every_tool()
    assert machine.make().returncode == 0
    again = machine.make()
    assert (again.returncode, again.stderr, machine.asked_of_apt()) == (0, "", ["update"])


def test_a_system_without_apt_needs_the_tools_but_not_osu018(machine):
    (machine.bin / "apt-get").unlink()
    done = machine.make()
    assert done.returncode and "verilator" in done.stderr and OSU018 not in done.stderr
    machine.has_every_tool()
    assert machine.make().returncode == 0


@pytest.mark.parametrize("from_apt", [False, True])
def test_a_verilator_that_is_too_old_stops_the_set_up(machine, from_apt):
    old = script(machine.folder / "old", "echo Verilator 4.038 2020-07-11")
    if from_apt:
        machine.has("apt-get", machine.apt_get("cp old bin/verilator"))
    else:
        shutil.copy(old, machine.bin / "verilator")
    done = machine.make()
    assert done.returncode and re.search(r"verilator is too old.* 5\.006 .* 4\.038", done.stderr)
    assert bool(machine.asked_of_apt()) == from_apt
    assert not (machine.folder / ".venv").exists()


def test_an_old_tool_that_few_commands_need_draws_a_warning(machine):
    machine.has_every_tool()
    machine.has("gdb-multiarch", "echo GNU gdb 9.2")
    done = machine.make()
    assert done.returncode == 0 and "Warning: gdb-multiarch is too old" in done.stderr
