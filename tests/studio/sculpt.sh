#!/bin/sh
# Sculpts, places, blasts and walks in the editor's view.
# shellcheck source=editor_driver.sh
. "$(dirname "$0")/editor_driver.sh"

last() {
    grep "^$1" log | tail -n 1 | grep -o 'checksum [0-9a-f]*'
}

# stroke X Y TO_X TO_Y     The recipe must come to the voxels that the brush showed.
stroke() {
    unsculpted=$(last generated)
    point_at "$1" "$2"
    said '^generated' xdotool mousedown 1 mousemove "$3" "$4" mouseup 1
    [ "$(last generated)" != "$unsculpted" ] || fail "tool $tool changed nothing"
    [ "$(last generated)" = "$(last sculpted)" ] || fail "tool $tool showed other voxels than it saved"
}

# Whether any of a row of eight pixels has the highlight's orange, as one must among its stripes.
is_striped() {
    for x in "$1" $(($1 + 3)) $(($1 + 6)); do
        shows "$x,$2=ff7300" && return
    done
    false
}

cat >recipe.json <<'JSON'
{"size": [48, 24, 48],
 "materials": [{"name": "stone", "color": "#888888"},
               {"name": "grass", "color": "#44aa44", "indestructible": true}],
 "procedures": [{"type": "heightmap", "base": 8, "amplitude": 0}]}
JSON
flat=$(checksum)
open_window edit recipe.json

take_tool 2
stroke 420 370 570 310
said '^generated' xdotool key ctrl+z
[ "$(last generated)" = "$flat" ] || fail "one undo did not take back a drag"
said '^generated' xdotool key ctrl+y
take_tool 3
stroke 700 340 760 380
press 128 56  # Materials
press 100 128 # grass
press 48 56   # Procedures
take_tool 4
stroke 560 440 660 470

take_tool 1
expect '^highlighted [1-9][0-9]* triangles and 0 entities'
wait_until is_striped 600 452
! is_striped 620 380 || fail "ground that no stroke touched is highlighted"

# The grass is indestructible, but only to a game.
take_tool 3
stroke 560 440 580 446

take_tool 5
said '^generated' press 620 380
said '^generated' press 640 400
take_tool 1
expect '^highlighted 0 triangles and 2 entities'
save
sculpted=$(last generated)
[ "$(checksum)" = "$sculpted" ] || fail "the saved recipe builds other voxels"
[ "$(grep -c '"type": "sculpt"' recipe.json)" = 1 ] || fail "the strokes are not in one procedure"
has '{"mode": "paint", "material": "grass", "radius": 4, "points": \[\['
has '"points": \[\[[0-9.]*, 8, [0-9.]*\], \[[0-9.]*, 8, [0-9.]*\]\]}'

take_tool 6
said '^blast: [1-9]' press 620 380
said '^mended' xdotool key r
[ "$(last mended)" = "$sculpted" ] || fail "the blast was not mended"

# The walker is put on level ground.
take_tool 7
press 680 500
expect '^walker: standing at [0-9.]*, 8\.0,'
xdotool keydown w
expect '^walker: walking'
xdotool keyup w
expect '^walker: standing' 2
[ "$(grep '^walker: standing' log | sort -u | wc -l)" -ge 2 ] || fail "the walker did not move"

# It would ask first if a blast or a walk had changed the recipe.
xdotool key ctrl+q
wait_until sh -c "! kill -0 $studio 2>/dev/null"
wait_for_close
