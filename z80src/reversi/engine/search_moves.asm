; Trying the moves of a position in the midgame search. Its state stays in registers:
;
;   b = alpha, c = beta, d = depth, hl = the next square of its list
;   e = the square that raised alpha; or NO_SQUARE_BIT, with NOT_MOVED_BIT until a move is found
;
; The other register set does the flipping. From SORTED_DEPTH up, each depth has room for a list:
; the square to try first, and then the sorted moves.

        include "engine.inc"
        include "flips.inc"

NOT_MOVED_BIT   equ     7

        assert  (SEARCH_MAX_DEPTH - SORTED_DEPTH + 1) * SEARCH_LIST_BYTES <= SEARCH_LISTS_END

        section search_moves, uncontended

; Search the moves that order_moves has just sorted.
; in:   b = alpha, c = beta, d = depth, e = a square to try first unless it has NO_SQUARE_BIT
; out:  as for search
; uses: all
search_sorted_moves:
        call    search_start_list
        call    search_copy_sorted
        jr      search_list

; The same, but the moves are sorted only if the first does not cut off.
search_unsorted_moves:
        ld      hl, order_killers_even
        ld      a, d
        cp      SORTED_DEPTH
        jr      c, search_list.start
        call    search_start_list
        ld      (hl), LIST_UNSORTED
        ; falls through

search_list:
        bit     NO_SQUARE_BIT, e
        jr      nz, .start
        dec     hl
.start: ld      e, 1 << NO_SQUARE_BIT | 1 << NOT_MOVED_BIT
.square:
        ld      a, (hl)
        inc     hl
        exx
        square_to_cell
        ld      a, (de)
        or      a
        jr      nz, .taken
        ld      a, (grid_opponent)
        ld      ix, .tried
        flip_discs
.tried: inc     b
        djnz    .legal
.skip:  add     iy, bc
        exx
        jp      .square

.legal: ld      hl, .made
        jp      finish_move
.made:  call    pattern_make_move
        charge  de, WORK_SEARCH_MOVE
        exx
        res     NOT_MOVED_BIT, e
        ifdef   EDITION_128
        ld      a, d
        cp      SORTED_DEPTH
        call    nc, search_hand_down
        endif
        push    bc
        push    de
        push    hl
        dec     hl
        ld      a, (hl)
        dec     d
        call    search_child
        pop     hl
        pop     de
        pop     bc
        cp      b
        jr      c, .no_better
        jr      z, .no_better
        ld      b, a
        dec     hl
        ld      e, (hl)
        inc     hl
.no_better:
        exx
        call    pattern_undo_move
        call    undo_move
        exx
        ld      a, b
        cp      c
        jp      c, .square

.done:  bit     NOT_MOVED_BIT, e
        jp      nz, search_without_a_move
        bit     NO_SQUARE_BIT, e
        jr      nz, .score
        ld      a, d
        cp      SORTED_DEPTH
        jr      c, .killer
        ifndef  EDITION_128
        call    hash_move_slot
        jr      c, .score
        or      e
        ld      (hl), a
        endif
.score: ld      a, b
        ret
.killer:
        ld      d, b
        ld      a, e
        ld      hl, order_killers_even
        call    move_to_front
        ld      a, d
        ret

.taken: ld      bc, WORK_SKIP
        dec     a                       ; CELL_BORDER ends the list
        jr      nz, .skip
        exx
        dec     hl
        bit     0, (hl)                 ; LIST_UNSORTED
        jr      z, .done

        ; Leave out the moves whose evaluation is too far short of alpha (futility pruning).
        push    hl
        push    bc
        push    de
        push    de
        ld      a, d
        add     a, a
        add     a, d
        add     a, search_futility_margin
        ld      l, 0
        call    search_widen
        ld      c, SCORE_HIGHEST
        pop     af
        rra
        ld      hl, order_killers_odd
        jr      c, .sort
        ld      hl, order_killers_even
.sort:  call    order_moves
        ld      a, d
        pop     de
        pop     bc
        pop     hl
        or      a
        jr      z, .done
        res     NOT_MOVED_BIT, e
        call    search_copy_sorted
        jp      .square

; Begin the list of depth d with square e.
; out:  hl = where the rest of it goes
; uses: af
search_start_list:
        push    de
        ld      a, SORTED_DEPTH - 1
        sub     d
        ld      l, a
        ld      h, -1
        rept    4
        add     hl, hl
        endr
        assert  SEARCH_LIST_BYTES == 16
        charge  de, WORK_SEARCH_LIST
        ifdef   EDITION_128
        ld      de, search_lists_end
        add     hl, de
        set     SEARCH_KEY_BIT, h
        ld      (hl), 0                 ; the first square has not been evaluated
        res     SEARCH_KEY_BIT, h
        else
        ld      de, engine_frames + SEARCH_LISTS_END
        add     hl, de
        endif
        pop     de
        ld      (hl), e
        inc     hl
        ret

; Copy as much of order_sorted as fits, but not the square that the list begins with.
; in:   hl = where the rest of the list goes
; uses: af, bc', de', hl'
search_copy_sorted:
        push    hl
        exx
        pop     hl
        dec     hl
        ld      c, (hl)
        inc     hl
        ld      de, order_sorted
        ld      b, SEARCH_LIST_BYTES - 2
.move:  ld      a, (de)
        inc     e
        cp      LIST_END
        jr      z, .end
        cp      c
        jr      z, .move
        ld      (hl), a
        ifdef   EDITION_128
        dec     e
        res     SORTED_BIT, e
        ld      a, (de)
        set     SORTED_BIT, e
        inc     e
        set     SEARCH_KEY_BIT, h
        ld      (hl), a
        res     SEARCH_KEY_BIT, h
        endif
        inc     hl
        djnz    .move
.end:   ld      (hl), LIST_END
        exx
        ret
