#!/usr/bin/env bash
# Runs ZEXDOC and ZEXALL, which come in the crate iz80, and lints the CPU benchmark.
set -euo pipefail
cd "$(dirname "$0")/../.."

bench=(--manifest-path benches/cpu/Cargo.toml)
cargo fmt "${bench[@]}" --check
cargo clippy --quiet --locked "${bench[@]}" -- -D warnings
iz80=$(cargo metadata --locked --format-version 1 "${bench[@]}" | grep -o '"[^"]*/iz80-[^"/]*/Cargo.toml"')
exercisers=$(dirname "${iz80//\"/}")/tests/res

cargo build --quiet
exercise() {
  local report passed
  report=$(cargo run --quiet -- run --cpm "$exercisers/$1.com")
  passed=$(grep -c 'OK$' <<<"$report" || true)
  echo "$1: $passed of 67 groups pass"
  if [ "$passed" != 67 ]; then
    echo "$report"
    return 1
  fi
}
exercise zexdoc &
exercise zexall
wait $!
