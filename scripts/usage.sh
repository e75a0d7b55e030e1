# shellcheck shell=bash
# Sourced by the other scripts, whose opening comments are their usage.

usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# Ends the script with its usage, for arguments that make no sense.
misused() {
    usage >&2
    exit 2
}

if [[ ${1-} == -h || ${1-} == --help ]]; then
    usage
    exit
fi
