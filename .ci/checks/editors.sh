#!/usr/bin/env bash
# Lints and packs the VS Code extension, and talks to `zxkit lsp` and `zxkit dap` with real clients.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --quiet --locked
export ZXKIT=$PWD/target/debug/zxkit

(
  cd editors/vscode
  npm ci --silent --no-audit --no-fund
  npm run --silent lint
  npm test --silent
  npm run --silent package
)

# The manual's lines need Neovim 0.11, which is newer than Debian's.
if ! nvim --clean --headless -c "if !has('nvim-0.11') | cquit | endif" -c quit 2>/dev/null; then
  [ -x target/nvim/bin/nvim ] || micromamba create --quiet --yes --prefix "$PWD/target/nvim" --channel conda-forge 'nvim>=0.11'
  PATH=$PWD/target/nvim/bin:$PATH
fi
PATH=$PWD/target/debug:$PATH nvim --clean --headless -l editors/neovim/test.lua

[ -x target/python/bin/mypy ] || { python3 -m venv target/python && target/python/bin/pip install --quiet --disable-pip-version-check mypy ruff; }
target/python/bin/ruff check --quiet --no-cache benches/lsp.py
target/python/bin/ruff format --quiet --no-cache --check --line-length 100 benches/lsp.py
target/python/bin/mypy --strict --cache-dir target/python/cache benches/lsp.py
