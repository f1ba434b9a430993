# shellcheck shell=bash
# Completion for groundwork. Options come from the program's own help, so they cannot go stale.
_groundwork() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    if ((COMP_CWORD == 1)); then
        choices="build check play edit palette --help --version"
    elif [[ $before == --solid ]]; then
        choices="shapes outlines painted auto cells colors alpha dark"
    elif [[ $before == --godot ]]; then
        choices="3 4"
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _groundwork groundwork
