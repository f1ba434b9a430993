#!/bin/sh
# An enemy waits behind a wall, and catches the player once that is blasted open: first from above,
# and then with gravity, where it has to jump. The level's pixels are the screen's.
# shellcheck source=driver.sh
. "$(dirname "$0")/driver.sh"

cat >level.svg <<SVG
<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="676">
  <rect width="1280" height="676" fill="#202020" id="ignore"/>
  <path d="M0 600H1280V676H0zM0 530H300V600H0zM0 460H160V530H0zM780 0H810V600H780z" fill="#507040"/>
  <rect x="70" y="430" width="20" height="30" id="start"/>
  <circle cx="1100" cy="580" r="12" fill="#e020e0" data-name="entity=enemy"/>
</svg>
SVG

# play WHERE_THE_ENEMY_WAITS WHAT_THE_OVERLAY_SHOWS [OPTION]
play() {
    open_window play level.svg ${3:+"$3"}
    wait_until shows "$1=e020e0"
    xdotool key 7
    wait_until shows "$2"
    xdotool key 7 8
    wait_until shows 900,400=666134 700,400=202020
    xdotool key 8
    ! has_said 'player caught' 1 || fail "the enemy came through the wall"
    click 795 565
    expect 'player caught'
    xdotool key Escape
    wait_for_close
}

play 824,445 1000,300=204438 --top-down
play 824,587 1000,600=20e0a0
