#!/usr/bin/env bash
# Usage: scripts/install-test.sh
#
# Installs the committed code in both ways that users can, and tries each from an empty folder:
# the `hanoi` command, and `#[iterative]` as a dependency of a new package.
set -euo pipefail
# shellcheck source=scripts/usage.sh
source "$(dirname "$0")/usage.sh"
(($# == 0)) || misused
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A fresh target folder, or packages would be verified against stale builds of their siblings.
export CARGO_TARGET_DIR=$scratch/target

# A program that overflows its stack, unless depth() has become a loop.
recursion="fn depth(n: u32) -> u32 { if n == 0 { 0 } else { 1 + depth(n - 1) } }
fn main() { assert_eq!(depth(10_000_000), 10_000_000); }"

try_installed() (
    export PATH=$1/bin:$PATH
    mkdir "$1/empty"
    cd "$1/empty"
    hanoi report --quick >/dev/null
    hanoi study
    hanoi solve 5 | hanoi check
    test -s reports/latest/report.html
    test -s hanoi-study.html

    echo "$recursion" | hanoi convert - >converted.rs
    rustc converted.rs
    ./converted

    cargo new --quiet --vcs none deep
    echo "$recursion" >deep/src/main.rs
    hanoi convert deep --write --allow-dirty
    cargo run --quiet --manifest-path deep/Cargo.toml
)

# Takes a folder, where the dependency comes from, and any flags for Cargo.
try_attribute() (
    cargo new --quiet --vcs none "$1/marked"
    cd "$1/marked"
    echo "hanoi-iterative = { $2 }" >>Cargo.toml
    echo "#[hanoi_iterative::iterative] $recursion" >src/main.rs
    cargo run --quiet "${@:3}"
)

cd "$scratch"
cargo install --quiet --git "file://$root" --locked --root "$scratch/from-git"
try_installed "$scratch/from-git"
try_attribute "$scratch/from-git" "git = 'file://$root'"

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
    hanoi-iterative) iterative=$scratch/packages/$folder ;;
    hanoi-benches) ;;
    *) patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/packages/$folder'") ;;
    esac
done
cargo install --quiet --path "$harness" --root "$scratch/from-packages" "${patches[@]}"
try_installed "$scratch/from-packages"
try_attribute "$scratch/from-packages" "path = '$iterative'" "${patches[@]}"
echo "Both installations work."
