#!/bin/sh
# Installs those Debian or Ubuntu packages whose tools are missing. Tools on PATH are used as they are.
set -eu
python=${PYTHON:-python3}

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
  echo "csram needs Python 3.11 or later; name one with: make PYTHON=python3.11" >&2
  exit 2
}

missing=
need() {
  package=$1
  shift
  "$@" >/dev/null 2>&1 || missing="$missing $package"
}
has_picolibc() { riscv64-unknown-elf-gcc --specs=picolibc.specs -E -x c /dev/null; }

need python3-venv "$python" -c 'import ensurepip'
need g++ command -v g++
need ccache command -v ccache
need verilator command -v verilator
need zlib1g-dev test -f /usr/include/zlib.h
need gcc-riscv64-unknown-elf command -v riscv64-unknown-elf-gcc
need picolibc-riscv64-unknown-elf has_picolibc
need opensta command -v sta
need qflow-tech-osu018 test -f /usr/share/qflow/tech/osu018/osu018_stdcells.lib
need gdb-multiarch command -v gdb-multiarch
need git command -v git
[ -n "$missing" ] || exit 0

command -v apt-get >/dev/null || {
  echo "Install the equivalents of these Debian packages, then run make again:$missing" >&2
  exit 2
}
if [ "$(id -u)" = 0 ]; then
  sudo=
  echo "Installing Debian packages:$missing" >&2
else
  sudo=sudo
  echo "Installing Debian packages with sudo, which may ask for your password:$missing" >&2
fi
quietly() { sh "$(dirname "$0")/quietly.sh" build/apt.log "$@"; }
# sudo asks for a password on the terminal, and not through the log.
quietly $sudo apt-get update
# shellcheck disable=SC2086  # one word for each package
quietly $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
