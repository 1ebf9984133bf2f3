        include "testing.inc"

        section tests, at TESTS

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
        call    eval_formation
        ifdef   EDITION_128
        expect  tstates <= 1300
        else
        expect  tstates <= 420
        endif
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
        call    tt_key
        ld      de, 1234
        ld      a, 77
        ex      af, af'
        scf
        call    tt_store
        call    tt_key
        call    tt_probe
        expect  z
        expect  a == 77
        expect  e == 2 * 5 + 1
        expect  hl == 1234
        given   (grid_lanes) = 0x0B
        call    tt_key
        call    tt_probe
        expect  nz
        endtest
