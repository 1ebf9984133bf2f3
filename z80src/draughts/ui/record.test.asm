        include "game.inc"

        section tests, at TESTS

        test    "a move is packed and unpacked with its landings and its ruling"
        call_128 bank_select_interface
        given   (hand) = 2, 17, 35, 53
        given   (hand + Ply.ruling) = 53
        ld      hl, record_moves
        call    record_pack
        expect  (record_moves) == 0x80 + 17, 35, 53, 0x40 + 53, 0x80
        given   (hand) = 0, 62, 55
        given   (hand + Ply.ruling) = RULING_LET_GO
        call    record_pack
        given   word (record_oldest) = 128
        ld      hl, 128
        call    record_ply
        expect  nc
        expect  (record_unpacked) == 2, 17, 35, 53
        expect  (record_unpacked + Ply.ruling) == 53
        ld      hl, 129
        call    record_ply
        expect  (record_unpacked) == 0, 62, 55
        expect  (record_unpacked + Ply.ruling) == RULING_LET_GO
        ld      hl, 127
        call    record_ply
        expect  c
        endtest

        test    "a full record plays its oldest moves into the start"
        call_128 bank_select_interface
        given   limit = 60000000
        call_engine engine_init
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
