; Principal variation search: the first move of a node gets the whole window, and the others
; are only scouted with a null window unless they turn out better.

        include "engine.inc"

        section engine_code, uncontended

; Search the node within a window.
; in:   de = alpha, hl = beta
; out:  hl = the score if it lies between them; else something at or beyond the nearer
; uses: af, af', bc, de, b'
pv_search:
        frame_open
        frame_put MoveFrame.alpha, d, e
        frame_put MoveFrame.beta, h, l
        ld      hl, (list_top)
        frame_put MoveFrame.records, h, l
        call    pv_score
        frame_close
        ret

; The body of pv_search, within its frame.
pv_score:
        work_spend WORK_PV_NODE
        exx
        ld      a, d
        exx
        cp      SHORTEST_CYCLE
        call    nc, node_is_drawn
        ld      hl, 0
        ret     z
        node_has_room
        jp      nc, eval_score
        call    node_store_position
        call    moves_list
        jp      z, node_lost
        exx
        ld      a, b
        exx
        ld      (iy + MoveFrame.depth), a
        or      a
        call    z, moves_are_jumps
        jp      z, eval_score
        call    tt_key
        call    tt_probe
        jr      z, .first_known
        xor     a
.first_known:
        ld      (iy + MoveFrame.best), a
        call    moves_promote
        xor     a
        ld      (iy + MoveFrame.reached), a
        ld      c, a
.move:  call    pv_try_move
        frame_get d, e, MoveFrame.alpha
        ex      de, hl
        call    node_compare
        jr      nc, .next
        frame_put MoveFrame.alpha, d, e
        call    moves_code
        ld      (iy + MoveFrame.best), a
        ld      (iy + MoveFrame.reached), 1
        frame_get h, l, MoveFrame.beta
        ex      de, hl
        call    node_compare
        jr      nc, .store
.next:  inc     c
        ld      a, c
        cp      (iy + MoveFrame.count)
        jr      c, .move
.store: frame_get h, l, MoveFrame.alpha
        push    hl
        bit     0, (iy + MoveFrame.reached)
        jr      nz, .bound
        inc     hl                      ; it does not reach one more
.bound: call    score_to_tt
        push    hl
        call    tt_key
        pop     de
        ld      a, (iy + MoveFrame.best)
        ex      af, af'
        ld      a, (iy + MoveFrame.reached)
        rra
        call    tt_store
        pop     hl
        ret

; A move's score within the frame's window, one less deep than the frame. Any step but the
; first is searched exactly only if a scout finds it better than alpha.
; in:   c = its place in the list
; out:  hl = the score
; uses: af, af', b, de
pv_try_move:
        ld      a, c
        or      a
        jr      z, pv_move_score
        call    moves_are_jumps
        jr      nz, pv_move_score
        push    bc
        node_save
        call    moves_code
        push    af
        work_spend WORK_NULL_WINDOW
        frame_get h, l, MoveFrame.alpha
        inc     hl
        call    node_open_null_window
        call    pv_depth
        pop     af
        ld      c, a
        call    scout_step
        push    af
        call    node_close_null_window
        pop     af
        node_restore
        frame_get h, l, MoveFrame.alpha
        pop     bc
        ret     nc
        ; falls through

; Likewise, but always with the whole window.
pv_move_score:
        push    bc
        node_save
        call    moves_record
        push    hl
        call    node_make
        call    pv_depth
        exx
        sub     1
        adc     a, 0                    ; jumps go on at depth 0
        ld      b, a
        exx
        frame_get h, l, MoveFrame.beta
        call    node_negate
        ex      de, hl
        frame_get h, l, MoveFrame.alpha
        call    node_negate
        call    pv_search
        call    node_negate
        ex      (sp), hl
        call    node_unmake
        pop     hl
        node_restore
        pop     bc
        ret

; Give the node the frame's depth.
; out:  a = the depth
pv_depth:
        ld      a, (iy + MoveFrame.depth)
        exx
        ld      b, a
        exx
        ret
