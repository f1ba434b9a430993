# shellcheck shell=sh
# Runs the real window on a display of its own, for a test to drive with xdotool. The test's
# argument is the program, and it runs in a new folder.
set -eu
groundwork=$1
scripts=$(cd "$(dirname "$0")" && pwd)
folder=$(mktemp -d)
cd "$folder"
studio=
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$!
trap 'kill $server $studio 2>/dev/null || true; rm -rf "$folder"' EXIT

fail() {
    echo "FAILED: $1"
    cat log
    exit 1
}

# wait_until COMMAND...
wait_until() {
    deadline=$(($(date +%s) + 120))
    until "$@"; do
        [ "$(date +%s)" -lt $deadline ] || fail "never so: $*"
        sleep 0.05
    done
}

has_said() {
    [ "$(grep -c -- "$1" log)" -ge "$2" ]
}

# expect PATTERN [TIMES]     waits until the program has said so, so many times in all
expect() {
    wait_until has_said "$1" "${2:-1}"
}

# said PATTERN COMMAND...     runs it, and waits until the program has said so once more
said() {
    pattern=$1
    times=$(grep -c -- "$pattern" log || true)
    shift
    "$@"
    expect "$pattern" $((times + 1))
}

# The program takes its input in order, a press to a frame. So once it has answered these keys, it
# has seen and drawn all that came before. No test needs to sleep.
catch_up() {
    said '^resumed' xdotool key p p
}

# shows X,Y=RRGGBB...     whether the display has those colours there
shows() {
    /usr/bin/python3 "$scripts/pixels.py" - "$@" >>log
}

open_window() {
    : >log
    "$groundwork" "$@" >>log 2>&1 &
    studio=$!
    expect '^loaded\|^generated'
    window=$(xdotool search --sync --name Groundwork)
    xdotool windowfocus --sync "$window"
    catch_up
}

# A software renderer's frames cost by the pixel, and a game whose frames are slow slows down.
shrink_window() {
    xdotool windowsize --sync "$window" 320 200
}

wait_for_close() {
    wait "$studio" || fail "the window closed with an error"
    studio=
}

click() {
    xdotool mousemove "$1" "$2" click --delay 0 1
}

# A click in a pause fires just one shell, however long frames take.
fire() {
    xdotool key p
    click "$1" "$2"
    xdotool key p
}

: >log
wait_until test -s display
DISPLAY=:$(cat display)
export DISPLAY SDL_VIDEODRIVER=x11
unset WAYLAND_DISPLAY
