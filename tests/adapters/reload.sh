#!/bin/sh
# Runs an example that reloads, and saves another level over the one that it is running.
#
#   reload.sh PROGRAM LEVELS_FOLDER
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp "$2/meadow.svg" "$folder/level.svg"
"$1" "$folder/level.svg" 2 | {
    read -r line
    [ "${line% are in*}" = "16 bodies and 12 joints" ] || { echo "first: $line" && exit 1; }
    echo '<svg><rect width="9" height="9"/></svg>' >"$folder/level.svg"
    grep '^1 bodies and 0 joints'
}
