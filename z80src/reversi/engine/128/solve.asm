; The 128K's exact endgame solver, down to the last few empties: MTD(f). It only ever asks whether a
; score reaches a threshold, and the transposition table saves it from doing the same work for the
; next question. Scores are whole discs.

        include "../engine.inc"

        struct  SOLVE
threshold       db
lower           db                      ; the bounds that the table had
upper           db
hash_move       db
score           db                      ; the best so far
square          db                      ; the one being searched
hash            ds      5
moves           ds      SOLVE_MAX_EMPTIES + 1
        ends

SOLVE_PV        equ     0               ; where in engine_frames solve_child leaves its line

        section solve_variables, uninit, uncontended

solve_guess:    ds      1
solve_frames:   ds      2 * (SOLVE_MAX_EMPTIES - SHALLOW_EMPTIES + 1) * SOLVE   ; a pass takes one too

        section solve, uncontended

; Get ready to solve the root, which has just been searched.
; uses: af, de, hl
solve_start:
        ld      a, (root_best)
        srl     a
        add     a, SCORE_ZERO / 2
        ld      (solve_guess), a
        jp      table_clear

; solve_shallow, for any window. It asks whether the score beats alpha, until it does not.
; in:   b = alpha, c = beta
; out:  a = the mover's score, which is only a bound if it is outside the window
; uses: all
solve_shallow_window:
        push    bc
        ld      c, b
        inc     c
        ld      b, SCORE_LOWEST
        call    solve_shallow
        pop     bc
        inc     b
        cp      b
        ret     c
        ld      b, a
        cp      c
        jr      c, solve_shallow_window
        ret

; root_iterate, for the solver. It takes the root as a whole, unless it is to score every move.
solve_root:
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        jp      nz, root_iterate
        ld      a, (grid_empties)
        cp      SHALLOW_EMPTIES + 1
        jp      c, root_iterate
        ld      hl, .test
        call    solve_mtd
        push    af
        ld      ix, root_pv
        ld      de, (root_moves)
        call    solve_variation
        call    table_restart_hash
        pop     af
        ret

.test:  ld      a, (root_moves)
        ld      (ix + SOLVE.hash_move), a
        call    solve_test_moves
        bit     6, e                    ; LIST_END: no move reached the threshold
        ret     nz
        push    af
        ld      a, e
        ld      (root_moves), a
        ld      (engine_move), a
        call    report_change
        pop     af
        ret

; Solve the position after a move of the root, from the side of the player who made it.
; in:   b = alpha, c = beta
; out:  a = the score, which is only a bound if it is outside the window
; uses: all
solve_child:
        ld      a, LIST_END
        ld      (engine_frames + SOLVE_PV), a
        call    table_clear
        ld      hl, solve_test_child
        ; falls through

; Close in on a score from solve_guess.
; in:   b = alpha, c = beta, hl = the routine that tests a frame's threshold
; out:  as for solve_child
solve_mtd:
        ld      (.test + 1), hl         ; self-modified
        ld      a, (solve_guess)
.again: cp      c
        jr      c, .not_high
        ld      a, c
.not_high:
        inc     b
        cp      b
        jr      nc, .threshold
        ld      a, b
.threshold:
        dec     b
        push    bc
        ld      ix, solve_frames
        ld      (ix + SOLVE.threshold), a
.test:  call    0
        pop     bc
        cp      (ix + SOLVE.threshold)
        jr      c, .upper
        ld      b, a
        cp      c
        jr      c, .again
        ret
.upper: ld      c, a
        cp      b
        ret     z
        jr      nc, .again
        ret

; Write down the best line, as far as the table has it.
; in:   a = the mover's exact score, e = the move for it or LIST_END, ix = where to
; uses: all
solve_variation:
        ld      (ix + 0), e
        bit     6, e
        ret     nz
        neg
        ld      (.score + 1), a         ; self-modified: it must outlive the move
        ld      a, e
        call    make_move
        jr      nc, .made
        ld      (ix + 0), LIST_END      ; two positions had one hash
        ret
.made:  inc     ix
        call    table_hash_move
        call    table_read
.score: ld      a, 0
        cp      b
        jr      z, .next
        ld      e, LIST_END
.next:  call    solve_variation
        call    undo_move
        ret

; Test the position after a move or a pass, in the next frame, against this frame's threshold.
; out:  a = a bound on the score of the player who made it
; uses: all but ix
solve_test_child:
        ld      a, 1
        sub     (ix + SOLVE.threshold)
        ld      de, SOLVE
        add     ix, de
        ld      (ix + SOLVE.threshold), a
        call    solve_test
        ld      de, -SOLVE
        add     ix, de
        neg
        ret

; out:  a = a lower bound on the mover's score if that reaches the threshold, else an upper bound
; uses: all but ix
solve_test:
        check_time
        ld      a, (grid_empties)
        or      a
        jp      z, grid_final_lead
        call    table_read
        ld      c, (ix + SOLVE.threshold)
        ld      a, b
        cp      c
        ret     nc
        ld      a, d
        cp      c
        ret     c
        ld      (ix + SOLVE.lower), b
        ld      (ix + SOLVE.upper), d
        ld      (ix + SOLVE.hash_move), e
        ld      a, (grid_empties)
        cp      SHALLOW_EMPTIES + 1
        jr      c, .shallow
        call    solve_test_moves
        jr      .tested
.shallow:
        ld      b, SCORE_LOWEST
        push    ix
        call    solve_shallow
        pop     ix
        ld      e, LIST_END
.tested:
        ld      b, a
        ld      d, (ix + SOLVE.upper)
        cp      (ix + SOLVE.threshold)
        jp      nc, table_write
        ld      b, (ix + SOLVE.lower)
        ld      d, a
        ld      e, (ix + SOLVE.hash_move)
        jp      table_write

; Try the hash move before spending anything on sorting the others.
; out:  a = as for solve_test, e = the move that reached the threshold, or LIST_END
; uses: all but ix
solve_test_moves:
        call    solve_hashes
        ex      de, hl
        ldir
        ld      (ix + SOLVE.score), SCORE_LOWEST
        ld      a, (ix + SOLVE.hash_move)
        cp      LIST_END
        jr      z, .sort
        call    solve_move
        ret     nc
.sort:  call    solve_sort
        jr      z, .pass
        push    ix
        pop     hl
        ld      bc, SOLVE.moves
        add     hl, bc
        push    hl
        ex      de, hl
        ld      hl, order_sorted
        ld      c, a
        inc     c
        ldir
        pop     hl
.next:  ld      a, (hl)
        cp      LIST_END
        jr      z, .all_fail
        inc     hl
        cp      (ix + SOLVE.hash_move)
        jr      z, .next
        push    hl
        call    solve_move
        pop     hl
        jr      c, .next
        ret
.all_fail:
        ld      e, a
        ld      a, (ix + SOLVE.score)
        ret

.pass:  call    grid_pass
        call    solve_count_moves
        jr      z, .finished
        call    table_hash_pass
        call    solve_test_child
        call    table_hash_pass
        call    grid_pass
        jr      .no_move
.finished:
        call    grid_pass
        call    grid_final_lead
.no_move:
        ld      e, LIST_END
        ret

; Test one square of the frame's position, if it is a legal move.
; in:   a = square
; out:  carry clear if it reaches the threshold; then a = its bound, e = the square
; uses: all but ix
solve_move:
        ld      (ix + SOLVE.square), a
        call    make_move
        ret     c
        call    table_hash_move
        ld      a, (grid_empties)
        cp      EVALUATED_EMPTIES
        call    nc, pattern_make_move
        call    solve_test_child
        cp      (ix + SOLVE.score)
        jr      c, .no_better
        ld      (ix + SOLVE.score), a
.no_better:
        ld      a, (grid_empties)
        cp      EVALUATED_EMPTIES
        call    nc, pattern_undo_move
        call    undo_move
        call    solve_hashes
        ldir
        ld      e, (ix + SOLVE.square)
        ld      a, (ix + SOLVE.score)
        cp      (ix + SOLVE.threshold)
        ret

; out:  hl = the frame's hash, de = table_hash, bc = their length
; uses: f
solve_hashes:
        push    ix
        pop     hl
        ld      bc, SOLVE.hash
        add     hl, bc
        ld      de, table_hash
        ld      c, SOLVE.moves - SOLVE.hash
        assert  SOLVE.moves - SOLVE.hash == HASH_BYTES
        ret
