# Bash completion for retroarc and mount.retroarc.
# shellcheck shell=bash

_retroarc_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "${COMP_WORDS[COMP_CWORD]}")
}

_retroarc_offer_options() {
    local word=${COMP_WORDS[COMP_CWORD]}
    local last=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" \
        -W "compress nocompress palette= encoding= game= cache= $1" -- "$last")
    compopt -o nospace 2>/dev/null
}

# Paths inside the archive. They go into the reply as quoted data, never through compgen -W.
_retroarc_offer_paths() {
    local word=${COMP_WORDS[COMP_CWORD]//\\/} folder='' mode name
    local archive=${1//\\/}
    [[ $word == */* ]] && folder=${word%/*}/
    while read -r mode _ _ _ name; do
        [[ $mode == d* ]] && name+=/
        [[ $folder$name == "$word"* ]] && COMPREPLY+=("$(printf %q "$folder$name")")
    done < <("${COMP_WORDS[0]}" ls -l -- "${archive/#\~\//$HOME/}" "$folder" 2>/dev/null)
    compopt +o default 2>/dev/null
    [[ ${COMPREPLY[0]:-} == */ ]] && compopt -o nospace 2>/dev/null
}

_retroarc() {
    local command=${COMP_WORDS[1]} operands=() more='' i
    local -A flags=([ls]='-l -R' [extract]='--force' [diff]='--force' [pack]='--force --nearest --dry-run') before_paths=([ls]=1 [cat]=1 [extract]=2)
    COMPREPLY=()
    for ((i = 2; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == [-=]* || ${COMP_WORDS[i - 1]} == @(-o|=) ]] ||
            operands+=("${COMP_WORDS[i]}")
    done
    if ((COMP_CWORD == 1)); then
        _retroarc_offer 'ls cat extract check pack diff mount unmount open --help --version'
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == -o ]]; then
        [[ $command == @(mount|open) ]] && more='allow_other uid= gid= umask='
        _retroarc_offer_options "$more"
    elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        _retroarc_offer "-o --help ${flags[$command]:-}"
    elif ((${#operands[@]} >= ${before_paths[$command]:-999})); then
        _retroarc_offer_paths "${operands[0]}"
    fi
    return 0
}

_mount_retroarc() {
    COMPREPLY=()
    if [[ ${COMP_WORDS[COMP_CWORD - 1]} == -o ]]; then
        _retroarc_offer_options 'allow_other uid= gid= umask='
    elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        _retroarc_offer '-o -f -s -v -N --foreground --remove-mount-point --help --version'
    fi
    return 0
}

complete -o default -F _retroarc retroarc
complete -o default -F _mount_retroarc mount.retroarc
