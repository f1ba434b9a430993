#!/bin/sh
# Names stay text in the window. Dear ImGui hides what follows ## in a label and expands % in a
# format, so names that differ only in those ways must still look different.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

# look COMMAND SOURCE TOP BOTTOM     prints a digest of those rows of the window's left side. They
# must show the name only once, or a sound label would hide a broken one.
look() {
    "$groundwork" "$1" "$2" --frames 4 --screenshot shot.png >log 2>&1 || return
    /usr/bin/python3 -c "import sys, PIL.Image
sys.stdout.buffer.write(PIL.Image.open('shot.png').crop((0, $3, 360, $4)).tobytes())" >pixels
    cksum <pixels
}

procedure() {
    echo '{"size": [8, 8, 8], "procedures": [{"type": "heightmap", "name": "'"$1"'"}]}' >recipe.json
    look edit recipe.json 85 280
}

material() {
    echo '{"size": [8, 8, 8], "materials": [{"name": "'"$1"'"}],
           "procedures": [{"type": "heightmap", "material": "'"$1"'"}]}' >recipe.json
    look edit recipe.json 290 600
}

warning() {
    echo "<svg><rect width='9' height='9' data-name='$1 dynamik'/></svg>" >level.svg
    look play level.svg 600 680
}

for place in procedure material warning; do
    for name in 'a##b%' 'a##b%' 'a##c%' 'a##b%%' '%s%s%n'; do
        $place "$name" || fail "the $place $name closed the window" >&2
    done >digests
    if [ "$(uniq digests | wc -l)" != 4 ] || [ "$(sort -u digests | wc -l)" != 4 ]; then
        fail "four names of a $place do not look four ways: $(cat digests)"
    fi
done
