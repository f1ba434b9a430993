#!/bin/sh
# Runs the example, which is the first argument, as two players of the level, which is the second.
set -eu
said=$(mktemp)
trap 'rm -f "$said"' EXIT
timeout 60 "$1" "$2" host | {
    read -r _ port
    "$1" "$2" "$port"
    cat
} >"$said"
cat "$said"
[ "$(grep -c 'after [1-9][0-9]* rollbacks' "$said")" = 2 ]
[ "$(cut -d ' ' -f 2 "$said" | uniq | wc -l)" = 1 ]
