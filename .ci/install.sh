#!/usr/bin/env bash
# Installs zxkit from a git URL and from its packages. In an empty folder, each copy must build
# the committed tapes.
set -euo pipefail
cd "$(dirname "$0")/.."

project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Unoptimised, and sharing one target folder, so that the dependencies compile once and quickly.
export CARGO_TARGET_DIR=$work/target CARGO_INCREMENTAL=0 RUSTFLAGS='-C opt-level=0 -C debuginfo=0'

# check ROUTE CARGO-INSTALL-OPTION...
check() {
  local route=$1
  shift
  cargo install --quiet --debug --root "$work/$route" "$@"
  mkdir "$work/$route/empty"
  (cd "$work/$route/empty" && ../bin/zxkit >/dev/null)
  diff --recursive --brief "$work/$route/empty/tapes" "$project/tapes"
  echo "ok      installed from $route"
}

check git --locked --git "file://$project" zxkit

cargo package --quiet --workspace --exclude zx-web --no-verify --allow-dirty
mkdir "$work/unpacked"
cd "$work/unpacked"
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  tar xzf "$package"
done
root=$(echo zxkit-[0-9]*)
{
  printf '\n[patch.crates-io]\n'
  for library in zxkit-[a-z]*; do
    echo "${library%-*} = { path = \"../$library\" }"
  done
} >>"$root/Cargo.toml"
check packages --locked --path "$root"
