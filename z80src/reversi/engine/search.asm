; The midgame search: fail-hard alpha-beta with ProbCut. A pass uses up a ply. This file decides what a
; position needs, and search_moves.asm tries its moves. Each edition has its own margins.asm.

        include "engine.inc"

FEW_DISCS       equ     6               ; a side with no more may lose them all at a stroke
ENDING_EMPTIES  equ     20              ; from here on the evaluation is less sure,
ENDING_MARGIN   equ     4               ; so margins are this much wider

        section search_variables, uninit, uncontended

search_hash:    ds      2               ; of the moves from the root, or on the 128K of the position

        section search, uncontended

; Search the position after a move or a pass, from the side of the player who made it.
; in:   b = alpha, c = beta, d = depth left; a = the square or LIST_END. The 128K takes search_next_hash
;       and search_next_prior instead of a
; out:  a = the score
; uses: all
search_child:
        ifndef  EDITION_128
        ld      e, a
        endif
        check_time
        dec     d
        jr      z, last_ply
        inc     d
        ld      hl, (search_hash)
        push    hl
        ifdef   EDITION_128
        ld      hl, (search_next_hash)
        else
        push    de
        ld      a, e
        times_37
        ld      e, a
        ld      d, 0
        add     hl, de
        inc     hl
        pop     de
        endif
        ld      (search_hash), hl
        negate_window
        call    search
        pop     hl
        ld      (search_hash), hl
        neg
        ret

; search_child, for a depth of 1. The leaves' scores are its caller's already, so it seeks the lowest.
last_ply:
        charge  de, WORK_LAST_PLY       ; leaves d = 0
        call    pattern_view_as_opponent
        ld      e, LIST_END
        ld      hl, order_killers_odd
.move:  call    evaluate_moves
        jr      nc, .done
        ld      c, a
        dec     l
        ld      e, (hl)
        inc     l
        ld      a, b
        cp      c
        jr      c, .move
.done:  call    leaf_count_nodes
        inc     d
        dec     d
        jr      z, .pass
        ld      d, c
        ld      a, e
        cp      LIST_END
        ld      hl, order_killers_odd
        call    c, move_to_front
        ld      a, d
        ret
.pass:  inc     d
        negate_window
        call    search_without_a_move
        neg
        ret

; in:   b = alpha, c = beta, d = a depth other than 1
; out:  a = the mover's score, which is only a bound if it is outside the window;
;       if inside, e = the best square, or has NO_SQUARE_BIT set
; uses: all
search:
        ld      a, d
        or      a
        jr      nz, .deep
        call    evaluate_for_mover
        ld      e, LIST_END
        ret
.deep:
        ifdef   EDITION_128
        ld      hl, (search_next_prior)
        ld      (search_prior), hl
        ld      hl, 0                   ; a shallow search of the same position has none
        ld      (search_next_prior), hl
        endif
        ld      a, (grid_empties)
        dec     a
        cp      SHALLOW_EMPTIES
        jp      c, search_to_the_end
        ifdef   EDITION_128
        jp      search_with_table
        else
        ld      e, LIST_END
        ld      a, d
        cp      SORTED_DEPTH
        call    nc, hash_move_read
        endif
        ; falls through

; ProbCut: if a shallow search lands well outside the window, so would this one.
; in and out: as for search, with e = the hash move or LIST_END
search_node:
        push    bc
        push    de
        ld      l, d
        charge  de, WORK_PROBCUT
        ld      h, d
        add     hl, hl
        ld      de, search_probcut - 2 * 2
        add     hl, de
        ld      a, (hl)
        inc     hl
        ld      l, (hl)
        call    search_widen
        ld      d, l
        dec     l
        jr      z, .sort
        ifdef   EDITION_128
        jp      m, search_by_evaluation
        else
        jp      m, .wide
        endif
        pop     hl
        push    hl
        bit     NO_SQUARE_BIT, l
        jr      nz, .wide
        push    bc                      ; there is a hash move, so a null window at each end will do
        push    de
        ld      b, c
        dec     b
        call    search
        pop     de
        pop     bc
        cp      c
        jr      nc, .far_above
        ld      c, SCORE_HIGHEST
        push    bc
        ld      c, b
        inc     c
        jr      .probe
.wide:  push    bc
.probe: call    search
        ld      l, e
        pop     bc
        cp      c
        jr      nc, .far_above
        dec     a
        cp      b
        pop     de
        pop     bc
        ld      a, b
        ret     c                       ; far below
        bit     NO_SQUARE_BIT, e
        jr      z, .first_known
        ld      e, l
.first_known:
        jmp     search_unsorted_moves

.far_above:
        pop     de
        pop     bc
        ld      a, c
        ret

        ; A search of one ply is a sort, and its list holds just the moves that are worth more.
.sort:  ld      hl, order_killers_odd
        call    order_moves
        jr      c, .far_above
        ld      a, d
        pop     de
        pop     bc
        or      a
        jr      z, search_without_a_move
        ld      a, (order_length)
        or      a
        ld      a, b
        ret     z
        jmp     search_sorted_moves

; Widen a window by as much as a shallow search may be out.
; in:   b = alpha, c = beta, a = the usual margin, l = that search's depth
; uses: af, de, h
search_widen:
        ld      h, a
        ld      de, (grid_lead)
        ld      a, d
        cp      ENDING_EMPTIES + 1
        sbc     a, a
        and     ENDING_MARGIN
        add     a, h
        ld      h, a
        ifdef   EDITION_128
        ld      a, 63                   ; and one more for each eight discs
        sub     d
        rept    3
        srl     a
        endr
        add     a, h
        ld      h, a
        endif
        ld      a, l
        cp      2
        jr      nc, .widen
        ld      a, e
        sub     SCORE_ZERO
        jr      nc, .lead
        neg
.lead:  add     a, d                    ; 64 less twice the smaller side's discs
        cp      64 - 2 * FEW_DISCS
        jr      c, .widen
        ld      h, 0xFF                 ; the evaluation likes having few, and cannot see a wipe-out
.widen: call_128 search_lean_margins
        ld      a, b
        sub     h
        jr      z, .lowest
        jr      nc, .low
.lowest:
        ld      a, SCORE_LOWEST
.low:   ld      b, a
        only_128 <ld h, d>
        ld      a, c
        add     a, h
        ld      c, a
        sbc     a, a
        or      c                       ; at most SCORE_HIGHEST
        ld      c, a
        ret

; The mover cannot move: pass, or score the finished game.
; in:   b = alpha, c = beta, d = depth
; out:  a = the score, e = LIST_END
; uses: all
search_without_a_move:
        push    bc
        push    de
        charge  de, WORK_NO_MOVE
        call    grid_pass
        ld      hl, order_empties
        call    count_moves
        pop     de
        pop     bc
        jr      z, .finished
        dec     d
        call_128 search_hand_down_pass
        ld      a, LIST_END
        call    search_child
        ld      e, LIST_END
        jp      grid_pass
.finished:
        call    grid_pass
        call    grid_final_lead
        jr      search_in_half_discs

; So near the end, the solver is hardly slower than the search, and never wrong.
; in and out: as for search
search_to_the_end:
        ld      a, b
        srl     a
        add     a, SCORE_ZERO / 2
        ld      b, a
        ld      a, c
        srl     a
        adc     a, SCORE_ZERO / 2
        ld      c, a
        call    solve_shallow_window
        ; falls through

; in:   a = a final score, in discs
; out:  a = the same for the search, e = LIST_END
search_in_half_discs:
        cp      SCORE_ZERO + WIPE_OUT   ; a wipe-out would not fit
        adc     a, -1                   ; one less unless below it
        cp      SCORE_ZERO - WIPE_OUT + 1
        adc     a, 0
        add     a, a
        xor     SCORE_ZERO
        ld      e, LIST_END
        ret
