        include "game.inc"

        section tests

        test    "a move's place in the record wraps round"
        given   word (record_oldest) = 128
        ld      hl, 511
        call    record_ply
        expect  nc
        expect  hl == record_plies + 511 * Ply
        ld      hl, 512
        call    record_ply
        expect  hl == record_plies
        ld      hl, 127
        call    record_ply
        expect  c
        endtest

        test    "a full record plays its oldest moves into the start"
        given   limit = 20000000
        call    engine_init
        call    setup_clear
        given   (engine_board + 1) = TILE_RED_KING
        given   (engine_board + 62) = TILE_WHITE_KING
        call    record_begin
        ld      b, 129
.round: push    bc
        irp     step, 1 | 8 << 8, 62 | 55 << 8, 8 | 1 << 8, 55 | 62 << 8
        ld      hl, step
        ld      (hand + Ply.from), hl
        call    record_add
        endr
        pop     bc
        djnz    .round
        expect  word (record_played) == 516
        expect  word (record_oldest) == 128
        ld      hl, 515
        call    record_go_to
        expect  (engine_board + 1) == TILE_RED_KING
        expect  (engine_board + 55) == TILE_WHITE_KING
        expect  (engine_side) == SIDE_WHITE
        endtest
