; Writing results where the caller reads them.

        include "engine.inc"

LEAST_WIN       equ     2 * SCORE_PER_DISC

        section report

; in:   a = the search's score at root_depth
; uses: af, bc, hl
report_estimate:
        ld      hl, root_depth
        ld      b, (hl)
        ld      c, VERDICT_ESTIMATE
        or      a                       ; no score is 0, so this asks for half discs
        call    report_scale
        jr      report

; A win or a loss is proved. The estimate stands if its sign was right.
; in:   a = the solver's score
; uses: af, bc, de, hl
report_outcome:
        ld      hl, (engine_score)
        push    af
        call    report_across_pass
        pop     af
        cp      SCORE_ZERO
        jr      c, .loss
        ld      de, LEAST_WIN
        dec     hl
        bit     7, h
        inc     hl
        jr      z, .signed
        jr      .least
.loss:  ld      de, -LEAST_WIN
        bit     7, h
        jr      nz, .signed
.least: ex      de, hl
.signed:
        ld      c, VERDICT_OUTCOME
        jr      report_solved

; in:   a = the solver's score
; uses: af, bc, hl
report_exact:
        cp      a
        call    report_scale
        ld      c, VERDICT_EXACT
report_solved:
        ld      a, (grid_empties)
        ld      b, a
        ; falls through

; in:   hl = score, b = depth, c = verdict
; uses: af, hl
report: call    report_across_pass
        ld      (engine_score), hl
        ld      a, b
        ld      (engine_depth), a
        ld      a, c
        ld      (engine_verdict), a
report_change:
        ld      a, (root_has_passed)
        or      a
        jr      z, .own_move
        ld      a, MOVE_PASS
        ld      (engine_move), a
.own_move:
        ld      hl, engine_reports
        inc     (hl)
        ret

; Turn a score between the caller's side and the grid's, which differ after a forced pass.
; in and out: hl = a signed word
; uses: af
report_across_pass:
        ld      a, (root_has_passed)
        or      a
        ret     z
        ; falls through

; uses: af
report_negate:
        xor     a
        sub     l
        ld      l, a
        sbc     a, a
        sub     h
        ld      h, a
        ret

; A score in the caller's units.
; in:   a = score; z set if it counts discs, clear if half discs
; out:  hl = the signed word
; uses: f
report_scale:
        push    af
        sub     SCORE_ZERO
        ld      l, a
        sbc     a, a
        ld      h, a
        pop     af
        add     hl, hl
        ret     nz
        add     hl, hl
        assert  SCORE_PER_DISC == 4
        ret

; uses: af, b, de, hl
report_no_scores:
        ld      de, SCORE_NONE
        ld      b, 64
.square:
        ld      a, b
        dec     a
        call    report_move_score
        djnz    .square
        ret

; in:   a = square, de = its score in the caller's units
; uses: af, hl
report_move_score:
        add     a, a
        add     a, low(engine_scores)
        ld      l, a
        ld      h, high(engine_scores)
        ld      (hl), e
        inc     l
        ld      (hl), d
        ret
