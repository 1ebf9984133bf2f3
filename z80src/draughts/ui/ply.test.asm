        include "game.inc"

        section tests, at TESTS

        test    "12 and 21 are dark, and 11 and 88 are light"
        call_128 bank_select_interface
        irp     square, 1, 8
        ld      a, square
        call    board_is_dark
        expect  c
        expect  kept bc, hl
        endr
        irp     square, 0, 63
        ld      a, square
        call    board_is_dark
        expect  nc
        endr
        endtest

        test    "a step and a jump each end on their last landing"
        call_128 bank_select_interface
        ld      hl, turn_move
        given   (turn_move) = 0, 17, 24, 33
        call    ply_end
        expect  a == 24
        given   (turn_move) = 2, 17, 35, 53
        call    ply_end
        expect  a == 53
        expect  kept bc, de, hl
        endtest

        test    "the three rulings are told apart"
        call_128 bank_select_interface
        ld      hl, turn_move
        given   (turn_move + Ply.ruling) = RULING_NONE
        call    ply_huffed
        expect  nc, z
        given   (turn_move + Ply.ruling) = RULING_LET_GO
        call    ply_huffed
        expect  nc, nz
        given   (turn_move + Ply.ruling) = 62
        call    ply_huffed
        expect  c
        expect  a == 62
        endtest
