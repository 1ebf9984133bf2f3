; One iteration over the root's moves, by the search or by the solver.

        include "engine.inc"

ASPIRATION      equ     5               ; the widest window of a deep search, in half discs

        section root_lists, uninit, page

root_moves:     ds      64              ; best first, up to LIST_END
root_extras:    ds      64              ; by square: a random bonus, or a score on its way to the caller

        section root_iteration_variables, uninit

root_depth:     ds      1               ; 0 for the solver
root_beta:      ds      1
root_best:      ds      1               ; alpha: the best score so far, with its bonus
root_width:     ds      1               ; of the widest window to use
root_has_best:  ds      1               ; non-zero once a move has set that
root_square:    ds      1
        ifdef   EDITION_128
root_hash:      ds      2               ; of the position after root_square
root_rank:      ds      2               ; its low byte is just past that square in root_moves
        endif
root_pv:        ds      SOLVE_MAX_EMPTIES - 6 ; the solver's principal variation

        section root_moves

; Take the moves from order_sorted, give each its bonus, and report the best so far.
; uses: all
root_list_moves:
        ld      hl, order_sorted
        ld      de, root_moves
        ld      bc, 63
        ldir
        ld      a, 1
        ld      (root_depth), a
        ld      de, root_moves
        ld      bc, order_keys
.move:  ld      a, (de)
        cp      LIST_END
        jr      z, .listed
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        ld      a, (bc)
        cpl
        jr      nz, .extra
        call    root_next_random
        ld      hl, root_level + LEVEL.noise
        and     (hl)
        dec     a
.extra: inc     a
        push    af
        ld      a, (de)
        call    root_extra
        pop     af
        ld      (hl), a
        inc     bc
        inc     e
        jr      .move
.listed:
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        jp      nz, root_report_all
        ld      a, (root_moves)
        ld      (engine_move), a
        ld      a, (order_keys)
        neg
        jp      report_estimate

; in:   a = square
; out:  hl = its entry in root_extras
; uses: af
root_extra:
        add     a, low(root_extras)
        ld      l, a
        ld      h, high(root_extras)
        ret

; Search each move to root_depth. Narrow windows are far cheaper, so it starts just under the last
; depth's score, and goes lower only if no move beats that.
; uses: all
root_search:
        ld      bc, SCORE_LOWEST * 256 + SCORE_HIGHEST
        ld      a, (root_depth)
        cp      3
        jr      c, root_iterate         ; there is no score yet
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        jr      nz, root_iterate
        ld      a, (root_best)
        inc     a
.lower: sub     ASPIRATION
        jr      nc, .alpha
        xor     a
.alpha: inc     a
        ld      b, a
        ld      c, SCORE_HIGHEST
        ld      a, ASPIRATION
        call    root_iterate.within
        ld      hl, root_has_best
        inc     (hl)
        dec     (hl)
        jr      z, .lower
        ret

; Search or solve each move, as root_depth says. A better move is adopted as soon as it is found,
; so running out of time loses nothing.
; in:   b = alpha, c = beta
; out:  a = the best score
; uses: all
root_iterate:
        ld      a, 0xFF
.within:
        ld      (root_width), a
        ld      (root_beta), bc
        xor     a
        ld      (root_has_best), a
        ld      a, LIST_END
        ld      (root_pv), a
        ld      hl, root_moves
.move:  ld      a, (hl)
        cp      LIST_END
        jr      z, .done
        inc     l
        push    hl
        ld      (root_square), a
        only_128 <ld (root_rank), hl>
        call    make_move
        call    pattern_make_move
        ifdef   EDITION_128
        ld      hl, 0
        ld      (search_hash), hl
        call    search_hash_move
        ld      hl, (search_next_hash)
        ld      (root_hash), hl
        endif
        call    root_try_move
        call    pattern_undo_move
        call    undo_move
        pop     hl
        ld      bc, (root_beta)
        ld      a, b
        cp      c
        jr      c, .move
.done:  ld      a, (root_task)
        and     TASK_SCORE_MOVES
        jp      nz, root_report_all
        ld      a, (root_best)
        ret

; The move in root_square has been made: find out what it is worth.
root_try_move:
        ld      bc, (root_beta)
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        jr      z, .choosing
        call    root_child_score
        ld      b, a
        ld      a, (root_square)
        call    root_extra
        ld      (hl), b
        ret

.choosing:
        call    root_bonus
        ld      a, b
        sub     e
        jr      z, .lowest
        jr      nc, .alpha
.lowest:
        ld      a, SCORE_LOWEST
.alpha: ld      b, a
        ld      a, (root_has_best)
        or      a
        ld      a, 1                    ; a null window asks just whether it is better
        jr      nz, .window
.step:  ld      a, (root_width)
.window:
        add     a, b
        ld      c, a
        ld      a, (root_beta)
        jr      c, .beta
        cp      c
        jr      nc, .search
.beta:  ld      c, a
.search:
        push    bc
        call    root_child_score
        pop     bc
        inc     b
        cp      b
        ret     c
        cp      c
        jr      c, root_adopt
        ld      a, c                    ; it is at least this good, so look higher
        push    af
        call    root_adopt
        pop     bc
        ld      a, (root_beta)
        cp      b
        jr      nz, .step
        ret

; The move in root_square is the best so far.
; in:   a = its score
root_adopt:
        push    af
        ld      d, a
        call    root_bonus
        ld      a, d
        add     a, e
        jr      c, .highest
        cp      SCORE_HIGHEST
        jr      c, .total
.highest:
        ld      a, SCORE_HIGHEST - 1
.total: ld      (root_best), a
        ld      (root_has_best), a
        ld      a, (root_square)
        ld      (engine_move), a
        ld      (root_pv), a
        ld      hl, root_moves
        call    move_to_front
        only_128 <ld a, low(root_moves + 1)>
        only_128 <ld (root_rank), a>
        pop     bc
        ld      a, (root_depth)
        or      a
        ld      a, b
        jp      nz, report_estimate
        ld      hl, engine_frames + SOLVE_PV
        ld      de, root_pv + 1
        ld      bc, SOLVE_MAX_EMPTIES - 7
        ldir
        jp      report_change

; out:  e = the bonus of the move in root_square; the solver gives none
; uses: af, hl
root_bonus:
        ld      a, (root_depth)
        ld      e, a
        or      a
        ret     z
        ld      a, (root_square)
        call    root_extra
        ld      e, (hl)
        ret

; in:   b = alpha, c = beta
; out:  a = the score of the move just made
root_child_score:
        ld      ix, engine_frames
        ld      a, (root_depth)
        or      a
        jp      z, solve_child
        ld      d, a
        dec     d
        ifdef   EDITION_128
        ld      hl, (root_hash)
        ld      (search_next_hash), hl
        ld      a, (root_rank)
        sub     low(root_moves + 1)
        ld      h, a
        ld      l, 0
        ld      (search_next_prior), hl
        else
        ld      hl, 0
        ld      (search_hash), hl
        ld      a, (root_square)
        endif
        jp      search_child

; Give the caller every move's score, and the best of them.
; out:  a = the best score
root_report_all:
        ld      bc, root_moves
        xor     a
        ld      (root_best), a
.move:  ld      a, (bc)
        cp      LIST_END
        jr      z, .done
        call    root_extra
        ld      e, (hl)
        ld      hl, root_best
        ld      a, (hl)
        cp      e
        jr      nc, .no_better
        ld      (hl), e
        ld      a, (bc)
        ld      (engine_move), a
.no_better:
        ld      a, (root_depth)
        or      a
        ld      a, e
        call    report_scale
        ex      de, hl
        ld      a, (bc)
        call    report_move_score
        inc     c
        jr      .move
.done:  ld      a, (root_depth)
        or      a
        ld      a, (root_best)
        ret     z
        jp      report_estimate
