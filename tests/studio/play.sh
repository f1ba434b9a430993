#!/bin/sh
# Plays a level. It fills all of the window but the panel, so its pixels are the screen's.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

# draw MORE_SHAPES     The wall keeps the player in the level, and so the camera still.
draw() {
    cat >draft <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="676">
  <path d="M0 600H1280V676H0z M780 400H800V600H780z M1000 200H1280V232H1000z"/>
  <rect x="90" y="570" width="20" height="30" id="start"/>
  <rect x="700" y="540" width="20" height="60" id="goal"/>
  $1
</svg>
SVG
    mv draft level.svg
}

draw ''
open_window play level.svg
xdotool mousemove 138 590 mousedown 1 mousemove 60 640 mouseup 1
expect 'ball flung'
xdotool keydown Right
expect 'goal reached'
xdotool keyup Right key r

# A drag ends when another window takes the focus.
xdotool mousemove 138 590 mousedown 1
catch_up
xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')"
expect 'ball flung' 2
xdotool mouseup 1 windowfocus --sync "$window" key r

click 1180 216
expect 'blast: [1-9][0-9]* chunks changed, 1 loose'

# The same click hits nothing, and after a save it hits what was added.
click 500 300
expect 'blast: 0 chunks'
draw '<rect x="490" y="290" width="20" height="20"/><rect x="300" y="599" width="64" height="9" data-name="material=lava"/>'
expect '^loaded' 2
click 500 300
expect 'blast: [1-9]' 2

echo '<svg' >level.svg
expect 'level.svg:[0-9]*: error'
click 900 600
expect 'blast: [1-9]' 3

draw '<rect x="300" y="599" width="64" height="9" data-name="material=lava"/>'
expect '^loaded' 3
echo '{"materials": [{"name": "lava", "deadly": true}]}' >materials.json
expect '^loaded' 4
xdotool keydown Right
expect 'player lost'
xdotool keyup Right key 1 2 3 4 5 6 p n p Tab Escape
wait_for_close
! grep -qi chipmunk log || fail "Chipmunk's banner got through"
"$groundwork" play level.svg --frames 1 --screenshot last.png >log 2>&1 || fail "it did not play"
"$groundwork" check last.png | grep -q '1280 x 720' || fail "the screenshot is not the window's size"

echo '{"size": [64, 40, 64], "procedures": [{"type": "heightmap"}]}' >recipe.json
open_window play recipe.json --smooth
fire 640 360
expect 'blast: [1-9][0-9]* shells landed'
xdotool key Escape
wait_for_close

echo '{"size": [384, 24, 64], "procedures": [{"type": "heightmap", "base": 12}]}' >recipe.json
open_window play recipe.json
shrink_window
xdotool key l
expect 'detail everywhere'
xdotool key l
expect 'detail by distance'
awk '/^detail/ { n[++i] = $(NF - 1) } END { exit !(n[2] > 0 && 2 * n[2] < n[1]) }' log ||
    fail "far ground is not coarser"
xdotool key Escape
wait_for_close

env -u DISPLAY -u SDL_VIDEODRIVER "$groundwork" play level.svg 2>log && fail "it ran with no display"
expect 'no display.*-o FILE.png'
