; The evaluation at a leaf. The balance, a sum of values for each piece on its square, is already
; in the margin. The shape adds each side's home formation and its safe squares: the vacant ones
; onto which it could step forward and its opponent could not.

        include "engine.inc"

        section engine_variables, uncontended, uninit

eval_home:      ds      2               ; the phase's table of formations
eval_turn:      ds      1

; Add one lane's safe squares to a'. Its pieces are in own_*, and those of the lane before in
; last_*, which are then spoilt; the lane after is in l and h.
lane_safety macro last_red, last_white, own_red, own_white
        ld      a, last_red
        xor     l
        and     LANE_EVEN_ROWS
        xor     l
        or      own_red
        add     a, a
        ld      last_red, a             ; what Red reaches
        ld      a, last_white
        xor     h
        and     LANE_EVEN_ROWS
        xor     h
        or      own_white
        rra                             ; the or cleared the carry
        ld      last_white, a           ; what White reaches
        and     last_red
        or      own_red
        or      own_white
        cpl
        ld      l, a                    ; vacant, and not contested
        and     last_white
        ld      last_white, a
        ld      a, l
        and     last_red
        ld      l, a
        ld      h, high(eval_safe_red)
        ex      af, af'
        add     a, (hl)
        inc     h
        ld      l, last_white
        add     a, (hl)
        ex      af, af'
        endm

; Shift a lane's two home rows into an index, the back row first.
lane_home macro offset, rotate, index
        ld      a, (grid_lanes + offset)
        rept    2
        rotate
        rl      index
        endr
        endm

        section engine_code, uncontended

; The shape, summed in one byte.
; out:  a = its worth to the side to move
; uses: f, af', bc, de, hl
eval_shape:
        work_spend WORK_EVALUATE
        rept    4, lane
        lane_home 2 * lane, rrca, e
        lane_home 7 - 2 * lane, rlca, c
        endr
        ld      d, 0
        ld      b, d
        ld      hl, (eval_home)
        add     hl, de
        ld      a, (hl)
        ld      hl, (eval_home)
        add     hl, bc
        sub     (hl)
        ex      af, af'
        ld      c, b
        ld      de, (grid_lanes)
        ld      hl, (grid_lanes + 2)
        lane_safety c, b, e, d
        ld      bc, (grid_lanes + 2)
        ld      hl, (grid_lanes + 4)
        lane_safety e, d, c, b
        ld      de, (grid_lanes + 4)
        ld      hl, (grid_lanes + 6)
        lane_safety c, b, e, d
        ld      bc, (grid_lanes + 6)
        ld      hl, 0
        lane_safety e, d, c, b
        ex      af, af'
        exx
        bit     0, c
        exx
        jr      nz, .turn
        neg
.turn:  ld      hl, eval_turn
        add     a, (hl)
        ret

; out:  hl = the node's score as a leaf
; uses: af, af', bc, de
eval_score:
        call    eval_shape
        ld      c, a
        rla
        sbc     a, a
        ld      b, a
        call    node_balance
        add     hl, bc
        ret
