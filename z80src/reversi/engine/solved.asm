; The last ending solved, so that a game that follows its principal variation is answered at once.

        include "engine.inc"

        section solved_variables, uninit

solved_board:   ds      64 + 1          ; and the side to move
solved_score:   ds      2
solved_pv:      ds      SOLVE_MAX_EMPTIES - 6

        section solved

; Remember the position that has just been solved exactly, unless it was only a guess at the
; player's move.
; uses: af, bc, de, hl
solved_keep:
        call    work_is_pondering
        ret     z
        ld      hl, engine_board
        ld      de, solved_board
        ld      bc, 64 + 1
        ldir
        ld      hl, engine_score
        ld      c, 2
        ldir
        ld      hl, root_pv
        ld      c, SOLVE_MAX_EMPTIES - 6
        ldir
        ret

; Answer from the remembered line, if the position is on it and the level could solve it. Else
; return, with the grid overwritten.
; uses: all
solved_move:
        ld      hl, engine_board
        call    grid_load
        ld      b, 0
        call    root_can_solve
        ret     c
        ld      ix, solved_pv
        ld      a, (ix + 0)
        cp      LIST_END
        ret     z
        ld      hl, solved_board
        call    grid_load
        ld      (.leave + 1), sp        ; self-modified: drops the moves' records
.move:  ld      a, (ix + 0)
        cp      LIST_END
        jr      z, .leave
        call    order_load
        ld      hl, order_empties
        call    count_moves
        call    z, grid_pass
        call    grid_matches
        jr      z, .found
        ld      a, (ix + 0)
        call    make_move
        inc     ix
        jr      .move
.leave: ld      sp, 0
        ret

.found: ld      a, (ix + 0)
        ld      (engine_move), a
        ld      hl, 0
        ld      (engine_nodes), hl
        ld      a, (engine_side)
        ld      hl, solved_board + 64
        cp      (hl)
        ld      hl, (solved_score)
        call    nz, report_negate
        ld      c, VERDICT_EXACT
        call    report_solved
        jp      work_stop
