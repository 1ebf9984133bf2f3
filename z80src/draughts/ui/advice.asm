; Asking the engine: its report while it thinks, and a recommended move.

        include "game.inc"

REPORT_BEST_X   equ 64
REPORT_SCORE_X  equ 136

        section code

; Set the engine up for a search, and show its reports from now on.
; in:   a = level, hl = seed, de = hook
; uses: af, de, hl
advice_prepare:
        ld      (engine_level), a
        ld      (engine_seed), hl
        ld      (engine_hook), de
        ld      hl, .report
        ld      de, engine_reports
        jp      think_start
.report:
        put_call advice_print_report
        db      T_END

; R: recommend a move, at the game's level or ADVICE_LEVEL if that is more, and flash its squares.
advice_recommend:
        ld      a, (hand_hops)
        or      a
        ld      hl, .too_late
        jp      nz, person_refuse
        ld      (entry_steered), a
        ld      (turn_showing), a
        assert  SHOWING_NOTHING == 0
        call    hand_clear
        call    view_scene
        call    advice_enter
        ld      hl, 0
        ld      de, advice_hook
        call    advice_prepare
        call    turn_think
        call    hand_find_targets
        ld      a, (turn_move + Ply.from)
        ld      (cursor_square), a
        ld      a, SHOWING_ADVICE
        call    turn_highlight
        jp      person_turn
.too_late:
        dz      "Finish the jump first, or press U"

; Print what the engine has found so far.
; uses: af, bc, de, hl
advice_print_report:
        ld      a, (engine_depth)
        or      a
        jr      nz, .searched
        ld      a, (hand_hops)
        or      a
        ret     nz
        call    print
        dz      "The only move"
        ret
.searched:
        call    print
        db      "Depth "
        put_number engine_depth
        dz      T_TAB, REPORT_BEST_X
        ld      a, (engine_side)
        ld      c, a
        ld      a, (hand_hops)
        or      a
        jr      nz, .judging
        call    print
        dz      "Best "
        ld      hl, engine_move
        call    ply_print_ends
        call    print
        dz      T_TAB, REPORT_SCORE_X
        jr      .score
.judging:
        call    turn_other_side
        ld      c, a
.score: ld      hl, (engine_score)
        ; falls through

; Print a score by naming the side that leads: by how many men, or in how many moves it wins.
; in:   hl = score, c = the side whose score it is
; uses: af, bc, de, hl
advice_print_score:
        bit     7, h
        jr      z, .leads
        ex      de, hl
        ld      hl, 0
        or      a
        sbc     hl, de
        ld      a, c
        xor     SIDE_MASK
        ld      c, a
.leads: ld      de, -SCORE_DECISIVE
        ex      de, hl
        add     hl, de
        jr      c, .decided
        call    print
        dz      "Score: "
        ld      hl, SCORE_MAN / 20      ; to round to tenths
        add     hl, de
        ld      de, SCORE_MAN
        call    .divide
        ld      b, a
        ld      e, SCORE_MAN / 10
        call    .divide
        ld      e, a
        or      b
        ld      hl, .level
        jp      z, print_text
        ld      a, c
        call    turn_print_side
        call    print
        dz      " +"
        ld      a, b
        call    print_number
        call    print
        dz      "."
        ld      a, e
        jp      print_number
.level: dz      "level"

.decided:
        ld      a, SCORE_WIN - SCORE_DECISIVE + 1
        sub     l
        srl     a                       ; half moves to moves, rounding up
        ld      b, a
        ld      a, c
        call    turn_print_side
        call    print
        dz      " wins in "
        ld      a, b
        jp      print_number

.divide:                                ; a = hl / de, and hl = the remainder
        xor     a
.subtract:
        inc     a
        sbc     hl, de
        jr      nc, .subtract
        add     hl, de
        dec     a
        ret
