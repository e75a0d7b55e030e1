#!/usr/bin/env bash
# Usage: scripts/refresh-reference.sh [report | builds]
#
# Measures the committed figures again: reports/reference, reports/builds, or by default both. Run
# it on a quiet machine, and then update the figures in README.md and docs/.
set -euo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
[[ $# -le 1 && ${1:-report} =~ ^(report|builds)$ ]] || misused
cd "$(dirname "$0")/.."

if [[ ${1-} != builds ]]; then
    cargo run --release -- report --out reports/reference
    if grep -q 'Warning' reports/reference/report.md; then
        echo "The run has a warning, so it is not fit to be the reference. Try again." >&2
        exit 1
    fi
fi
if [[ ${1-} != report ]]; then
    scripts/builds.sh reports/latest/builds
    mkdir -p reports/builds
    cp reports/latest/builds/compare.{csv,svg} reports/builds
fi
