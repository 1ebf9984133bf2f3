; The midgame search: fail-hard alpha-beta with ProbCut. A pass uses up a ply.

        include "engine.inc"
        include "patterns.inc"

SORTED_DEPTH    equ     3               ; from here up, moves are sorted and hash moves are kept
FUTILITY_MARGIN equ     3               ; in half discs, and a disc more for each ply to go
FEW_DISCS       equ     6               ; a side with no more may lose them all at a stroke
NO_MOVE_YET     equ     0xFF

; The hash moves lie in the spare bytes at the end of the weights' pages. Each is a square, under two
; more bits of its path's hash.
HASH_MOVE_TAG_MASK equ     0xC0
HASH_MOVE_NONE  equ     0xFF

        assert  SEARCH * SEARCH_MAX_DEPTH <= FRAME_BYTES

        section search_variables, uninit, uncontended

search_path:    ds      2               ; a hash of the moves from the root

; Killer moves: the empty squares for each of the last two plies, with its latest best move first.
        irp     depth, 1, 2
        section search_killers_##depth, uninit, page, uncontended

search_killers_##depth:
        ds      LIST_END + 1
        endr

        section search_probcut, uncontended

; For each depth from 2: the margin, in half discs, and the depth of the shallow search. That
; keeps the depth's parity, so the indices need not switch sides.
search_probcut:
        db      7, 0, 8, 1, 11, 0, 10, 1, 9, 2, 11, 3, 11, 2, 11, 3, 11, 4
        db      11, 5, 12, 4, 12, 5, 12, 6, 12, 7, 12, 8, 12, 9, 13, 8, 13, 9, 13, 10
        assert  $ - search_probcut == 2 * (SEARCH_MAX_DEPTH - 1)

        section search_load

; Forget the hash moves and start the killer lists from order_empties.
; uses: af, bc, de, hl
search_load:
        irp     list, search_killers_1, search_killers_2
        ld      de, list
        call    .copy
        endr
        ld      h, high(weights) + FIRST_HASH_PAGE
        ld      b, HASH_MOVE_PAGES
.page:  ld      l, 256 - HASH_MOVES_PER_PAGE
.clear: ld      (hl), HASH_MOVE_NONE
        inc     l
        jr      nz, .clear
        inc     h
        djnz    .page
        ret
.copy:  ld      hl, order_empties
        ld      bc, LIST_END + 1
        ldir
        ret

        section search, uncontended

; Search the position after a move or a pass, from the side of the player who made it.
; in:   a = the square or LIST_END, b = alpha, c = beta, d = depth left, ix = the last frame in use
; out:  a = the score
; uses: all but ix
search_child:
        push    de
        ld      hl, (search_path)
        push    hl
        times_37
        ld      e, a
        ld      d, 0
        add     hl, de
        inc     hl
        ld      (search_path), hl
        pop     hl
        pop     de
        push    hl
        negate_window
        call    search
        pop     hl
        ld      (search_path), hl
        neg
        ret

; in:   b = alpha, c = beta, d = depth, ix = the last frame in use
; out:  a = the mover's score, which is only a bound if it is outside the window;
;       if inside, e = the best square, or LIST_END
; uses: all but ix
search:
        check_time
        ld      a, d
        cp      2
        jr      nc, .probcut
        or      a
        jp      nz, last_ply
        call    evaluate_for_mover
        ld      e, LIST_END
        ret

        ; ProbCut: if a shallow search lands well outside the window, so would this one.
.probcut:
        ld      e, LIST_END
        cp      SORTED_DEPTH
        call    nc, search_read_hash_move
        push    bc
        push    de
        ld      l, d
        charge  de, WORK_PROBCUT
        ld      h, d
        add     hl, hl
        ld      de, search_probcut - 2 * 2
        add     hl, de
        call    search_has_many_discs
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        jr      c, .margin
        ld      a, d
        cp      2
        jr      nc, .margin
        ld      e, 0xFF                 ; so shallow a search cannot see a wipe-out: trust it for order only
.margin:
        ld      a, b
        sub     e
        jr      z, .lowest
        jr      nc, .low
.lowest:
        ld      a, SCORE_LOWEST
.low:   ld      b, a
        ld      a, c
        add     a, e
        ld      c, a
        sbc     a, a
        or      c                       ; at most SCORE_HIGHEST
        ld      c, a
        pop     hl
        push    hl
        bit     6, l                    ; LIST_END: no hash move
        jr      nz, .wide
        ld      a, d
        cp      2
        jr      c, .wide
        push    bc                      ; no best move is wanted, so a null window at each end will do
        push    de
        ld      b, c
        dec     b
        call    search
        pop     de
        pop     bc
        cp      c
        jp      nc, .far_above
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

        bit     6, e                    ; LIST_END: no hash move, so take the shallow search's move
        jr      z, .first_known
        ld      e, l
.first_known:
        ex      de, hl
        charge  de, WORK_SEARCH_NODE
        ld      e, SEARCH
        add     ix, de
        ld      (ix + SEARCH.alpha), b
        ld      (ix + SEARCH.beta), c
        ld      (ix + SEARCH.depth), h
        ld      (ix + SEARCH.hash_move), l
        ld      (ix + SEARCH.best), NO_MOVE_YET
        ld      a, l
        cp      LIST_END
        jr      z, .list
        call    search_move
        jr      nc, .done
.list:  call    search_killers_list
        call    nc, search_sort
.next:  ld      a, (hl)
        cp      LIST_END
        jr      z, .done
        inc     hl
        cp      (ix + SEARCH.hash_move)
        jr      z, .next
        push    hl
        call    search_move
        pop     hl
        jr      c, .next

.done:  ld      a, (ix + SEARCH.best)
        cp      LIST_END
        jr      c, .remember
        jr      z, .score
        ld      b, (ix + SEARCH.alpha)
        ld      c, (ix + SEARCH.beta)
        ld      d, (ix + SEARCH.depth)
        call    search_without_a_move
        jr      .leave
.remember:
        call    search_killers_list
        ld      a, (ix + SEARCH.best)
        jr      nc, .store_hash_move
        call    move_to_front
        jr      .score
.store_hash_move:
        call    search_hash_slot
        or      (ix + SEARCH.best)
        ld      (hl), a
.score: ld      a, (ix + SEARCH.alpha)
        ld      e, (ix + SEARCH.best)
.leave: ld      bc, -SEARCH
        add     ix, bc
        ret

.far_above:
        pop     de
        pop     bc
        ld      a, c
        ret

; Search one square of the frame's position, if it is a legal move.
; in:   a = square
; out:  carry clear for a cut-off
; uses: all but ix
search_move:
        charge  de, WORK_SEARCH_TRY
        ld      (.square + 1), a        ; self-modified: it must outlive make_move
        call    make_move
        ret     c
        call    pattern_make_move
        charge  de, WORK_SEARCH_MOVE
        ld      b, (ix + SEARCH.alpha)
        ld      c, (ix + SEARCH.beta)
        ld      d, (ix + SEARCH.depth)
        dec     d
.square:
        ld      a, 0
        push    af
        call    search_child
        pop     bc
        inc     (ix + SEARCH.best)
        jr      nz, .had_moved
        ld      (ix + SEARCH.best), LIST_END + 1
.had_moved:
        dec     (ix + SEARCH.best)
        cp      (ix + SEARCH.alpha)
        jr      c, .no_better
        jr      z, .no_better
        ld      (ix + SEARCH.alpha), a
        ld      (ix + SEARCH.best), b
.no_better:
        call    pattern_undo_move
        call    undo_move
        ld      a, (ix + SEARCH.alpha)
search_cut_off:
        cp      (ix + SEARCH.beta)
        ret

; out:  carry set and hl = the frame's killer list, or carry clear if its moves are to be sorted
; uses: af
search_killers_list:
        ld      a, (ix + SEARCH.depth)
        cp      SORTED_DEPTH
        ld      hl, search_killers_2
        ret

; Sort the legal moves into the frame, and leave out those whose evaluation is too far short of
; alpha (futility pruning). The best is always kept.
; out:  hl = the list
; uses: af, bc, de, af'
search_sort:
        call    order_moves
        call    search_has_many_discs
        ld      bc, SORTED_MOVES * 256 + 0xFF
        jr      nc, .limited
        ld      a, (ix + SEARCH.depth)
        add     a, a
        add     a, FUTILITY_MARGIN
        sub     (ix + SEARCH.alpha)
        jr      nc, .limited
        ld      c, a                    ; the lowest futile key
.limited:
        push    ix
        pop     hl
        ld      de, SEARCH.moves
        add     hl, de
        push    hl
        ld      de, order_sorted
        ex      de, hl
.move:  ld      a, (hl)
        ld      (de), a
        inc     de
        inc     l
        res     SORTED_BIT, l
        ld      a, (hl)
        set     SORTED_BIT, l
        cp      c
        jr      nc, .end
        djnz    .move
.end:   ld      a, LIST_END
        ld      (de), a
        pop     hl
        ret

; The evaluation likes having few discs, and cannot see that they may all be lost.
; out:  carry set if each side has more than FEW_DISCS
; uses: af, de
search_has_many_discs:
        ld      de, (grid_lead)
        ld      a, e
        sub     SCORE_ZERO
        jr      nc, .lead
        neg
.lead:  add     a, d                    ; 64 less twice the smaller side's discs
        cp      64 - 2 * FEW_DISCS
        ret

; out:  e = the best move when this path was last searched, or unchanged if that is forgotten
; uses: af, hl
search_read_hash_move:
        call    search_hash_slot
        inc     (hl)                    ; HASH_MOVE_NONE becomes 0
        jr      z, .none
        dec     (hl)
        xor     (hl)
        cp      LIST_END
        ret     nc                      ; another path's tag
        ld      e, a
        ret
.none:  dec     (hl)
        ret

; out:  hl = the place of this path's hash move, a = its tag
; uses: f
search_hash_slot:
        ld      a, (search_path)
        ld      l, a
        rrca
        rrca
        rrca
        and     HASH_MOVE_PAGES - 1
        add     a, high(weights) + FIRST_HASH_PAGE
        ld      h, a
        ld      a, l
        or      256 - HASH_MOVES_PER_PAGE
        ld      l, a
        ld      a, (search_path + 1)
        rrca
        rrca
        and     HASH_MOVE_TAG_MASK
        ret

; The mover cannot move: pass, or score the finished game.
; in:   b = alpha, c = beta, d = depth
; out:  a = the score, e = LIST_END
; uses: all but ix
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
        ld      a, LIST_END
        call    search_child
        call    grid_pass
        ld      e, LIST_END
        ret
.finished:
        call    grid_pass
        call    grid_final_lead
        cp      SCORE_ZERO + WIPE_OUT   ; in half discs, a wipe-out would not fit
        adc     a, -1                   ; one less unless below it
        cp      SCORE_ZERO - WIPE_OUT + 1
        adc     a, 0
        add     a, a
        xor     SCORE_ZERO
        ld      e, LIST_END
        ret

; search, for a depth of 1. It is never re-entered, so its state stays in the other register set.
last_ply:
        push    bc
        exx
        pop     bc
        negate_window                   ; evaluate_next_move gives the opponent's scores
        ld      e, NO_MOVE_YET
        exx
        charge  bc, WORK_LAST_PLY
        call    pattern_view_as_opponent
        ld      hl, search_killers_1
        ld      (leaf_cursor), hl
.move:  call    evaluate_next_move
        exx
        jr      c, .done
        res     7, e                    ; no longer NO_MOVE_YET, nor yet a square
        cp      c
        jr      nc, .next
        ld      c, a
        ld      hl, (leaf_cursor)
        dec     l
        ld      e, (hl)
        ld      a, b
        cp      c
        jr      nc, .done
.next:  exx
        jp      .move

.done:  negate_window
        ld      d, 1
        bit     7, e
        jr      nz, search_without_a_move
        ld      d, b
        ld      a, e
        cp      LIST_END
        ld      hl, search_killers_1
        call    c, move_to_front
        ld      a, d
        ret
