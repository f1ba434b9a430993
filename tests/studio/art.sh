#!/bin/sh
# The window shows what was drawn, through craters and falls. The level fills all of it but the
# panel, so its pixels are the screen's.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

cat >level.svg <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="676">
  <rect width="1280" height="676" fill="#0000ff" id="sky ignore"/>
  <rect y="600" width="1280" height="76" fill="#00aa00"/>
  <rect x="1000" y="200" width="280" height="32" fill="#ffff00"/>
  <rect x="400" y="100" width="60" height="60" fill="#ff0000" id="crate dynamic"/>
  <rect x="90" y="570" width="20" height="30" id="start"/>
  <text x="600" y="300" font-size="200" fill="#ffffff" id="sign ignore">I</text>
</svg>
SVG
open_window play level.svg
wait_until shows 430,130=0000ff 430,570=ff0000 700,674=00aa00 1050,216=ffff00 629,240=ffffff
click 700 620
wait_until shows 700,620=0000ff 750,620=00aa00
click 1180 216
wait_until shows 1050,216=0000ff 1050,584=ffff00 1260,216=ffff00
xdotool key t
wait_until shows 800,602=7cc653 700,662=7cc653
xdotool key Escape
wait_for_close
