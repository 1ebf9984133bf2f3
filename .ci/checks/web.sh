#!/usr/bin/env bash
# The committed web player must be what its sources compile to. Then it is linted, and played in
# Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT

web/build "$fresh"
if ! diff --recursive --brief "$fresh" crates/cli/commands/web/compiled; then
  echo "The compiled player is out of date: run web/build and cargo run, and commit what they write." >&2
  echo "It was made by $(cat crates/cli/commands/web/compiled/compiler.txt), and this is $(rustc --version)." >&2
  exit 1
fi
if grep --text --quiet --fixed-strings -e "$PWD/" -e "${CARGO_HOME:-$HOME/.cargo}" -e registry/src "$fresh"/*; then
  echo "The compiled player holds a path of this machine." >&2
  exit 1
fi
echo "ok      the compiled player is current"

cargo fmt --check --manifest-path web/bindgen/Cargo.toml
export CARGO_TARGET_DIR=$PWD/target/web
cargo clippy --quiet --locked --manifest-path web/bindgen/Cargo.toml -- -D warnings
cargo clippy --quiet --locked --package zx-web --target wasm32-unknown-unknown -- -D warnings
unset CARGO_TARGET_DIR

cargo build --quiet --locked
npm --prefix web run --silent lint
npm --prefix web test --silent
