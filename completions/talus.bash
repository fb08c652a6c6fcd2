# shellcheck shell=bash
# talus answers from its command table; where it has nothing to offer, files are.
_talus() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" | cut -f 1)
}
complete -o default -F _talus talus
