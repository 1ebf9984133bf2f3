; The 48K's exact endgame solver, down to the last few empties: principal variation search.
; Scores are whole discs.

        include "../engine.inc"

NARROW_WINDOW   equ     2               ; enough only for win, draw or loss

; The frame for n empties is 2n + 1 bytes long, and its sorted list starts n bytes in. The best
; line stops where solve_shallow starts, which leaves it just the room.
        struct  SOLVE
beta            db
alpha           db
empties         db
moves           db                      ; legal ones not yet searched
square          db                      ; the one being searched
has_best        db                      ; non-zero once a move has raised alpha
pv              db                      ; the best moves from here, up to LIST_END
        ends

SOLVE_PV        equ     SOLVE.pv
        assert  SOLVE.pv == SHALLOW_EMPTIES - 1

        ; Room for the frames down to n empties, and then for what that level calls.
        rept    SOLVE_MAX_EMPTIES - SHALLOW_EMPTIES - 1, above
solve_n = SHALLOW_EMPTIES + 1 + above
solve_above = SOLVE_MAX_EMPTIES * SOLVE_MAX_EMPTIES - solve_n * solve_n
solve_lists = solve_n - SOLVER_HEAD_START - SORTED_DEPTH + 1
        assert  solve_above + SOLVE <= FRAME_BYTES
        assert  solve_n < EVALUATED_EMPTIES || solve_above + solve_lists * SEARCH_LIST_BYTES <= SEARCH_LISTS_END
        endr

solve_root      equ     root_iterate
solve_shallow_window equ solve_shallow

        section solve, uncontended

; Solve the position after a move, from the side of the player who made it.
; in and out: as for solve
solve_child:
        negate_window
        call    solve
        neg
        ret

; in:   b = alpha, c = beta, ix = a free frame
; out:  a = the mover's score, which is only a bound if it is outside the window;
;       if inside, the frame holds the principal variation
; uses: all but ix
solve:
        check_time
        ld      (ix + SOLVE.pv), LIST_END
        ld      a, (grid_empties)
        or      a
        jp      z, grid_final_lead
        cp      SHALLOW_EMPTIES + 1
        jr      nc, .sorted
        push    ix
        call    solve_shallow
        pop     ix
        ret

.sorted:
        ld      (ix + SOLVE.empties), a
        ld      (ix + SOLVE.alpha), b
        ld      (ix + SOLVE.beta), c
        call    solve_sort
        jr      z, .pass
        ld      (ix + SOLVE.moves), a
        call    solve_list
        push    hl
        ex      de, hl
        ld      hl, order_sorted
        ldir
        pop     hl
        ld      (ix + SOLVE.has_best), b
        ld      a, (ix + SOLVE.empties)
        cp      EVALUATED_EMPTIES
        call    nc, solve_order_by_search
.next:  ld      a, (hl)
        inc     hl
        push    hl
        call    solve_move
        pop     hl
        ld      a, (ix + SOLVE.alpha)
        cp      (ix + SOLVE.beta)
        ret     nc
        dec     (ix + SOLVE.moves)
        jr      nz, .next
        ret

.pass:  call    grid_pass
        call    solve_count_moves
        jr      z, .finished
        ld      b, (ix + SOLVE.alpha)
        ld      c, (ix + SOLVE.beta)
        call    solve_child             ; in this same frame, so its line becomes ours
        jp      grid_pass
.finished:
        call    grid_pass
        jp      grid_final_lead

; Internal iterative deepening: where the exact score is wanted, a wrong first move costs
; much, so a shallow search chooses it.
; out:  hl = the frame's list
; uses: all but ix
solve_order_by_search:
        ld      a, (ix + SOLVE.beta)
        sub     (ix + SOLVE.alpha)
        cp      NARROW_WINDOW + 1
        ret     c
        push    ix
        call    solve_list
        push    hl
        ld      (search_hash), bc
        ld      a, c
        sub     SOLVER_HEAD_START
        ld      d, a
        ld      bc, SCORE_LOWEST * 256 + SCORE_HIGHEST
        call    search
        pop     hl
        push    hl
        ld      a, e
        call    move_to_front
        pop     hl
        pop     ix
        ret

; Step ix to the next frame.
; out:  hl = the list of the frame that it left, bc = its length
; uses: f
solve_next_frame:
        call    solve_list
        add     ix, bc
        add     ix, bc
        inc     ix
        ret

; out:  hl = the frame's list, bc = its length
; uses: f
solve_list:
        push    ix
        pop     hl
        ld      c, (ix + SOLVE.empties)
        ld      b, 0
        add     hl, bc
        ret

; Solve one legal move of the frame's position, and raise alpha by it if it is better.
; in:   a = square
; uses: all but ix
solve_move:
        ld      (ix + SOLVE.square), a
        call    make_move
        ld      a, EVALUATED_EMPTIES
        cp      (ix + SOLVE.empties)
        call    c, pattern_make_move
        ld      b, (ix + SOLVE.alpha)
        ld      a, (ix + SOLVE.has_best)
        or      a
        jr      z, .whole_window
        ld      c, b
        inc     c
        call    .child
        ld      b, (ix + SOLVE.alpha)
        inc     b
        cp      b
        jr      c, .done
        ld      (ix + SOLVE.alpha), b
        ld      a, b
        cp      (ix + SOLVE.beta)
        jr      nc, .done
.whole_window:
        ld      c, (ix + SOLVE.beta)
        call    .child
        ld      b, a
        ld      a, (ix + SOLVE.alpha)
        cp      b
        jr      nc, .done
        ld      (ix + SOLVE.alpha), b
        ld      (ix + SOLVE.has_best), b
        call    .keep_pv
.done:  ld      a, EVALUATED_EMPTIES
        cp      (ix + SOLVE.empties)
        call    c, pattern_undo_move
        call    undo_move
        ret

.child: push    ix
        push    bc
        call    solve_next_frame
        pop     bc
        call    solve_child
        pop     ix
        ret

.keep_pv:
        ld      a, (ix + SOLVE.square)
        ld      (ix + SOLVE.pv), a
        call    solve_list
        add     hl, bc
        ld      de, 1 + SOLVE.pv
        add     hl, de                  ; the child's line
        push    hl
        push    ix
        pop     hl
        add     hl, de
        ex      de, hl
        pop     hl
        ld      a, c
        sub     SHALLOW_EMPTIES
        ld      c, a
        ldir
        ret
