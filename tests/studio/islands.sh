#!/bin/sh
# Cuts through a tree, which falls and becomes ground again; and then rewinds that.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

cat >recipe.json <<JSON
{"size": [64, 40, 64],
 "materials": [{"name": "grass", "color": "#7dbb4c"}, {"name": "wood", "color": "#74502f"},
               {"name": "leaves", "color": "#ff0000"}],
 "procedures": [
  {"type": "heightmap", "base": 6, "amplitude": 0},
  {"type": "stamp", "material": "wood", "sampler": {"type": "points", "points": [[32, 17, 32]]},
   "shape": {"type": "cylinder", "radius": 1.6, "height": 26}},
  {"type": "stamp", "material": "leaves", "sampler": {"type": "points", "points": [[32, 31, 32]]},
   "shape": {"type": "sphere", "radius": 6}}]}
JSON

# leaves_between TOP BOTTOM     whether those rows of the display have much red
leaves_between() {
    /usr/bin/python3 -c '
import sys
from PIL import ImageGrab
rows = ImageGrab.grab((0, int(sys.argv[1]), 1280, int(sys.argv[2]))).convert("RGB")
sys.exit(sum(r > 80 and g + b < 20 for r, g, b in rows.getdata()) < 1000)' "$@"
}

open_window play recipe.json
wait_until leaves_between 0 230
! leaves_between 270 676 || fail "there are leaves on the ground already"
fire 662 335 # the shell strays a little to the left
expect 'island: [0-9]\{3,\} voxels cut loose'
expect 'island: landed [12][0-9] m lower'
wait_until leaves_between 270 676
! leaves_between 0 230 || fail "the crown is still in the air"

xdotool key BackSpace
wait_until leaves_between 0 230
! leaves_between 270 676 || fail "the rewind left the fallen crown"
xdotool key Escape
wait_for_close
