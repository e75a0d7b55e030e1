#!/usr/bin/env bash
# Usage: scripts/is-it-faster.sh [REVISION [REPORT-FLAG...]]
#
# Builds a git revision (by default HEAD) and the working tree, times their solvers in the same
# rounds, and says which have changed. The flags replace those of the default measurement, which is
#   --disks 13-14 --workload visit --processes 16 --seconds 20
#
# Exit status: 1 if a solver is more than 1.5% slower, and again in a second measurement; 2 if
# something could not be built or measured; otherwise 0.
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

# Shows the changes, and lists the solvers that are slower in the file $1.
measure() {
    "$hanoi" report --out "$work/runs" "${flags[@]}" \
        --runner "old='$work/target/release/hanoi' runner" --runner "new='$hanoi' runner" >"$work/log" || {
        cat "$work/log" >&2
        exit 2
    }
    "$hanoi" diff "$work/runs/old" "$work/runs/new" --fail-above 1.5 | tee "$work/diff" || (($? == 1))
    sed -n 's/^Regressed by more than [^:]*: //p' "$work/diff" |
        awk '{ gsub(/, [-+][0-9.]*%\)(, | and )?/, ")\n"); printf "%s", $0 }' | sort >"$1"
}

measure "$work/first"
[[ -s $work/first ]] || exit 0
# Among many solvers, one will now and then look slower by chance. It will not do so twice.
printf '\nMeasuring again, to be sure.\n'
measure "$work/second"
slower=$(comm -12 "$work/first" "$work/second")
if [[ -n $slower ]]; then
    printf '\nSlower than %s, both times:\n%s\n' "$revision" "$slower"
    exit 1
fi
printf '\nNo solver was slower both times.\n'
