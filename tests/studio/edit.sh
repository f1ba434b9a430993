#!/bin/sh
# Edits a recipe in the panels, and loses nobody's work.
# shellcheck source=editor_driver.sh
. "$(dirname "$0")/editor_driver.sh"

cat >recipe.json <<'JSON'
{"format": "groundwork-recipe", "version": 1, "size": [48, 40, 48], "mine": {"kept": [1, null]},
 "materials": [{"name": "stone"}],
 "procedures": [{"type": "heightmap", "material": "stone", "base": 10, "remark": "also kept"}]}
JSON
before=$(checksum)
open_window edit recipe.json

press 100 128 # the heightmap
press 1120 152 # its base
expect generated 2
xdotool key ctrl+z
save
has '"base": 10,'
[ "$(checksum)" = "$before" ] || fail "undo left a change"

xdotool key ctrl+y
press 24 80 # Add
input key Escape
press 24 80  # Add, whose menu is closed again
press 60 152 # stamp
save
has '"type": "stamp"'
has '"mine": {"kept": \[1, null\]}'
has '"remark": "also kept"'
! grep -q '"base": 10,' recipe.json || fail "redo did not bring the slider's value back"
[ "$(checksum)" != "$before" ] || fail "the saved recipe builds as the old one did"

# A material's settings, in a panel that is made wider.
press 128 56 # Materials
slide 963 400 763 400
press 1091 152 # friction, in the middle of its slider
press 921 272  # deadly
press 800 344  # a property
save
has '"friction": 1[,}]'
has '"deadly": true'
has '"properties": {"key": ""}'
press 48 56 # Procedures

said 'exported recipe.glb' xdotool keydown ctrl+e
input sleep 1 keyup ctrl+e # long enough for the key to repeat
! has_said exported 2 || fail "a held key exported more than once"
[ "$(head -c 4 recipe.glb)" = glTF ] || fail "the export is not glTF"

# Neither another program's work nor our own is lost without a question.
press 68 80 # Copy
echo '{"size": [8, 8, 8], "procedures": []}' >recipe.json
said question xdotool key ctrl+s
has '"procedures": \[\]'
take_tool 1
said '^saved' press 450 381 # Overwrite it
[ "$(grep -c stamp recipe.json)" = 2 ] || fail "the stamp was not copied"
press 124 80 # Remove
said question xdotool key ctrl+q
input key Escape
said '^generated' xdotool key ctrl+z # which an open question would refuse
said '^generated' xdotool key ctrl+y
said question xdotool key ctrl+q
point_at 520 381 # Save and close
take_tool 1
xdotool click 1
wait_for_close
[ "$(grep -c stamp recipe.json)" = 1 ] || fail "the stamp was not removed"

open_window edit new.json
save
xdotool key ctrl+q
wait_for_close
"$groundwork" build new.json -o new.glb
