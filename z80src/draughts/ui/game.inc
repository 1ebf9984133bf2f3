; What the parts of the Draughts game share.

        include "lib/lib.inc"
        include "draughts/engine/interface.inc"

SQUARES         equ BOARD_SQUARES
NO_SQUARE       equ 0                   ; a light one, on which no piece ever stands

ADVICE_LEVEL    equ     4               ; the least level for advice: the lower ones err on purpose

SAVED_LETTER    equ     'D'
ENTRY_LENGTH    equ     3 * (MOST_JUMPS + 1) ; the longest jump, with a sign after every square

RECORD_PLIES    equ     512
; Two bytes for each move, one more for each further piece that is taken or huffed, and an end.
RECORD_BYTES    equ     2 * RECORD_PLIES + SQUARES / 2 + 1

; One side's move. It begins as an EngineMove does, so engine_play can take it.
        struct  Ply
jumps           db
from            db
landings        ds      MOST_JUMPS
ruling          db                      ; RULING_NONE, RULING_LET_GO, or the square that was huffed
        ends
        assert  Ply.from == EngineMove.from && Ply.landings == EngineMove.landings

RULING_NONE     equ NO_SQUARE
RULING_LET_GO   equ SQUARES

; A tile is a look in bits 0 to 3, and what is done to it. A piece is its own look, and no other
; look at rest has a side in bits 0 and 1.
TILE_LOOK       equ %00001111
TILE_EMPTY      equ PIECE_NONE
TILE_RED        equ SIDE_RED
TILE_WHITE      equ SIDE_WHITE
TILE_RED_KING   equ SIDE_RED | PIECE_KING
TILE_WHITE_KING equ SIDE_WHITE | PIECE_KING
TILE_LIGHT      equ 4
TILE_LEFT       equ 8                   ; the last move came through here
TILE_TAKEN      equ 12                  ; it took a piece from here
TILE_CRACKING   equ 8                   ; + a side: the two stages of a piece being taken
TILE_BURSTING   equ 12
TILE_MARKED     equ %00010000           ; a square to move to, or the piece that moved last
TILE_CHOSEN     equ %00100000           ; the piece in hand
TILE_FLASHING   equ %01000000

; How an ending goes for the side to move.
OUTCOME_LOSS    equ 0
OUTCOME_DRAW    equ 1
OUTCOME_WIN     equ 2

; Bits of hand_targets.
TARGET_LEGAL    equ TILE_MARKED
TARGET_OFFENCE  equ 1                   ; a step, when a jump is due

; Values of turn_showing: what is being pointed out.
SHOWING_NOTHING equ 0
SHOWING_MOVE    equ 1                   ; turn_move, which the computer is about to play
SHOWING_ADVICE  equ 2                   ; turn_move, which it recommends
SHOWING_OFFENCE equ 3                   ; the move in hand, and the ruling_count pieces at stake
