#!/usr/bin/env bash
# Usage: scripts/speed.sh [ROUNDS]
#
# Measures the speed figures in docs/method.md that `hanoi report` does not cover. Contestants take
# turns, and each figure is the median of its rounds, by default 7. Needs Bash 5 and a quiet machine.
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
[[ $# -le 1 && ${1:-7} =~ ^[1-9][0-9]*$ ]] || misused
cd "$(dirname "$0")/.."

rounds=${1:-7}
cargo build --quiet --release --bin hanoi --example writeln
release=${CARGO_TARGET_DIR:-target}/release
hanoi=$release/hanoi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

bytes=$("$hanoi" solve 28 | wc -c)
"$hanoi" solve 24 >"$scratch/moves"
"$hanoi" solve 24 --format 'Step {step}: disk {disk}: {from} --> {to}' >"$scratch/steps"

fast() { "$hanoi" solve 28 | cat; }
plain() { "$hanoi" solve 28 --plain-writes | cat; }
zeros() { head -c "$bytes" /dev/zero | cat; }
# An eighth of the moves, which is long enough to time.
writeln() { "$release/examples/writeln" 25 | cat; }
one_job() { "$hanoi" verify --disks 0-24 --jobs 1; }
two_jobs() { "$hanoi" verify --disks 0-24 --jobs 2; }
check() { "$hanoi" check "$scratch/moves"; }
steps() { "$hanoi" check "$scratch/steps"; }

# Each line of this file is a round, with the seconds of each contestant in this order.
for _ in $(seq "$rounds"); do
    for contestant in fast plain zeros writeln one_job two_jobs check steps; do
        start=$EPOCHREALTIME
        "$contestant" >/dev/null
        awk "BEGIN { printf \"%f \", $EPOCHREALTIME - $start }"
    done
    echo
done >"$scratch/rounds"

# Prints the median and the range over the rounds of an expression in the contestants' times.
figure() {
    awk "{ fast = \$1; plain = \$2; zeros = \$3; writeln = \$4; one_job = \$5; two_jobs = \$6; check = \$7; steps = \$8; print $2 }" \
        "$scratch/rounds" | sort -g |
        awk -v label="$1" '{ all[NR] = $1 }
            END { printf "%-62s %6.2f  (%.2f to %.2f)\n", label, all[int((NR + 1) / 2)], all[1], all[NR] }'
}

figure "solve 28 | cat: GB/s" "$bytes / fast / 1e9"
figure "  times faster, per move, than recursion with writeln!" "8 * writeln / fast"
figure "  times faster than head -c" "zeros / fast"
figure "  with --plain-writes: time over that of head -c" "plain / zeros"
figure "verify --disks 0-24: times faster with two jobs than with one" "one_job / two_jobs"
figure "check, 24 disks: million moves a second" "16.777215 / check"
figure "  with a step number on each line" "16.777215 / steps"

"$hanoi" report --disks 12-24 --workload visit --solver closed-form,parallel --out "$scratch/run" >/dev/null 2>&1
echo "parallel: times faster than closed-form, by disks"
awk -F, '$1 == "closed-form" { serial[$3] = $11 }
    $1 == "parallel" { printf "  %d: %.2f", $3, serial[$3] / $11 } END { print "" }' "$scratch/run/time.csv"
