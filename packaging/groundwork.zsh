#compdef groundwork
# Options come from the program's own help, so they cannot go stale.
if ((CURRENT == 2)); then
    compadd -- build check play edit palette --help --version
elif [[ $words[CURRENT-1] == --solid ]]; then
    compadd shapes outlines painted auto cells colors alpha dark
elif [[ $PREFIX == -* ]]; then
    compadd -- $($words[1] $words[2] --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
else
    _files
fi
