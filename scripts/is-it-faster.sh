#!/usr/bin/env bash
# Usage: scripts/is-it-faster.sh [REVISION [REPORT-FLAG...]]
#
# Builds a git revision (by default HEAD) and the working tree, times their solvers in the same
# rounds, and says which have changed. The flags replace those of the default measurement, which is
#   --disks 13-14 --workload visit --processes 16 --seconds 20
# The script sets --out and --runner itself. The runs are left in target/is-it-faster/runs.
#
# Solvers that seem over 1.5% slower are then timed again without the rest, so in more rounds.
#
# Exit status: 1 if that shows a solver to be over 1.5% slower; 2 if something could not be built
# or measured; otherwise 0.
set -Eeuo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
[[ ${1-} != -* ]] || misused
cd "$(dirname "$0")/.."
trap 'exit 2' ERR
# For awk, which otherwise may want a decimal comma.
export LC_ALL=C

revision=${1:-HEAD}
flags=("${@:2}")
((${#flags[@]} > 0)) || flags=(--disks 13-14 --workload visit --processes 16 --seconds 20)
# Repeats of --solver add up, so the second look needs the flags without it.
other_flags=()
for ((i = 0; i < ${#flags[@]}; i++)); do
    case ${flags[i]} in
    --solver) i=$((i + 1)) ;;
    --solver=*) ;;
    *) other_flags+=("${flags[i]}") ;;
    esac
done

commit=$(git rev-parse --verify --quiet "$revision^{commit}") || {
    echo "$revision is not a revision of this repository" >&2
    exit 2
}

target=${CARGO_TARGET_DIR:-target}
work=$target/is-it-faster
if [[ $(cat "$work/commit" 2>/dev/null) != "$commit" ]]; then
    rm -rf "$work/source" "$work/commit"
    mkdir -p "$work/source"
    # With the time of extraction on each file, so that cargo sees that they have changed.
    git archive "$commit" | tar -xm -C "$work/source"
    echo "$commit" >"$work/commit"
fi
# From here, and not from inside the copy, where cargo would add up the flags of both checkouts.
cargo build --release --bin hanoi --manifest-path "$work/source/Cargo.toml" --target-dir "$work/target"
cargo build --release --bin hanoi
hanoi=$target/release/hanoi

limit=1.5

measure() {
    "$hanoi" report --out "$work/runs" "$@" \
        --runner "old='$work/target/release/hanoi' runner" --runner "new='$hanoi' runner" >"$work/log" || {
        cat "$work/log" >&2
        exit 2
    }
}

compare() {
    "$hanoi" diff "$work/runs/old" "$work/runs/new" "$@"
}

measure "${flags[@]}"
compare
# Whatever the verdict: among many solvers, noise can hide a small change, or feign one.
# No name holds a comma, so each record is one key and its value.
suspects=$(compare --json | awk -F'"' -v RS=, -v limit=$limit '
    /"solver":"/ { solver = $(NF - 1) }
    $2 == "percent" && substr($3, 2) + 0 > limit { print solver }' | sort -u | paste -sd, -)
if [[ -z $suspects ]]; then
    printf '\nNo solver seems over %s%% slower than in %s.\n' $limit "$revision"
    exit 0
fi

printf '\nTaking a closer look at %s.\n' "${suspects//,/, }"
# Bash 3 takes an empty array for an unset one.
measure ${other_flags[@]+"${other_flags[@]}"} --solver "$suspects"
compare --fail-above $limit || exit
