#!/usr/bin/env bash
# Checks that both Draughts engines list the same legal moves as pydraughts, in 1,000 positions.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=target/pydraughts
python3 -m venv "$work"
"$work/bin/pip" install --quiet --disable-pip-version-check pydraughts==0.6.7

# One line for each position, and one for each of its moves, as FEN and the squares visited.
one_a_line() { awk '{ print $1; for (i = 2; i <= NF; i++) { gsub(/x/, "-", $i); print $1, $i } }' | sort; }

for engine in z80 native; do
  cargo run --quiet -- draughts moves --sample 1000 --engine "$engine" >"$work/$engine.txt"
done
cut -d ' ' -f 1 "$work/z80.txt" | "$work/bin/python" -c '
import sys, draughts
for fen in sys.stdin.read().split():
    print(fen, *("-".join(map(str, m.steps_move)) for m in draughts.Board("english", fen).legal_moves()))
' | one_a_line >"$work/theirs.txt"
for engine in z80 native; do
  one_a_line <"$work/$engine.txt" | diff - "$work/theirs.txt"
done

# The sample must hold the hard cases.
count() {
  local found
  found=$(grep -cE "$2" "$work/z80.txt")
  echo "$found positions $1"
  [ "$found" -ge "$3" ]
}
count 'agree with pydraughts' '^[BW]:' 1000
count 'have kings' 'K' 500
count 'have a jump that branches after its first hop' ' ([0-9]+x[0-9]+x)[0-9x]+ \1' 50
count 'have a jump that ends where it began' ' ([0-9]+)x[0-9x]+x\1( |$)' 10
