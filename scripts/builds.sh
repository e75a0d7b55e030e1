#!/usr/bin/env bash
# Usage: scripts/builds.sh [DIR [REPORT-FLAG...]]
#
# Measures the solvers in four Rust builds, in Java and in Python, all in the same rounds, and
# compares them. The runs and compare.html go to DIR, by default reports/latest/builds.
#
#   debug      cargo build
#   size       release with opt-level=s
#   release    cargo build --release
#   installed  release as an installed package builds it: 16 codegen units, functions not aligned
#
# Needs a JDK 17, Python 3.9 and a quiet machine. It measures for about 6 minutes, after building.
set -euo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
[[ ${1-} != -* ]] || misused
out=$(mkdir -p "${1:-reports/latest/builds}" && cd "${1:-reports/latest/builds}" && pwd)
shift $(($# > 0))
cd "$(dirname "$0")/.."

target=${CARGO_TARGET_DIR:-target}
cargo build --bin hanoi
cargo build --bin hanoi --release
cargo build --bin hanoi --release --target-dir "$target/size" --config 'profile.release.opt-level="s"'
# An empty RUSTFLAGS overrides .cargo/config.toml, which a package does not carry.
RUSTFLAGS='' cargo build --bin hanoi --release --target-dir "$target/installed" \
    --config 'profile.release.codegen-units=16'

"$target/release/hanoi" report --out "$out" "$@" \
    --runner "debug='$target/debug/hanoi' runner" \
    --runner "size='$target/size/release/hanoi' runner" \
    --runner "release='$target/release/hanoi' runner" \
    --runner "installed='$target/installed/release/hanoi' runner" \
    --runner "java=java benches/ports/Hanoi.java" \
    --runner "python=python3 benches/ports/hanoi.py"
