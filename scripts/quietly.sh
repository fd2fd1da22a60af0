#!/bin/sh
# Usage: quietly.sh LOG COMMAND... Keeps a command's output in a log, and shows it if it fails.
log=$1
shift
mkdir -p "$(dirname "$log")" || exit
"$@" >"$log" 2>&1 && exit
status=$?
cat "$log" >&2
echo "Failed: $*. Its output is in $log." >&2
exit "$status"
