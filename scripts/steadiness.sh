#!/usr/bin/env bash
# Usage: scripts/steadiness.sh [DIR]
#
# Makes six default reports in DIR (by default reports/latest/steadiness), every other one beside
# two busy processes for each core, and says how well their figures repeat. Reports that are
# already in DIR are used again. It takes about 5 minutes.
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
[[ $# -le 1 && ${1-} != -* ]] || misused
out=$(mkdir -p "${1:-reports/latest/steadiness}" && cd "${1:-reports/latest/steadiness}" && pwd)
cd "$(dirname "$0")/.."
cargo build --quiet --release --bin hanoi
hanoi=${CARGO_TARGET_DIR:-target}/release/hanoi

report() (
    trap 'jobs -p | xargs kill 2>/dev/null || true' EXIT
    if [[ $1 == busy-* ]]; then
        for _ in $(seq $((2 * $(getconf _NPROCESSORS_ONLN)))); do
            while :; do :; done &
        done
    fi
    SECONDS=0
    "$hanoi" report --out "$out/$1" >/dev/null 2>&1
    echo "$1 took $SECONDS s"
)

runs=(quiet-1 busy-1 quiet-2 busy-2 quiet-3 busy-3)
for run in "${runs[@]}"; do
    if [[ -f $out/$run/run.json ]]; then "$hanoi" plot "$out/$run" >/dev/null; else report "$run"; fi
    sed -n "s/^> \*\*Warning.\*\*/$run:/p" "$out/$run/report.md"
done

# Solver, ratio, and the ends of its interval.
rows=$(cd "$out" && awk -F, '$2 == "visit" && $1 != "from-to-other" { print $1, $7, $8, $9 }' "${runs[@]/%//ranking.csv}")
echo "Largest visit ratio over smallest:"
awk '!($1 in low) || $2 < low[$1] { low[$1] = $2 } $2 > high[$1] { high[$1] = $2 }
    END { for (s in low) printf "  %-16s %5.1f%%\n", s, 100 * (high[s] / low[s] - 1) }' <<<"$rows" | sort -k2 -g
rows=$(grep -v '^parallel ' <<<"$rows")
awk '{ solver[NR] = $1; ratio[NR] = $2; low[NR] = $3; high[NR] = $4 }
    END {
        for (a in solver) for (b in solver) if (a != b && solver[a] == solver[b]) {
            pairs++
            held += low[a] <= ratio[b] && ratio[b] <= high[a]
        }
        printf "Without parallel, one interval holds another ratio in %d of %d pairs\n", held, pairs
    }' <<<"$rows"
awk '{ print 100 * ($4 / $3 - 1) }' <<<"$rows" | sort -g |
    awk '{ width[NR] = $1 } END { printf "The median interval is %.1f%% wide\n", width[int((NR + 1) / 2)] }'

failures=0
for old in "${runs[@]}"; do
    for new in "${runs[@]}"; do
        said=$("$hanoi" diff "$out/$old" "$out/$new" --fail-above 5) && continue
        echo "  $old to $new: ${said##*$'\n'}"
        failures=$((failures + 1))
    done
done
echo "diff --fail-above 5 fails on $failures of 30 pairs"
