; The evaluation at a leaf. The balance, a sum of values for each piece on its square, is already
; in the margin. The formation scores each side's two home rows, and having the move.

        include "engine.inc"

RED_HOME_ROWS   equ     %00000011
WHITE_HOME_ROWS equ     %11000000

        section engine_variables, uncontended, uninit

eval_has_formation: ds      1           ; 0 in the ending, where there is little left of it
eval_turn:      ds      1

; Turn the index in a by two bits, and put a lane's home rows in their place.
home_merge macro rotate, rows, lane
        rotate
        rotate
        xor     lane
        and     low(~rows)
        xor     lane
        endm

        section engine_code, uncontended

; out:  a = the formation's worth to the side to move
; uses: f, bc, de, hl
eval_formation:
        work_spend WORK_EVALUATE
        ld      bc, (grid_lanes + 2)
        ld      de, (grid_lanes + 4)
        ld      hl, (grid_lanes + 6)
        ld      a, (grid_lanes)
        home_merge rlca, RED_HOME_ROWS, c
        home_merge rlca, RED_HOME_ROWS, e
        home_merge rlca, RED_HOME_ROWS, l
        ld      e, a
        ld      a, h
        home_merge rrca, WHITE_HOME_ROWS, d
        home_merge rrca, WHITE_HOME_ROWS, b
        ld      hl, (grid_lanes)
        home_merge rrca, WHITE_HOME_ROWS, h
        ld      l, a
        ld      h, high(eval_home_white)
        ld      d, high(eval_home_red)
        ld      a, (de)
        sub     (hl)
        exx
        bit     0, c
        exx
        jr      nz, .turn
        neg
.turn:  ld      hl, eval_turn
        add     a, (hl)
        ret

; out:  hl = the node's score as a leaf
; uses: af, bc, de
eval_score:
        eval_formation_if_any
        ld      c, a
        rla
        sbc     a, a
        ld      b, a
        call    node_balance
        add     hl, bc
        ret
