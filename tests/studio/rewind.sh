#!/bin/sh
# Rewinds blasts, before and after a reload. The level's pixels are the screen's.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

# draw MORE_SHAPES
draw() {
    cat >draft <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="676">
  <path d="M0 600H1280V676H0zM540 100H580V140H540z" fill="#507040"/>
  <rect x="90" y="570" width="20" height="30" id="start"/>
  <rect x="400" y="300" width="320" height="50" fill="#c08040" data-name="sign dynamic"/>
  <path d="M560 120V325" id="rod"/>
  $1
</svg>
SVG
    mv draft level.svg
}

draw ''
open_window play level.svg
click 900 610
click 1100 610
click 560 325
expect 'blast: .* 1 loose, 1 bodies hit'
wait_until shows 440,580=c08040 680,580=c08040

# The sign is whole, and its rod holds it again.
xdotool key BackSpace
expect 'rewound: 2 blasts left'
xdotool key --repeat 20 n key p # steps in which it would fall
catch_up
shows 440,325=c08040 560,340=c08040 680,325=c08040 || fail "the sign does not hang"
! shows 440,580=c08040 || fail "a part still lies on the floor"

draw '<rect x="900" y="300" width="40" height="40" fill="#2040c0"/>'
wait_until shows 920,320=2040c0 560,340=c08040
! shows 900,620=507040 || fail "the reload lost a crater"
xdotool keydown BackSpace
expect 'rewound: 0 blasts left'
xdotool keyup BackSpace
wait_until shows 900,620=507040 1100,620=507040
xdotool key Escape
wait_for_close

echo '{"size": [64, 40, 64], "procedures": [{"type": "heightmap"}]}' >recipe.json
open_window play recipe.json
fire 640 360
expect 'shells landed'
xdotool key BackSpace
expect 'rewound a blast'
xdotool key Escape
wait_for_close
