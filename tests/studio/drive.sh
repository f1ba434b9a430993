#!/bin/sh
# Mechanisms, reloading and gravity in the window.
levels=$(cd "$(dirname "$0")/../../examples/levels" && pwd)
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

# The canyon, from its start to its goal, with a save on the way that must not put the car back.
cp "$levels/canyon.svg" .
open_window play canyon.svg
shrink_window
xdotool keydown Down
expect '^driving car'
xdotool keyup Down keydown Right
expect 'sensor pressed: call'
sed 's/#fff3cf/#ffffff/' canyon.svg >draft
mv draft canyon.svg
expect '^loaded' 2
expect 'joint broke: weak link'
expect 'goal reached'
[ "$(grep -c 'sensor pressed: plate' log)" = 1 ] || fail "the car passed the plate twice"
xdotool keyup Right keydown space
expect '^on foot'
xdotool keyup space key Escape
wait_for_close

# draw START_TAGS GOAL_Y     The level is the window's size, so its pixels are the screen's.
draw() {
    cat >draft <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="720">
  <path d="M0 600H1280V720H0z M890 290H910V310H890z"/>
  <rect x="90" y="290" width="20" height="30" data-name="start $1"/>
  <rect x="60" y="$2" width="80" height="20" id="goal"/>
</svg>
SVG
    mv draft level.svg
}

# falls START_TAGS OPTIONS...     whether the player drops onto a goal below within 40 steps
falls() {
    draw "$1" 500
    shift
    "$groundwork" play level.svg --frames 40 "$@" >log 2>&1 || fail "it did not play"
    grep -q 'goal reached' log
}

falls '' || fail "there is no gravity"
! falls gravity=1 || fail "the level's gravity is not used"
falls gravity=1 --gravity 30 || fail "the option does not override the level"
! falls '' --top-down || fail "the player falls in a level that is seen from above"

# From above, Up walks. A crater outlasts a save, but not a restart.
draw top_down=true 20
open_window play level.svg
click 900 300
expect 'blast: [1-9]'
draw top_down=true 10
expect '^loaded' 2
click 900 300
expect 'blast: 0 chunks'
xdotool key r
click 900 300
expect 'blast: [1-9]' 2
xdotool keydown Up
expect 'goal reached'
xdotool keyup Up key Escape
wait_for_close
