        include "testing.inc"

        section tests, at TESTS

        test    "a double jump is listed with its landings and captures, and hides the steps"
        empty_board
        put     SIDE_RED, 9
        put     SIDE_WHITE, 14
        put     SIDE_WHITE, 23
        call    engine_list_moves
        expect  a == 1
        expect  (engine_moves) == 2, SQUARE_9, SQUARE_18, SQUARE_27
        expect  (engine_moves + EngineMove.captures) == SQUARE_14, SQUARE_23
        call    engine_list_steps
        expect  a == 1
        expect  (engine_moves) == 0, SQUARE_9, SQUARE_13
        endtest

        test    "a man is crowned by a jump, which ends there"
        empty_board
        put     SIDE_RED, 22
        put     SIDE_WHITE, 26
        put     SIDE_WHITE, 27
        call    engine_list_moves
        expect  (engine_moves) == 1, SQUARE_22, SQUARE_31
        ld      hl, engine_moves
        call    engine_play
        expect  (engine_board + SQUARE_31) == RED_KING
        expect  (engine_board + SQUARE_26) == PIECE_NONE
        expect  (engine_side) == SIDE_WHITE
        endtest

        test    "the third time a position stands is a draw"
        empty_board
        put     RED_KING, 1
        put     SIDE_WHITE + PIECE_KING, 32
        rept    2
        call    engine_status
        expect  a == STATUS_PLAYING
        play_step 1, 5
        play_step 32, 28
        play_step 5, 1
        play_step 28, 32
        expect  tstates <= 10500
        endr
        call    engine_status
        expect  a == STATUS_REPEATED
        expect  (engine_quiet) == 8
        endtest

        test    "a piece that steps away from its jump is huffed where it lands"
        empty_board
        put     SIDE_RED, 9
        put     SIDE_RED, 10
        put     SIDE_WHITE, 14
        given   (engine_move) = 0, SQUARE_9, SQUARE_13
        ld      hl, engine_move
        call    engine_list_huffs
        expect  a == 2
        expect  (engine_huffs) == SQUARE_10, SQUARE_13
        endtest
