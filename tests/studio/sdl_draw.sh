#!/bin/sh
# Runs the example that draws with SDL_RenderGeometry, and looks at its window.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

cat >level.svg <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="720">
  <rect width="1280" height="720" fill="#0000ff" id="sky ignore"/>
  <circle cx="200" cy="200" r="50" fill="#ff0000" opacity="0.5" id="sun ignore"/>
  <rect y="500" width="1280" height="220" fill="#00aa00"/>
</svg>
SVG
"$groundwork" level.svg >log 2>&1 &
studio=$!
wait_until shows 600,300=0000ff 200,200=80007f 600,600=00aa00
click 600 600
wait_until shows 600,600=0000ff 650,600=00aa00
xdotool windowfocus --sync "$(xdotool getmouselocation --shell | sed -n 's/^WINDOW=//p')" key q
wait_for_close
