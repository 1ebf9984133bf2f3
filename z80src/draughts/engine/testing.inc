; What the engine's unit tests share.

        include "engine.inc"
        include "lib/memory.inc"

RED_KING        equ     SIDE_RED + PIECE_KING

; The game's square for a PDN number.
square_equ macro number
SQUARE_##number equ (number - 1) * 2 + 1 - ((number - 1) / 4 & 1)
        endm

        irp     number, 1, 5, 9, 10, 13, 14, 15, 18, 22, 23, 26, 27, 28, 31, 32
        square_equ number
        endr

; Start the engine on an empty board, with Red to move.
empty_board macro
        call    engine_init
        ld      hl, engine_board
        ld      de, engine_board + 1
        ld      bc, 63
        ld      (hl), PIECE_NONE
        ldir
        endm

put     macro   piece, number
        ld      a, piece
        ld      (engine_board + SQUARE_##number), a
        endm

play_step macro from, to
        ld      hl, SQUARE_##to << 8 | SQUARE_##from
        ld      (engine_move + 1), hl
        ld      hl, engine_move
        ld      (hl), 0                 ; no jumps
        call    engine_play
        endm
