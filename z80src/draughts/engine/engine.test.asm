        include "engine.inc"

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
        given   (engine_board + SQUARE_##number) = piece
        endm

play_step macro from, to
        given   (engine_move) = 0, SQUARE_##from, SQUARE_##to
        ld      hl, engine_move
        call    engine_play
        endm

        section tests

        test    "squares and cells convert both ways"
        ld      hl, grid_places
        ld      b, DARK_SQUARES
.place: ld      c, (hl)
        inc     hl
        ld      a, c
        call    grid_cell_of
        expect  kept all but af
        cp      (hl)
        expect  z
        call    grid_square_of
        cp      c
        expect  z
        inc     hl
        djnz    .place
        endtest

        test    "the first position loads into lanes and has seven steps"
        call    engine_init
        call    engine_list_moves
        expect  a == 7
        expect  (grid_lanes) == 0x07, 0xE0, 0x07, 0xE0, 0x07, 0xE0, 0x07, 0xE0
        expect  (engine_moves) == 0, SQUARE_9, SQUARE_13
        endtest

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

        test    "a king's ring is made and taken back, and leaves the grid as it was"
        empty_board
        put     RED_KING, 10
        irp     number, 14, 15, 22, 23
        put     SIDE_WHITE, number
        endr
        call    grid_load
        call    jumps_list
        expect  a == 2
        ld      hl, list_space
        call    node_make
        expect  (grid_lanes) == 0, 0, 0x04, 0, 0, 0, 0, 0
        expect  (grid + 15) == CELL_RED_MAN + CELL_KING
        ld      hl, list_space
        call    node_unmake
        expect  (grid_lanes) == 0, 0, 0x04, 0x28, 0, 0x28, 0, 0
        endtest

        test    "a scout takes back all that it tries"
        call    engine_init
        call    grid_load
        call    root_prepare
        exx
        ld      b, 4
        exx
        call    scout
        ld      hl, (engine_nodes)
        expect  hl > 3
        expect  ix == grid
        expect  word (list_top) == list_space
        expect  (grid_lanes) == 0x07, 0xE0, 0x07, 0xE0, 0x07, 0xE0, 0x07, 0xE0
        endtest

        test    "the first position is worth just the move, to either side"
        call    engine_init
        irp     side, SIDE_RED, SIDE_WHITE
        given   (engine_side) = side
        call    grid_load
        call    root_prepare
        call    node_balance
        expect  hl == 0
        call    eval_shape
        expect  tstates <= 420
        ld      hl, eval_turn
        cp      (hl)
        expect  z
        endr
        endtest

        test    "the table gives back what was stored, and only for that position"
        call    engine_init
        call    grid_load
        call    root_prepare
        exx
        ld      b, 5
        exx
        call    hash_key
        ld      de, 1234
        ld      a, 77
        ex      af, af'
        scf
        call    hash_store
        call    hash_key
        call    hash_probe
        expect  z
        expect  a == 77
        expect  e == 2 * 5 + 1
        expect  hl == 1234
        given   (grid_lanes) = 0x0B
        call    hash_key
        call    hash_probe
        expect  nz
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
