#!/usr/bin/env bash
# Times `zxkit asm` beside its peers, whole processes, on the sources of ../shared/asm/make_bench.py,
# and then alone on sources of one and ten times the size.
# Needs hyperfine, GNU time, pasmo and binutils-z80; sjasmplus joins in if it is on the path.
# Given a folder with clones of the three public projects named at the end, it times those too.
# It makes a release build, unless the variable ZXKIT has the full path of one.
set -euo pipefail
projects=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
[ -n "${ZXKIT:-}" ] || cargo build --release --quiet
zxkit=${ZXKIT:-$PWD/target/release/zxkit}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 ../shared/asm/make_bench.py "$work"
cd "$work"

# Prints a command's median wall time, mean CPU time and peak memory.
measure() {
  local name=$1 runs=$2 command=$3
  hyperfine --shell=none --warmup 1 --runs "$runs" --export-csv times.csv "${command//\'/\\\'}" >/dev/null 2>&1
  # shellcheck disable=SC2086
  /usr/bin/time -f %M -o memory $command >/dev/null 2>&1
  awk -F, -v name="$name" -v kib="$(cat memory)" \
    'NR == 2 { printf "  %-22s %8.1f ms wall %8.1f ms CPU %7.1f MiB\n", name, $4 * 1000, ($5 + $6) * 1000, kib / 1024 }' times.csv |
    tee -a results
}

for source in base big; do
  echo "$source.asm"
  measure zxkit 30 "$zxkit asm $source.asm -o zxkit.bin"
  measure 'GNU as' 30 "z80-unknown-coff-as $source.asm -o gnu.o"
  measure 'GNU ld' 30 'z80-unknown-coff-ld -Ttext 0 --oformat binary gnu.o -o gnu.bin'
  tail -3 results | awk '{ ms[NR] = substr($0, 25, 9) }
    END { printf "  zxkit is %.1f times as fast as GNU as and ld\n", (ms[2] + ms[3]) / ms[1] }'
  measure pasmo 3 "pasmo $source.asm pasmo.bin"
  cmp zxkit.bin gnu.bin
  cmp zxkit.bin pasmo.bin
  if command -v sjasmplus >/dev/null; then
    measure sjasmplus 3 "sjasmplus --raw=sjasmplus.bin $source.asm"
    cmp zxkit.bin sjasmplus.bin
  fi
done

echo 'growth'
for size in 30000 300000; do
  awk -v size="$size" 'BEGIN {
    print " dd c0"
    for (i = 0; i < size; i++) print "c" i " equ c" i + 1 " + 1"
    print "c" size " equ 0"
  }' >chain.asm
  measure "$size forward constants" 10 "$zxkit asm chain.asm -o zxkit.bin"
  awk -v size="$size" 'BEGIN {
    print "sum = 0\nstep macro amount\n.here:\nsum = sum + amount + .here\n endm"
    for (i = 0; i < size; i++) print " step " i % 7
    print " dd sum"
  }' >calls.asm
  measure "$size macro calls" 10 "$zxkit asm calls.asm -o zxkit.bin"
done

# Times a copy of a project, with its own arguments, under both tools, and compares what they save.
project() {
  local repository=$1 outputs=$2 arguments=$3 tool
  echo "$repository"
  for tool in zxkit sjasmplus; do
    cp -r "$projects/"*"${repository#*/}" "$tool"
    mkdir -p "$tool/$outputs"
  done
  (cd zxkit && measure zxkit 10 "$zxkit sjasmplus $arguments")
  (cd sjasmplus && measure sjasmplus 10 "sjasmplus $arguments")
  diff --recursive --brief --exclude '*.lst' --exclude '*.map' {zxkit,sjasmplus}/"$outputs"
  rm -rf zxkit sjasmplus
}

if [ -n "$projects" ]; then
  project Bedazzle/Bards-tale recompile '--syntax=abF --msg=err BT_main.asm'
  project maciejmiklas/jetman-in-space bin 'src/main.asm --lst=bin/game.lst --zxnext=cspect --outprefix=bin/'
  project akanyuk/little_painter build \
    "--fullpath -DSNA_FILENAME='build/arcs.sna' -DBIN_FILENAME='build/arcs.bin' part.arcs/main.asm"
fi
