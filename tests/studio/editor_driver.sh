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

# said PATTERN COMMAND...     runs it, and waits until the program has said so once more
said() {
    pattern=$1
    times=$(grep -c -- "$pattern" log || true)
    shift
    "$@"
    expect "$pattern" $((times + 1))
}

# The editor takes its input in order, and a key a frame. So once it has answered a tool's key, it
# has seen all that came before.
tool=1
take_tool() {
    tool=$1
    said '^tool' xdotool key "$tool"
}

input() {
    xdotool "$@"
    take_tool "$tool"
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
    input click 1
    take_tool "$tool"
}

save() {
    said '^saved' xdotool key ctrl+s
}
