#!/usr/bin/env bash
# Usage: scripts/is-it-faster.sh [REVISION [REPORT-FLAG...]]
#
# Builds a git revision (by default HEAD) and the working tree, times their solvers in the same
# rounds, and says which have changed. The flags replace those of the default measurement, which is
#   --disks 13-14 --workload visit --processes 16 --seconds 20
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

revision=${1:-HEAD}
flags=("${@:2}")
((${#flags[@]} > 0)) || flags=(--disks 13-14 --workload visit --processes 16 --seconds 20)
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
    "$hanoi" report --out "$work/runs" "${flags[@]}" "$@" \
        --runner "old='$work/target/release/hanoi' runner" --runner "new='$hanoi' runner" >"$work/log" || {
        cat "$work/log" >&2
        exit 2
    }
}

measure
"$hanoi" diff "$work/runs/old" "$work/runs/new" | tee "$work/diff"
# Whatever the verdict: among many solvers, noise can hide a small change, or feign one.
suspects=$(awk -v limit=$limit '{ for (i = 2; i <= NF; i++) if ($i ~ /^\+[0-9.]+%$/ && $i + 0 > limit) print $1 }' \
    "$work/diff" | sort -u | paste -sd, -)
if [[ -z $suspects ]]; then
    printf '\nNo solver seems over %s%% slower than in %s.\n' $limit "$revision"
    exit 0
fi

printf '\nTaking a closer look at %s.\n' "${suspects//,/, }"
measure --solver "$suspects"
"$hanoi" diff "$work/runs/old" "$work/runs/new" --fail-above $limit || exit
