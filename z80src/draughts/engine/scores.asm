; Scoring every legal move, deeper and deeper until the level's time or depth is used up.

        include "engine.inc"

        section scores_variables, uninit

scores_best:    ds      2
scores_leader:  ds      1               ; the place of the move that has that score

; Nothing is pondered meanwhile, so the pondered answers lend their room.
engine_scores   equ     ponder_answers
scores_pending  equ     engine_scores + 2 * MOST_MOVES  ; of the depth in hand

        section engine_score_moves, keep

engine_score_moves:
        call    engine_ponder_start
        call    grid_load
        ld      hl, engine_scores
        ld      b, 2 * MOST_MOVES
.clear: ld      (hl), 0
        inc     hl
        djnz    .clear
        ld      hl, scores_search
        jp      root_run

; The body of engine_score_moves.
scores_search:
        frame_open
        call    root_list
        call    root_prepare
        ld      hl, SCORE_INFINITE
        frame_put MoveFrame.beta, h, l
        ld      hl, -SCORE_INFINITE
        frame_put MoveFrame.alpha, h, l
        ld      (iy + MoveFrame.depth), 0
.deeper:
        inc     (iy + MoveFrame.depth)
        ld      hl, -SCORE_INFINITE
        ld      (scores_best), hl
        ld      c, 0
.move:  call    pv_move_score
        ex      de, hl
        ld      b, 0
        ld      hl, scores_pending
        add     hl, bc
        add     hl, bc
        ld      (hl), e
        inc     hl
        ld      (hl), d
        ld      hl, (scores_best)
        call    node_compare
        jr      nc, .next
        ld      (scores_best), de
        ld      a, c
        ld      (scores_leader), a
.next:  inc     c
        ld      a, c
        cp      (iy + MoveFrame.count)
        jr      c, .move

        ld      hl, scores_pending
        ld      de, engine_scores
        sla     c
        ldir
        ld      a, (scores_leader)
        ld      c, a
        call    root_announce
        ld      hl, (scores_best)
        ld      a, (iy + MoveFrame.depth)
        call    work_report
        call    work_may_deepen
        jr      c, .deeper
        jp      work_stop
