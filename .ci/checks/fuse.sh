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

symbol() {
  awk -v name="$2" '$1 == name { print $3 }' "$work/$1.sym"
}

# run_fuse WHAT SCRIPT FUSE-ARGUMENT...: passes if the debugger's script exits with REACHED.
run_fuse() {
  local what=$1 script=$2 status=0
  shift 2
  HOME=$work XDG_CONFIG_HOME=$work SDL_VIDEODRIVER=dummy timeout --signal=KILL 120 \
    fuse-sdl --no-sound --speed 100000 --debugger-command "$script" "$@" >"$work/log" 2>&1 || status=$?
  if [ "$status" = "$REACHED" ]; then
    echo "ok      $what"
  else
    echo "FAILED  $what (status $status)"
    cat "$work/log"
    failures=$((failures + 1))
  fi
}

# boot PROGRAM FILE WHAT FUSE-OPTION...: passes if the program gets past main to reading keys, or
# to the label GOAL if that is set. If TYPE is set, that line is typed.
boot() {
  local game=$1 file=$2 what=$3 main keys
  shift 3
  main=$(symbol "$game" main)
  keys=$(symbol "$game" "${GOAL:-key_poll}")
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
  run_fuse "$file on $what" "$script" "$@" "$work/$file"
}

# The typist enters LOAD "" CODE if a tape starts with a header for code. NAME-code.tap has one with
# a bad checksum, so the ROM passes over it and goes on to the whole of the real tape.
add_decoy() {
  { printf '\x13\0\0\x03decoy     \x01\0\0\x80\0\x80\0' && cat "$work/$1.tap"; } >"$work/$1-code.tap"
}

# plays GAME WHAT KEYS CONDITION FUSE-OPTION...: gives a game one key each time that it waits, and
# passes if it then waits with the condition true.
plays() {
  local game=$1 what=$2 keys=$3 condition=$4 step script
  shift 4
  local idle=$(symbol "$game" key_idle)
  script="set \$step 0
break $idle if \$step == ${#keys}
commands 1
exit 41 + ($condition)
end"
  # The last key comes first, so that one wait sets off only one of them.
  for ((step = ${#keys} - 1; step >= 0; step--)); do
    script+="
break $idle if \$step == $step
commands $((${#keys} - step + 1))
set $(symbol "$game" key_queue) $(printf %d "'${keys:step:1}")
set $(symbol "$game" key_queue_out) 0
set $(symbol "$game" key_queue_in) 1
set \$step $((step + 1))
continue
end"
  done
  run_fuse "$game.z80 $what" "$script" "$@" "$work/$game.z80"
}

for game in reversi draughts; do
  add_decoy $game
  add_decoy $game-128
  for machine in 128 plus2 plus2a plus3; do
    boot $game-128 $game-128.tap "$machine, the menu" --machine $machine
    boot $game-128 $game-128.tzx "$machine" --machine $machine
  done
  boot $game-128 $game-128-code.tap '128, LOAD "" CODE' --machine 128
  boot $game-128 $game-128.z80 128

  # Saves, switches the marks off, and loads; then loads a tape of three moves, pulse by pulse.
  moves=$([ $game = reversi ] && echo f5d6c3 || echo '11-15 23-19 8-11')
  cargo run --quiet -- $game import "$moves" -o "$work/saved.tap"
  for edition in $game $game-128; do
    plays $edition 'saves and loads' $'\r\r\rW\r\rVQ\rL\r' "[$(symbol $edition setting_marks)] == 1"
    plays $edition 'loads an imported game' $'L\r' "[$(symbol $edition record_played)] == 3" \
      --no-traps --no-accelerate-loader --no-auto-load --tape "$work/saved.tap"
  done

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
