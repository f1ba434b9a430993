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
    tries=600
    until "$@"; do
        [ $((tries -= 1)) -gt 0 ] || fail "never so: $*"
        sleep 0.1
    done
}

has_said() {
    [ "$(grep -c -- "$1" log)" -ge "$2" ]
}

# expect PATTERN [TIMES]     waits until the program has said so, so many times in all
expect() {
    wait_until has_said "$1" "${2:-1}"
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
    xdotool windowfocus --sync "$(xdotool search --sync --name Groundwork)"
    sleep 0.5
}

wait_for_close() {
    wait "$studio" || fail "the window closed with an error"
    studio=
}

click() {
    xdotool mousemove "$1" "$2" sleep 0.5 click 1 sleep 0.5
}

pull() {
    xdotool mousemove "$1" "$2" sleep 0.5 mousedown 1 sleep 0.5 mousemove "$3" "$4" sleep 1 mouseup 1 sleep 0.3
}

: >log
wait_until test -s display
DISPLAY=:$(cat display)
export DISPLAY SDL_VIDEODRIVER=x11
unset WAYLAND_DISPLAY
