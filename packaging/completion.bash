# shellcheck shell=bash
# Reads the options and subcommands from --help, so it always matches the program.
_goshawk() {
    local word=${COMP_WORDS[COMP_CWORD]} subcommands choices=() asked=()
    subcommands=$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]\+\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then asked=("${COMP_WORDS[1]}"); fi
    case $3 in
    --preset) choices=(accurate fast kcf) ;;
    --device) choices=(auto cpu cuda) ;;
    --decode-on) choices=(auto cpu gpu) ;;
    --direction) choices=(forward backward both) ;;
    --from | --to) choices=("$("$1" convert --help | sed -n 's/.*its name does not say: //p')") ;;
    --set)
        choices=("$("$1" settings | grep -o '^[a-z_]\+=')")
        compopt -o nospace 2>/dev/null
        ;;
    *)
        if [[ $word == -* ]]; then
            choices=("$("$1" "${asked[@]}" --help | grep -oP '^  (-\w,)?\K--[a-z-]+')")
        elif ((COMP_CWORD == 1)); then
            choices=("$subcommands")
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "${choices[*]}" -- "$word")
}
complete -o default -F _goshawk goshawk
