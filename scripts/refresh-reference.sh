#!/usr/bin/env bash
# Usage: scripts/refresh-reference.sh [report | builds | deep]
#
# Measures the committed figures again: reports/reference, reports/builds, reports/deep, or by
# default all three. Run it on a quiet machine, and then update the figures in README.md and docs/.
set -euo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
[[ $# -le 1 && ${1:-report} =~ ^(report|builds|deep)$ ]] || misused
cd "$(dirname "$0")/.."

refuse_if_warned() {
    if grep -q 'Warning' "$1"; then
        echo "The run has a warning, so it is not fit to be the reference. Try again." >&2
        exit 1
    fi
}

if [[ ${1:-report} == report ]]; then
    cargo run --release -- report --out reports/reference
    refuse_if_warned reports/reference/report.md
fi
if [[ ${1:-builds} == builds ]]; then
    scripts/builds.sh reports/latest/builds
    mkdir -p reports/builds
    cp reports/latest/builds/compare.{csv,svg} reports/builds
fi
if [[ ${1:-deep} == deep ]]; then
    cargo run --release --example deep
    refuse_if_warned reports/deep/summary.md
fi
