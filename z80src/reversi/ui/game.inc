; What the parts of the Reversi game share.

        include "lib/lib.inc"
        include "reversi/engine/interface.inc"

SQUARES         equ 64
OTHER_SIDE      equ BLACK ^ WHITE       ; xor with this to change sides
MOST_PLIES      equ 130                 ; no more than 64 moves, a pass before each, and some spare

; Values of rules_state, with STATE_OVER.
STATE_MOVE      equ 0
STATE_PASS      equ 1

ADVICE_LEVEL    equ     2               ; the least level at which advice is searched

SAVED_LETTER    equ     'R'
ENTRY_LENGTH    equ     3               ; one too many, so that a slip is refused and not cut short

; A tile is a colour (EMPTY, BLACK or WHITE) in bits 0 and 1, a shape, and what is drawn over it.
TILE_COLOUR     equ %00000011
TILE_SHAPE      equ %00001100
TILE_EMPTY      equ EMPTY
TILE_BLACK      equ BLACK
TILE_WHITE      equ WHITE
TILE_TURNING    equ %00000100
TILE_ON_EDGE    equ %00001000
TILE_SQUARE     equ %00001100           ; a new disc, before it turns round
TILE_MARKED     equ %00010000           ; a legal move, or the last move
TILE_LEFT_LINE  equ %00100000
TILE_TOP_LINE   equ %01000000
