#!/usr/bin/env bash
# Boots both games' tapes, and those of a program with banks, in Fuse: on every model and by every
# way of starting them.
# Sinclair's ROMs come from Debian's non-free package spectrum-roms, unpacked under target/.
set -euo pipefail
cd "$(dirname "$0")/../.."

cache=$PWD/target/spectrum-roms
roms=$cache/usr/share/spectrum-roms
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The system's own sources with non-free for their component, kept apart from its package lists.
fetch_roms() {
  mkdir -p "$work"/apt/{parts,lists/partial,cache}
  sed 's/^Components:.*/Components: non-free/' /etc/apt/sources.list.d/debian.sources \
    >"$work/apt/parts/non-free.sources"
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/apt/parts"
    -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache")
  "${apt[@]}" update
  (cd "$work/apt" && "${apt[@]}" download spectrum-roms)
  dpkg --extract "$work"/apt/spectrum-roms_*.deb "$cache"
}
[ -f "$roms/plus3-3.rom" ] || fetch_roms

# Fuse looks for ROMs in its home. Its typist enters LOAD only for a ROM that it found by itself.
ln -s "$roms" "$work/.spectrum-roms"

cargo run --quiet -- build --out "$work" >/dev/null

REACHED=42
failures=0

# Debugger commands that hand BASIC a line, a key at a time, through LAST_K and FLAGS.
typing() {
  local line=$1$'\r' index
  for ((index = 0; index < ${#line}; index++)); do
    echo "break time 1000 if spectrum:frames == $((200 + 10 * index))"
    printf 'commands %d\nset 23560 %d\n' $((index + 3)) "'${line:index:1}"
    printf 'set 23611 ([23611] | 32)\ncontinue\nend\n'
  done
}

# boot PROGRAM FILE WHAT FUSE-OPTION...: passes if the program gets past main to reading keys, or
# to the label GOAL if that is set. If TYPE is set, that line is typed.
boot() {
  local game=$1 file=$2 what=$3 status=0 main keys
  shift 3
  main=$(awk '$1 == "main" { print $3 }' "$work/$game.sym")
  keys=$(awk -v goal="${GOAL:-key_poll}" '$1 == goal { print $3 }' "$work/$game.sym")
  local script="set \$started 0
break $main
commands 1
set \$started 1
continue
end
break $keys if \$started == 1
commands 2
exit $REACHED
end${TYPE:+
$(typing "$TYPE")}"
  HOME=$work XDG_CONFIG_HOME=$work SDL_VIDEODRIVER=dummy timeout --signal=KILL 120 \
    fuse-sdl --no-sound --speed 100000 --debugger-command "$script" "$@" "$work/$file" \
    >"$work/log" 2>&1 || status=$?
  if [ "$status" = "$REACHED" ]; then
    echo "ok      $file on $what"
  else
    echo "FAILED  $file on $what (status $status)"
    cat "$work/log"
    failures=$((failures + 1))
  fi
}

# The typist enters LOAD "" CODE if a tape starts with a header for code. NAME-code.tap has one with
# a bad checksum, so the ROM passes over it and goes on to the whole of the real tape.
add_decoy() {
  { printf '\x13\0\0\x03decoy     \x01\0\0\x80\0\x80\0' && cat "$work/$1.tap"; } >"$work/$1-code.tap"
}

for game in reversi draughts; do
  add_decoy $game

  for machine in 48 128 plus2 plus2a plus3; do
    boot $game $game.tap "$machine, LOAD \"\" or the menu" --machine $machine
    boot $game $game-code.tap "$machine, LOAD \"\" CODE" --machine $machine
    boot $game $game.tzx "$machine" --machine $machine
  done
  opense=(--rom-48 /usr/share/spectrum-roms/opense.rom)
  TYPE='load ""' boot $game $game.tap 'OpenSE, load ""' "${opense[@]}"
  TYPE='load ""code' boot $game $game.tap 'OpenSE, load ""code' "${opense[@]}"
  TYPE='load ""code' boot $game $game.tzx 'OpenSE' "${opense[@]}"
  boot $game $game-code.tap '48 with Interface 1' --interface1
  boot $game $game-code.tap '48, every pulse played' --no-traps --no-accelerate-loader
  boot $game $game.z80 '48'
done

# This program checks its own banks.
assemble=(cargo run --quiet -- asm tests/tapes/banks.asm)
"${assemble[@]}" -o "$work/plain.tap" -o "$work/banks.z80" -o "$work/banks.szx" --sym "$work/banks.sym"
"${assemble[@]}" -o "$work/packed.tap" -o "$work/turbo.tzx" --autostart --turbo
add_decoy packed
GOAL=passed
for machine in 128 plus2 plus2a plus3; do
  boot banks plain.tap "$machine, the menu" --machine $machine
  boot banks packed-code.tap "$machine, LOAD \"\" CODE" --machine $machine
  boot banks turbo.tzx "$machine" --machine $machine
done
boot banks packed.tap 'plus3, every pulse played' --machine plus3 --no-traps --no-accelerate-loader
boot banks banks.z80 128
boot banks banks.szx 128
[ "$failures" = 0 ]
