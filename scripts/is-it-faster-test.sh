#!/usr/bin/env bash
# Usage: scripts/is-it-faster-test.sh
#
# Tests what is-it-faster.sh concludes. The two builds are stood in for by runners that make up their
# times, so the result does not depend on the machine.
set -euo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
(($# == 0)) || misused
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo build --quiet --release --bin hanoi
REAL_HANOI=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/release/hanoi
export REAL_HANOI

old=$scratch/target/is-it-faster/target/release/hanoi
new=$scratch/target/release/hanoi
mkdir -p "$scratch/bin" "${old%/*}" "${new%/*}"
printf '#!/bin/sh\n' >"$scratch/bin/cargo"
# It calls tail-loop "my loop", since a name may hold a space.
cat >"$new" <<'END'
#!/usr/bin/env bash
[[ $1 == runner ]] || exec "$REAL_HANOI" "$@"
[[ $0 != */is-it-faster/* ]] || LOOP_COST=1000
while read -r request; do
    read -r verb _ iterations disks solver <<<"$request"
    case $verb/$solver in
    hello/*) "$REAL_HANOI" runner <<<"$request" | sed 's/^@solver tail-loop$/@solver my loop/' ;;
    "time/my loop") echo "@ok $((iterations * LOOP_COST << disks))" ;;
    time/*) echo "@ok $((iterations * 1000 << disks))" ;;
    *) printf 'hello 1\n%s\n' "${request/my loop/tail-loop}" | "$REAL_HANOI" runner | sed '1,/^@ok/d' ;;
    esac
done
END
chmod +x "$new" "$scratch/bin/cargo"
cp "$new" "$old"

# Takes the cost of "my loop" against 1000 before, the exit status, a line of the output, and flags.
expect() {
    local status=0
    LOOP_COST=$1 PATH=$scratch/bin:$PATH CARGO_TARGET_DIR=$scratch/target \
        scripts/is-it-faster.sh HEAD --quick --disks 4 --workload visit "${@:4}" >"$scratch/said" 2>&1 || status=$?
    if ((status != $2)) || ! grep -qF -- "$3" "$scratch/said"; then
        cat "$scratch/said" >&2
        echo "Expected status $2 and \"$3\"; the status was $status." >&2
        exit 1
    fi
}

expect 1000 0 'No solver seems over 1.5% slower' --solver 'my loop,counting'
expect 1010 0 'No solver seems over 1.5% slower' --solver 'my loop,counting'
expect 900 0 '-10.0%' --solver 'my loop,counting'
expect 1030 1 'Regressed by more than 1.5%: my loop (visit, +3.0%)' --solver 'my loop' --solver=counting
if grep -q '^counting,' "$scratch/target/is-it-faster/runs/new/samples.csv"; then
    echo "The second look timed a solver that was no suspect." >&2
    exit 1
fi
expect 1000 2 'no-such-solver' --solver no-such-solver
