; The evaluation at a leaf. The balance, a sum of values for each piece on its square, is already
; in the margin. Each edition has its own formation.asm for the rest.

        include "engine.inc"

        section engine_variables, uncontended, uninit

eval_has_formation: ds      1           ; 0 in the ending, where there is little left of it
eval_turn:      ds      1

        section engine_code, uncontended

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
