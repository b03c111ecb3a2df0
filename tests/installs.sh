#!/usr/bin/env bash
# Installs the committed Trestle in each way that needs no checkout, and runs the demo on what that gives, from
# another folder. `make test-install` runs it. The three builds share their dependencies.
set -euo pipefail
top=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
target=$(realpath -m "${CARGO_TARGET_DIR:-$top/target}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

demo() {
  echo "== $1"
  "$2/trestle-controller" --version
  TRESTLE_BINARIES=$2 "$target/debug/trestle-stack" demo | tail -n 1
}

cargo install --quiet --locked --git "file://$top" --target-dir "$target" --root git trestle-bridge trestle-controller
demo "cargo install --git" "$scratch/git/bin"

# The archives name each other by version, and no registry has them, so they are pointed at one another.
cargo package --quiet --locked --no-verify --manifest-path "$top/Cargo.toml" --workspace --exclude trestle-tests \
  --target-dir packaged
for archive in packaged/package/*.crate; do tar -xf "$archive"; done
patches=()
for library in trestle-proto trestle-telemetry; do
  patches+=(--config "patch.crates-io.$library.path='$(echo "$scratch/$library"-[0-9]*)'")
done
for program in trestle-bridge trestle-controller; do
  cargo install --quiet "${patches[@]}" --path "$program"-[0-9]* --target-dir "$target" --root crates
done
demo "the archives of cargo package" "$scratch/crates/bin"

mkdir dist
tar -xf "$(make --silent --no-print-directory -C "$top" dist | tail -n 1)" -C dist --strip-components 1
demo "make dist" "$scratch/dist/bin"
