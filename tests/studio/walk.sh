#!/bin/sh
# Walks a recipe's character along x: up a step, through a pond, and into a wall, which it blasts.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

stamp() {
    echo "{\"type\": \"stamp\", $1, \"sampler\": {\"type\": \"points\", \"points\": [[$2, 12]]}},"
}

cat >recipe.json <<RECIPE
{"size": [64, 32, 24],
 "materials": [{"name": "stone", "color": "#b0a080"}, {"name": "water", "color": "#0040ffe0"}],
 "procedures": [
  {"type": "heightmap", "base": 10, "amplitude": 0},
  $(stamp '"shape": {"type": "box", "size": [4, 5, 30]}' '12, 8')
  $(stamp '"mode": "carve", "shape": {"type": "sphere", "radius": 18}' '30, 24')
  $(stamp '"shape": {"type": "box", "size": [2, 16, 30]}' '52, 12')
  {"type": "water", "material": "water", "level": 9.5},
  {"type": "place", "kind": "start", "sampler": {"type": "points", "points": [[5, 10, 12]]}}]}
RECIPE

# Whether the water's blue covers a pixel.
is_blue() {
    /usr/bin/python3 -c "import sys; from PIL import ImageGrab
r, g, b = ImageGrab.grab().getpixel(($1, $2))[:3]
sys.exit(b < 150 or r > 90)"
}

open_window play recipe.json
xdotool key f
expect 'walker: standing at 5.0, 10.0, 12.0'
xdotool key space
expect 'walker: jumped'
expect 'walker: standing at 5.0, 10.0, 12.0' 2
! is_blue 300 650 || fail "there is water on dry land"

xdotool keydown w
expect 'walker: wading'
expect 'walker: swimming'
xdotool keydown q
expect 'walker: diving'
xdotool keyup w keyup q
expect 'walker: swimming' 2
wait_until is_blue 500 400

xdotool keydown w
expect 'walker: standing at 50\.[0-9], 10\.[0-9], 1[12]\.'
xdotool keyup w

# The crater at its feet floods.
fire 640 420
expect 'walker: swimming at \(49\|5[0-9]\)\.'

xdotool key r
expect 'walker: standing at 5.0, 10.0, 12.0' 3
xdotool key Escape
wait_for_close
