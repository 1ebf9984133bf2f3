#!/usr/bin/env bash
# Prints the games' line coverage, from what the tests have recorded.
set -euo pipefail
cd "$(dirname "$0")/../.."

: "${ZXKIT_COVERAGE:?set it to a folder, and run the tests first}"
cargo run --quiet -- test --gathered "$ZXKIT_COVERAGE" --min-coverage 95
