#!/bin/sh
# Runs the example that blasts and reloads. A crate drops through a crater in its shelf. After a save
# it is still on the floor, and a second crate falls through the same crater onto it.
#
#   blast.sh PROGRAM
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

draw() {
    echo "<svg width='400' height='300'><path d='M0 100H400V116H0zM0 200H400V300H0z'/>
        <rect data-name='crate dynamic' x='84' y='68' width='32' height='32'/>$1</svg>" >"$folder/draft"
    mv "$folder/draft" "$folder/level.svg"
}

draw ''
"$1" "$folder/level.svg" 5 100 108 | while read -r line; do
    echo "$line"
    case $line in running*" 100, 18"?)
        grep -q second "$folder/level.svg" ||
            draw "<rect data-name='second dynamic' x='84' y='68' width='32' height='32'/>"
        ;;
    esac
done >"$folder/log"
cat "$folder/log"
grep -q '^loaded: crate at 100, 18' "$folder/log"
tail -n 1 "$folder/log" | grep -q '^running: second at 100, 15'
