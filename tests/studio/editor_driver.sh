# shellcheck shell=sh
# What the tests of the editor share. Its buttons and lists are at fixed places.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

has() {
    grep -q -- "$1" recipe.json || fail "the recipe lacks $1: $(cat recipe.json)"
}

# Of the saved recipe, as the command builds it.
checksum() {
    "$groundwork" check recipe.json 2>/dev/null | grep -o 'checksum [0-9a-f]*'
}

tool=1
take_tool() {
    tool=$1
    said '^tool' xdotool key "$tool"
}

# The editor has no pause, but answers a tool's key.
catch_up() {
    take_tool "$tool"
}

input() {
    xdotool "$@"
    catch_up
}

# SDL hears of a pointer that is moved, but tells Dear ImGui nothing of one that is only warped.
point_at() {
    input mousemove $(($1 - 1)) "$2" mousemove_relative 1 0
}

# slide X Y TO_X TO_Y     in the panels
slide() {
    point_at "$1" "$2"
    input mousedown 1
    point_at "$3" "$4"
    input mouseup 1
}

press() {
    point_at "$1" "$2"
    input click --delay 0 1
    catch_up
}

save() {
    said '^saved' xdotool key ctrl+s
}
