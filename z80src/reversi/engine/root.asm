; Deciding what a position needs: an answer at once, a search, or the solver.

        include "engine.inc"
        include "patterns.inc"

EXACT_MARGIN    equ     1               ; an exact score costs about one empty more than an outcome
ALL_EXACT_MARGIN equ    2               ; and an exact score for every move, two

; No new depth starts after so many quarters of the time, as it would not get past its first move;
; or after fewer, if the solver is to follow.
SEARCHING_QUARTERS equ  3
SOLVING_QUARTERS equ    1

        section root_variables, uninit

root_task:      ds      1
root_level:     ds      LEVEL
root_random:    ds      2
root_has_passed: ds     1               ; non-zero if the grid holds the position after a forced pass

        section root

; in:   a = OPTION_ and TASK_ masks
; out:  a = engine_move
root_think:
        ld      (work_exit_sp), sp      ; every way out is through work_stop
        ld      (root_task), a
        call    root_start
        call    root_classic
        call    root_task_is_analysis
        call    z, book_move
        ld      a, (root_task)
        and     TASK_SCORE_MOVES | TASK_SOLVE
        call    z, solved_move

        ld      hl, engine_board
        call    grid_load
.position:
        call    pattern_load
        call    order_load
        call    search_forget
        call    work_start
        ld      bc, SCORE_LOWEST * 256 + SCORE_HIGHEST
        ld      hl, order_killers_even
        call    order_moves
        ld      a, d
        or      a
        jp      z, root_without_a_move
        dec     a
        call    z, root_task_is_analysis
        ld      a, (order_sorted)
        ld      c, VERDICT_FORCED
        jp      z, root_answer_unsearched
        call    root_list_moves

        ; Deepen, until the level's depth or its share of the time.
        call    root_will_solve
        ld      a, (root_level + LEVEL.depth)
        ld      b, SEARCHING_QUARTERS
        jr      c, .planned
        ld      b, SOLVING_QUARTERS
        ld      c, a
        ld      a, (grid_empties)
        sub     SOLVER_HEAD_START + 1
        jr      nc, .some
        xor     a
.some:  inc     a
        cp      c
        jr      c, .planned
        ld      a, c
.planned:
        ld      c, a
        xor     a
.deeper:
        add     a, 2                    ; an even depth is the better buy
        cp      c
        jr      c, .depth
        ld      a, c
.depth: ld      (root_depth), a
        push    bc
        call    root_search
        pop     bc
        push    bc
        call    work_has_used
        pop     bc
        jr      nc, .searched
        ld      a, (root_depth)
        cp      c
        jr      c, .deeper
.searched:
        call    root_will_solve
        jp      c, work_stop

        ; Win, draw or loss first, as that is what matters and costs far less.
        call_128 solve_start
        xor     a
        ld      (root_depth), a
        ld      bc, (SCORE_ZERO - WIPE_OUT) * 256 + SCORE_ZERO + WIPE_OUT
        ld      a, (root_task)
        and     TASK_SCORE_MOVES | TASK_SOLVE
        jr      nz, .exact
        ld      bc, (SCORE_ZERO - 1) * 256 + SCORE_ZERO + 1
        call    solve_root
        cp      SCORE_ZERO
        jr      z, .solved
        push    af
        call    report_outcome
        ld      b, EXACT_MARGIN
        call    root_can_solve
        jp      c, work_stop
        pop     af
        ld      bc, SCORE_ZERO * 256 + SCORE_ZERO + WIPE_OUT
        jr      nc, .exact
        ld      bc, (SCORE_ZERO - WIPE_OUT) * 256 + SCORE_ZERO
.exact: call    solve_root
.solved:
        call    report_exact
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        call    z, solved_keep
        jp      work_stop

; out:  z clear if the task wants true scores rather than a game
; uses: af
root_task_is_analysis:
        ld      a, (root_task)
        and     OPTION_ANALYSE
        ret

; Is the solver to be tried?
; out:  carry set if not
; uses: af, b, hl
root_will_solve:
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        ld      b, a
        jr      z, root_can_solve
        ld      b, ALL_EXACT_MARGIN
        ; falls through

; Would the level solve a position with b more empties than this?
; out:  carry set if not
; uses: af, b
root_can_solve:
        ld      a, (grid_empties)
        add     a, b
        ld      b, a
        ld      a, (root_level + LEVEL.solve_empties)
        cp      b
        ret

; Clear the outputs, fit the level to the task, and seed the random numbers.
; uses: all
root_start:
        ld      hl, engine_move
        ld      b, engine_reports - engine_move
.clear: ld      (hl), 0
        inc     hl
        djnz    .clear
        xor     a
        ld      (root_has_passed), a
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        call    nz, report_no_scores
        ld      hl, engine_board
        call    grid_load

        ld      a, (root_task)
        and     TASK_SOLVE
        ld      a, (engine_level)
        jr      nz, .top
        cp      LEVEL_COUNT
        jr      c, .level
.top:   ld      a, LEVEL_HIGHEST
.level: add     a, high(weights)
        ld      h, a
        ld      l, LEVEL_COLUMN
        ld      de, root_level
        ld      bc, LEVEL
        ldir
        ld      ix, root_level
        ld      hl, (engine_seed)
        ld      (root_random), hl
        call    root_task_is_analysis
        jr      nz, .analysis

        ld      a, (ix + LEVEL.depth)   ; a level that holds back solves twice its depth
        add     a, a
        cp      (ix + LEVEL.solve_empties)
        jr      nc, .noise
        ld      (ix + LEVEL.solve_empties), a
.noise: ld      a, (ix + LEVEL.noise)
        or      a
        jr      nz, .seed_from_position
        ld      a, h
        or      l
        ret     z
        inc     (ix + LEVEL.noise)      ; variety: half a disc at random
        ret

        ; A weak level errs even with no seed, and differently in each position.
.seed_from_position:
        ld      de, engine_board
        ld      b, 64
.square:
        ld      a, (de)
        inc     e
        inc     a
        add     a, l
        ld      l, a
        call    root_shuffle
        djnz    .square
        ret

.analysis:
        ld      (ix + LEVEL.depth), SEARCH_MAX_DEPTH
        ld      (ix + LEVEL.noise), 0
        ld      a, (root_task)
        and     TASK_SOLVE
        ret     z
        ld      a, (grid_empties)
        cp      SOLVE_MAX_EMPTIES + 1
        ret     nc
        ld      (ix + LEVEL.steps), 0   ; no limit
        ld      (ix + LEVEL.solve_empties), SOLVE_MAX_EMPTIES
        ret

; The next random number, which is always 0 for a seed of 0.
; out:  a = its high byte
; uses: f, hl
root_next_random:
        ld      hl, (root_random)
        ; falls through

; Make hl the last random number, and go on from it.
root_shuffle:
        push    de
        times_37
        pop     de
        ld      a, h
        xor     l
        ld      l, a
        ld      a, h
        ld      (root_random), hl
        ret

; While a classic game fills the centre, answer with one of its empty squares. Else return.
; uses: all
root_classic:
        ld      a, (root_task)
        and     OPTION_CLASSIC
        ret     z
        call    order_start
        irp     square, AT_d4, AT_e4, AT_d5, AT_e5
        ld      b, square
        call    root_offer_centre
        endr
        ; falls through

; Answer with the first move in order_sorted, as from the book, if there is one. Else return.
root_answer_if_any:
        call    order_finish
        ret     z
        ld      a, (order_sorted)
        ld      c, VERDICT_BOOK
        jr      root_answer_unsearched

; Offer square b if it is empty, and score it as even.
; uses: af, c, de, hl
root_offer_centre:
        ld      hl, engine_board
        ld      e, b
        ld      d, 0
        add     hl, de
        ld      a, (hl)
        or      a
        ret     nz
        ld      a, (root_task)
        and     TASK_SCORE_MOVES
        ld      a, b
        ld      e, d
        call    nz, report_move_score
        ; falls through

; Offer square b as an answer, at a random place among the others.
; uses: af, c, de, hl
root_offer:
        call    root_next_random
        jp      order_insert

root_without_a_move:
        call    grid_pass
        ld      hl, order_empties
        call    count_moves
        jr      z, .over
        call    root_task_is_analysis
        ld      a, MOVE_PASS
        ld      c, VERDICT_FORCED
        jr      z, root_answer_unsearched
        ld      (root_has_passed), a    ; its score is that of the opponent's best reply
        ld      a, (root_task)
        and     ~TASK_SCORE_MOVES & 255
        ld      (root_task), a
        jp      root_think.position
.over:  ld      a, MOVE_NONE
        ld      (engine_move), a
        call    grid_pass
        call    grid_final_lead
        call    report_exact
        jp      work_stop

; in:   a = move, c = verdict
root_answer_unsearched:
        ld      (engine_move), a
        ld      hl, 0
        ld      (engine_nodes), hl
        ld      b, h
        call    report
        jp      work_stop
