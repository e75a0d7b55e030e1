#!/usr/bin/env bash
# Usage: scripts/install-test.sh
#
# Installs the committed code in both ways that users can, and tries each from an empty folder.
set -euo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
(($# == 0)) || misused
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A fresh target folder, or packages would be verified against stale builds of their siblings.
export CARGO_TARGET_DIR=$scratch/target

try_installed() (
    export PATH=$1/bin:$PATH
    mkdir "$1/empty"
    cd "$1/empty"
    hanoi report --quick >/dev/null
    hanoi study
    hanoi solve 5 | hanoi check
    echo "pub fn depth(n: u32) -> u32 { if n == 0 { 0 } else { 1 + depth(n - 1) } }" | hanoi convert - >converted.rs
    grep -q loop converted.rs
    test -s reports/latest/report.html
    test -s hanoi-study.html
)

cd "$scratch"
cargo install --quiet --git "file://$root" --locked --root "$scratch/from-git"
try_installed "$scratch/from-git"

git clone --quiet "$root" checkout
(cd checkout && cargo package --quiet --workspace --locked)
rm -rf checkout

# No registry has the packages, so each is unpacked and stands in for its published self.
mkdir packages
patches=()
for package in "$CARGO_TARGET_DIR"/package/hanoi-*.crate; do
    tar -xzf "$package" -C packages
    folder=$(basename "$package" .crate)
    case ${folder%-*} in
    hanoi-harness) harness=$scratch/packages/$folder ;;
    hanoi-benches) ;;
    *) patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/packages/$folder'") ;;
    esac
done
cargo install --quiet --path "$harness" --root "$scratch/from-packages" "${patches[@]}"
try_installed "$scratch/from-packages"
echo "Both installations work."
