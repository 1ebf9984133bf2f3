; The search for an exact score, which follows the best line and has every other move scouted.

        include "engine.inc"

        section engine_code, uncontended

; Search the node within a window.
; in:   de = alpha, hl = beta
; out:  hl = the score if it lies between them; else something at or beyond the nearer
; uses: af, af', bc, de, b'
principal:
        frame_open
        frame_put MoveFrame.alpha, d, e
        frame_put MoveFrame.beta, h, l
        ld      hl, (list_top)
        frame_put MoveFrame.records, h, l
        call    principal_score
        frame_close
        ret

; The body of principal, within its frame.
principal_score:
        work_spend WORK_PRINCIPAL
        exx
        ld      a, d
        exx
        cp      4
        call    nc, node_is_drawn
        ld      hl, 0
        ret     z
        node_has_room
        jp      nc, eval_score
        call    node_remember
        call    moves_list
        jp      z, node_lost
        exx
        ld      a, b
        exx
        ld      (iy + MoveFrame.depth), a
        or      a
        call    z, moves_are_jumps
        jp      z, eval_score
        call    hash_key
        call    hash_probe
        jr      z, .hinted
        xor     a
.hinted:
        ld      (iy + MoveFrame.best), a
        call    moves_promote
        xor     a
        ld      (iy + MoveFrame.reached), a
        ld      c, a
.move:  call    principal_try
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
.bound: call    hash_from_node
        push    hl
        call    hash_key
        pop     de
        ld      a, (iy + MoveFrame.best)
        ex      af, af'
        ld      a, (iy + MoveFrame.reached)
        rra
        call    hash_store
        pop     hl
        ret

; A move's score within the frame's window, one less deep than the frame. Unless it is the
; first, a scout must find it better than alpha before it is searched exactly.
; in:   c = its place in the list
; out:  hl = the score
; uses: af, af', b, de
principal_try:
        node_save
        push    bc
        call    moves_record
        push    hl
        push    bc
        call    node_make
        work_spend WORK_TRY
        call    .depth
        pop     bc
        inc     c
        dec     c
        jr      z, .exact
        exx
        push    hl
        exx
        call    .minus_alpha
        call    node_aim
        call    scout
        push    af
        call    node_relax
        call    .depth
        pop     af
        exx
        pop     hl
        exx
        frame_get h, l, MoveFrame.alpha
        jr      nc, .known
.exact: frame_get h, l, MoveFrame.beta
        call    node_negate
        ex      de, hl
        call    .minus_alpha
        call    principal
        call    node_negate
.known: ex      (sp), hl
        call    node_unmake
        pop     hl
        pop     bc
        node_restore
        ret
.minus_alpha:
        frame_get h, l, MoveFrame.alpha
        jp      node_negate
.depth: ld      a, (iy + MoveFrame.depth)
        sub     1
        adc     a, 0                    ; jumps go on at depth 0
        exx
        ld      b, a
        exx
        ret
