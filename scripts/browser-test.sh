#!/usr/bin/env bash
# Lints the study page's JavaScript, then tests the page and the reference report in Chromium.
# Needs Node.js 20, and Chromium on the PATH or in $CHROMIUM. With SCREENSHOT=docs/study.png it also
# takes the README's picture.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=scripts/browser
npm ci --silent --prefix "$tools"
"$tools/node_modules/.bin/eslint" --config "$tools/eslint.config.js" --max-warnings 0 .
"$tools/node_modules/.bin/tsc" --checkJs --project "$tools"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cargo run --quiet -- study --out "$scratch/study.html"

CHROMIUM=${CHROMIUM:-$(command -v chromium)} \
    STUDY_PAGE=$scratch/study.html \
    REPORT_PAGE=$PWD/reports/reference/report.html \
    node --test "$tools/pages.test.js"
