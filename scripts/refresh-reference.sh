#!/usr/bin/env bash
# Measures reports/reference/ again. Run it on a quiet machine, and then update the figures in
# README.md and docs/method.md.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo run --release -- report --out reports/reference
if grep -q 'Warning' reports/reference/report.md; then
    echo "The run has a warning, so it is not fit to be the reference. Try again." >&2
    exit 1
fi
