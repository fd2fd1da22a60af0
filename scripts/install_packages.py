"""Installs the Debian or Ubuntu packages whose tools are missing, and refuses tools too old.

Tools on PATH are used as they are. This runs before .venv exists, on the standard library alone.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from csram.support.requirements import REQUIREMENTS

_SCRIPTS = Path(__file__).parent
_OSU018 = "qflow-tech-osu018"  # gone from Debian 13


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _answer(*command: str) -> str:
    """Empty if the command fails, or does not exist."""
    try:
        return subprocess.check_output(
            command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, errors="replace"
        )
    except (OSError, subprocess.CalledProcessError):
        return ""


def _survey() -> tuple[list[str], list[str]]:
    """The packages that are missing, and word of lesser tools that are too old."""
    missing = [] if find_spec("ensurepip") else ["python3-venv"]
    refusals, warnings = list[str](), list[str]()
    for each in REQUIREMENTS.values():
        if not (answer := _answer(*each.question)):
            missing += each.packages.split()
        elif objection := each.objection(each.version_in(answer)):
            (refusals if each.essential else warnings).append(objection)
    if refusals:
        _say("\n".join([*refusals, "Put a newer one first on PATH: see docs/guides/install.md."]))
        sys.exit(2)
    if not shutil.which("git"):
        missing.append("git")
    return list(dict.fromkeys(missing)), warnings


def _lacks_osu018() -> bool:
    description = tomllib.loads((_SCRIPTS.parent / "synth/tech/osu018.toml").read_text())
    return not Path(description["cells"]["liberty"]).is_file()


def _apt_has(package: str) -> bool:
    return bool(_answer("apt-cache", "madison", package))


def _apt(*arguments: str) -> None:
    # sudo asks for a password on the terminal, and not through the log.
    command = ["sudo"] if os.geteuid() else []
    command += ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", *arguments]
    if status := subprocess.call(["sh", _SCRIPTS / "quietly.sh", "build/apt.log", *command]):
        sys.exit(status)


def _install(packages: list[str], if_offered: list[str]) -> None:
    how = " with sudo, which may ask for your password" if os.geteuid() else ""
    names = [*packages, *(f"({name}, if there is one)" for name in if_offered)]
    _say(f"Installing Debian packages{how}: {' '.join(names)}")
    _apt("update")
    if packages := [*packages, *filter(_apt_has, if_offered)]:
        _apt("install", "-y", "--no-install-recommends", *packages)


def main() -> None:
    missing, warnings = _survey()
    if shutil.which("apt-get"):
        if_offered = [_OSU018] if _lacks_osu018() else []
        # Once apt has its lists, a package that is not in them is no reason to ask again.
        if missing or any(
            _apt_has(name) or not _answer("apt-get", "indextargets") for name in if_offered
        ):
            _install(missing, if_offered)
            _, warnings = _survey()  # what an old system packages is too old
    elif missing:
        names = " ".join(missing)
        _say(f"Install the equivalents of these Debian packages, then run make again: {names}")
        sys.exit(2)
    for warning in warnings:
        _say(f"Warning: {warning}")


if __name__ == "__main__":
    main()
