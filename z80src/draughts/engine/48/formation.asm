; The 48K's formation, which scores each side's two home rows, and having the move.

        include "../engine.inc"

RED_HOME_ROWS   equ     %00000011
WHITE_HOME_ROWS equ     %11000000

        section engine_weights

; The ending has no formation, so its home rows are left out.
eval_weights:
        incbin  "../../data/weights.bin", 1, ENDING_BYTES
        incbin  "../../data/weights.bin", 1 + PhaseWeights
        assert  $ - eval_weights == ENDING_BYTES + 3 * PhaseWeights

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

; Fill eval_home_red and eval_home_white. White's index is Red's backwards.
; in:   hl = the phase's weights for them
; uses: af, bc, de, hl
eval_prepare_formation:
        ld      de, eval_home_red
        ld      b, high(eval_home_white)
.entry: rept    8
        rrc     e
        rl      c
        endr
        ld      a, (hl)
        inc     hl
        ld      (de), a
        ld      (bc), a
        inc     e
        jr      nz, .entry
        ret
