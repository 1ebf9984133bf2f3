; The engine's routines, one at a time. Lock-step with the reference is in tests/reversi_engine.

        include "engine.inc"
        include "patterns.inc"

; Put Black on one list of squares and White on another, with Black to move.
set_up  macro   black, white
        ld      hl, engine_board
        ld      b, 64
.clear: ld      (hl), EMPTY
        inc     hl
        djnz    .clear
        ld      (hl), BLACK
        rept    64, square
        if      (black) >> square & 1
        given   (engine_board + square) = BLACK
        elseif  (white) >> square & 1
        given   (engine_board + square) = WHITE
        endif
        endr
        ld      hl, engine_board
        call    grid_load
        ld      iy, 0
        endm

; Black on a1, d1 and a4; White on b2, c3, d2, d3, b4 and c4. d4 flips all six.
set_up_three_rays macro
        set_up  1 << AT_a1 | 1 << AT_d1 | 1 << AT_a4, 1 << AT_b2 | 1 << AT_c3 | 1 << AT_d2 | 1 << AT_d3 | 1 << AT_b4 | 1 << AT_c4
        endm

RANK_4_CELLS    equ     (GRID_PAGE + 3) * 256 + 1

        section tests, at 0x4800        ; on the screen, as the game leaves no other room

        test    "a move flips along every ray that it closes, and undo_move puts all back"
        set_up_three_rays
        ld      a, AT_d4
        call    make_move
        expect  nc
        expect  (RANK_4_CELLS) == CELL_BLACK, CELL_BLACK, CELL_BLACK, CELL_BLACK, CELL_EMPTY
        expect  (grid_lead) == SCORE_ZERO - 10, 54
        ld      a, 77
        call    undo_move
        expect  a == 77
        expect  (grid_lead) == SCORE_ZERO - 3, 55
        call    grid_matches
        expect  z
        endtest

        test    "a run that reaches the edge, or a taken square, is no move"
        set_up  1 << AT_h8, 1 << AT_a1 | 1 << AT_b1
        ld      a, AT_c1
        call    make_move
        expect  c
        ld      a, AT_b1
        call    make_move
        expect  c
        call    grid_matches
        expect  z
        endtest

        test    "count_flips counts, and charges for the discs it walks"
        set_up_three_rays
        ld      a, AT_d4
        square_to_cell
        ld      a, CELL_WHITE
        call    count_flips
        expect  b == 6
        expect  iy == WORK_COUNT_FLIPS + 6
        expect  kept a, de
        endtest

        test    "the empty squares go to the winner"
        set_up_three_rays
        call    grid_final_lead
        expect  a == SCORE_ZERO - 3 - 55
        call    grid_pass
        call    grid_final_lead
        expect  a == SCORE_ZERO + 3 + 55
        endtest

        test    "evaluating a move in place agrees with making it and loading the indices afresh"
        call    engine_init
        set_up_three_rays
        call    pattern_load
        call    pattern_view_as_opponent
        given   (order_empties) = AT_h8, AT_d4, LIST_END
        ld      hl, order_empties
        ld      c, SCORE_HIGHEST
        ld      d, 0
        call    evaluate_moves
        expect  c
        expect  d == 1
        expect  hl == order_empties + 2
        ld      (root_best), a
        ld      a, AT_d4
        call    make_move
        call    pattern_load
        call    evaluate
        ld      hl, root_best
        sub     (hl)
        expect  a == 0
        call    undo_move
        endtest

        test    "sorting keeps equal keys in the order in which they came"
        call    order_start
        irp     entry, 0x0105, 0x0203, 0x0305, 0x0400
        ld      bc, entry
        ld      a, c
        call    order_insert
        endr
        call    order_finish
        expect  a == 4
        expect  (order_sorted) == 4, 2, 1, 3, LIST_END
        ld      hl, order_sorted
        ld      a, 1
        call    move_to_front
        expect  (order_sorted) == 1, 4, 2, 3, LIST_END
        endtest

        test    "the node count carries through all four bytes"
        given   (engine_nodes) = 0xFF, 0xFF, 0xFF, 7
        count_node
        expect  (engine_nodes) == 0, 0, 0, 8
        endtest

        test    "an unknown level is level 10"
        set_up_three_rays
        given   (engine_level) = 200
        given   (root_task) = 0
        call    root_start
        expect  (root_level + LEVEL.solve_empties) == 21
        endtest
