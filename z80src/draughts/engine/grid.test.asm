        include "testing.inc"

        section tests, at TESTS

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
