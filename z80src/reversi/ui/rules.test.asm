        include "game.inc"

B_              equ BLACK
W_              equ WHITE

        section tests, at TESTS

        test    "the opening position has four moves"
        call_128 bank_select_interface
        call    game_lay_out
        call    rules_update
        expect  a == STATE_MOVE
        expect  (rules_counts) == 60, 2, 2
        expect  (rules_legal + 2 * 8) == 0, 0, 0, 0xFF, 0, 0, 0, 0
        expect  (rules_legal + 3 * 8) == 0, 0, 0xFF, 0, 0, 0, 0, 0
        endtest

        test    "a line does not run round the edge of the board"
        call_128 bank_select_interface
        call    rules_wipe
        given   (engine_board + 7) = W_, B_
        given   (engine_side) = BLACK
        ld      a, 6
        call    rules_try
        expect  nc
        endtest

        test    "one move can flip nineteen discs"
        call_128 bank_select_interface
        given   (engine_board + 0 * 8) = B_, 0,  0,  B_, 0,  0,  B_, 0
        given   (engine_board + 1 * 8) = 0,  W_, 0,  W_, 0,  W_, 0,  0
        given   (engine_board + 2 * 8) = 0,  0,  W_, W_, W_, 0,  0,  0
        given   (engine_board + 3 * 8) = B_, W_, W_, 0,  W_, W_, W_, B_
        given   (engine_board + 4 * 8) = 0,  0,  W_, W_, W_, 0,  0,  0
        given   (engine_board + 5 * 8) = 0,  W_, 0,  W_, 0,  W_, 0,  0
        given   (engine_board + 6 * 8) = B_, 0,  0,  W_, 0,  0,  W_, 0
        given   (engine_board + 7 * 8) = 0,  0,  0,  B_, 0,  0,  0,  B_
        given   (engine_side) = BLACK
        ld      a, 3 * 8 + 3
        call    rules_play
        expect  (rules_flip_count) == 19
        call    rules_update
        expect  a == STATE_OVER
        expect  (rules_counts) == 36, 28, 0
        endtest

        test    "C5 and 53 are the same square"
        call_128 bank_select_interface
        ld      de, letter_first
        call    entry_parse
        expect  c
        expect  a == 4 * 8 + 2
        ld      de, two_figures
        call    entry_parse
        expect  c
        expect  a == 4 * 8 + 2
        endtest

        test    "scores round to discs alike on both sides of zero, and never pass 64"
        call_128 bank_select_interface
        ld      hl, 6
        call    advice_discs
        expect  a == 2
        ld      hl, -6
        call    advice_discs
        expect  a == -2
        ld      hl, -1
        call    advice_discs
        expect  a == 0
        ld      hl, 255
        call    advice_discs
        expect  a == 64
        ld      hl, -1000
        call    advice_discs
        expect  a == -64
        endtest

letter_first:   dz      "C5"
two_figures:    dz      "53"
