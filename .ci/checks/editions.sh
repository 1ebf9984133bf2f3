#!/usr/bin/env bash
# Plays the games' keyboard tests on the 128K editions too. The manuals' pictures are the 48K's.
set -euo pipefail
cd "$(dirname "$0")/../.."

ZXKIT_EDITION=128 cargo test --quiet --test reversi_game --test draughts_game -- --skip manual::
