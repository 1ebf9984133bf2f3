; How far the 128K's shallow searches may be out, in half discs. The margins lean: where a position is
; expected to score above its window, less proof of that is needed, and more of the opposite.

        include "../engine.inc"

search_futility_margin equ -12          ; and three more for each ply to go

LEAST_MARGIN    equ     4
TABLE_LEAN      equ     3               ; if an earlier search ended outside the window
MOST_GAP        equ     63

        section search_priors, uninit, uncontended

; What the parent knows of the position that search_child is to search: its evaluation, or 0; and
; then the rank of the move that led there.
search_next_prior: ds   2
search_prior:   ds      2               ; the same for the position whose search is starting
search_lean:    ds      1

        section search_lists, bank ENGINE_BANK, at 0xF800, uninit

        ds      256 << SEARCH_KEY_BIT
search_lists_end:
        ds      256 << SEARCH_KEY_BIT

        section search_probcut, uncontended

; For each depth from 2: the margin, and the depth of the shallow search. That keeps the depth's
; parity, so the indices need not switch sides.
search_probcut:
        db      8, 0, 3, 1, 15, 0, 10, 1, 7, 2, 5, 3, 4, 4, 6, 5, 7, 4, 7, 5, 7, 6, 7, 7
        db      8, 6, 8, 7, 8, 8, 8, 9, 9, 8, 9, 9, 9, 10, 9, 11, 9, 12, 9, 13, 9, 14
        assert  $ - search_probcut == 2 * (SEARCH_MAX_DEPTH - 1)

        section search_margins, uncontended

; Tell search_child about a move of a list, whose record lies just above the return address.
; in:   hl = just past its square
; uses: af, bc', de', hl'
search_hand_down:
        dec     hl
        ld      a, l
        and     SEARCH_LIST_BYTES - 1
        ld      (search_next_prior + 1), a
        set     SEARCH_KEY_BIT, h
        ld      a, (hl)
        res     SEARCH_KEY_BIT, h
        inc     hl
        ld      (search_next_prior), a
        jp      search_hash_move

; Weigh what is known of a position, for search_widen.
; in:   b = alpha, c = beta, h and l = the lower and upper bounds of an earlier search
; uses: af, hl
search_set_lean:
        ld      a, h
        cp      c
        ld      h, TABLE_LEAN
        jr      nc, .ranked
        ld      a, b
        cp      l
        sbc     a, a
        cpl
        and     -TABLE_LEAN & 255
        ld      h, a
.ranked:
        ld      a, (search_prior + 1)
        add     a, h
        ld      h, a
        ld      a, (search_prior)
        or      a
        jr      z, .done
        ld      l, a
        sub     c
        jr      nc, .gap
        ld      a, b
        sub     l
        jr      c, .inside
        call    .halve
        neg
        jr      .done
.inside:
        xor     a
.gap:   call    .halve
.done:  add     a, h
        ld      (search_lean), a
        ret

.halve: cp      MOST_GAP
        jr      c, .near
        ld      a, MOST_GAP
.near:  srl     a
        ret

; Lean a margin. That uses up search_lean, so a futility margin has none.
; in:   h = the margin, or 0xFF for no limit
; out:  h = the margin below the window, d = that above
; uses: af, e
search_lean_margins:
        ld      a, (search_lean)
        ld      e, a
        xor     a
        ld      (search_lean), a
        ld      d, h
        or      h
        ret     m
        sub     e
        cp      LEAST_MARGIN
        jp      p, .above
        ld      a, LEAST_MARGIN
.above: ld      d, a
        ld      a, h
        add     a, e
        ld      h, a
        cp      LEAST_MARGIN
        ret     p
        ld      h, LEAST_MARGIN
        ret

; search_node goes on here if its shallow search is the evaluation, which the parent may have done.
; A cut-off is too cheap to keep in the table, so it returns straight to search_with_table's caller.
; in:   b, c = the wider window
search_by_evaluation:
        ld      a, (search_prior)
        or      a
        jr      nz, .known
        push    bc
        call    evaluate_for_mover
        pop     bc
.known: ld      h, b
        ld      l, c
        pop     de
        pop     bc
        cp      l
        jr      nc, .cut
        dec     a
        cp      h
        jp      nc, search_unsorted_moves
        ld      c, b
.cut:   ld      a, c
        rept    3
        pop     hl
        endr
        ret
