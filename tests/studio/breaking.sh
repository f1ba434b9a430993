#!/bin/sh
# Blasts a crate in two, and keeps it so through a reload. The level's pixels are the screen's.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

# draw MORE_SHAPES
draw() {
    cat >draft <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="676">
  <path d="M0 600H1280V676H0z" fill="#507040"/>
  <rect x="90" y="570" width="20" height="30" id="start"/>
  <rect x="400" y="500" width="110" height="100" fill="#708090"/>
  <rect x="610" y="500" width="110" height="100" fill="#708090"/>
  <rect x="400" y="450" width="320" height="50" fill="#c08040" data-name="crate dynamic"/>
  $1
</svg>
SVG
    mv draft level.svg
}

draw ''
open_window play level.svg
wait_until shows 440,475=c08040 560,475=c08040 680,475=c08040
click 560 475
expect 'blast: 0 chunks changed, 1 loose, 1 bodies hit'
wait_until shows 440,475=c08040 680,475=c08040
! shows 560,475=c08040 || fail "the crate's middle is still drawn"

draw '<rect x="900" y="300" width="40" height="40" fill="#2040c0"/>'
wait_until shows 920,320=2040c0 440,475=c08040 680,475=c08040
! shows 560,475=c08040 || fail "the crate is whole again"

# What is left can be blasted away, and the lit mesh does without it.
for x in 420 470 500 620 660 700; do
    click $x 475
done
catch_up
! shows 680,475=c08040 || fail "the part is still drawn"
xdotool key Tab Escape
wait_for_close
