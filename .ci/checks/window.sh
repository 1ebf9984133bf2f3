#!/usr/bin/env bash
# The window and its sound have code for systems that the tests do not run on. This builds and tests
# the `sound` feature, and checks the code for Windows and macOS, which cannot be linked here.
set -euo pipefail
cd "$(dirname "$0")/../.."

# With all of the workspace's features, what has been compiled already is used again.
cargo clippy --quiet --locked --workspace --all-targets --features sound -- -D warnings
cargo test --quiet --locked --package zxkit --package zxkit-zx-window --features sound --lib
echo "ok      the sound feature"

for target in x86_64-pc-windows-gnu aarch64-apple-darwin; do
  rustup target list --installed | grep -qx "$target" || rustup target add "$target"
  cargo clippy --quiet --locked --package zxkit-zx-window --target "$target" -- -D warnings
  echo "ok      $target"
done
