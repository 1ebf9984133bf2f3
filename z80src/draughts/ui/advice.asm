; Asking the engine: its report while it thinks, and a recommended move.

        include "game.inc"

REPORT_BEST_X   equ     60
REPORT_SCORE_X  equ     144
MOST_TENTHS     equ     127

        section_interface code

; Set the engine up for a search.
; in:   a = level, c = options, hl = seed, de = hook
; uses: a
advice_prepare:
        ld      (engine_level), a
        ld      (engine_seed), hl
        ld      (interface_hook), de
        ld      a, c
        ld      (engine_options), a
        ret

; Get ready for a search on the player's behalf, at the game's level or ADVICE_LEVEL if that is more.
; In the middle of a jump this refuses, and does not return.
; uses: af, bc, de, hl
advice_begin:
        ld      a, (hand_hops)
        or      a
        ld      hl, reason_mid_jump
        jp      nz, person_refuse
        ld      (entry_steered), a
        ld      (turn_showing), a
        assert  SHOWING_NOTHING == 0
        call    hand_clear
        call    view_scene
        call    advice_enter
        ld      hl, 0
        ld      c, l
        ld      de, advice_hook
        call    advice_prepare
        ; falls through

; Show the engine's reports from now on.
; uses: af, de, hl
advice_start_report:
        ld      hl, text_report
        ld      de, engine_reports
        jp      think_start

text_report:
        put_call advice_print_report
        db      T_END

; R: recommend a move, and flash its squares.
advice_recommend:
        call    advice_begin
        call    turn_think
        call    hand_find_targets
        ld      a, (turn_move + Ply.from)
        ld      (cursor_square), a
        ld      a, SHOWING_ADVICE
        call    turn_highlight
        jp      person_turn

; Print what the engine has found so far.
; uses: af, bc, de, hl
advice_print_report:
        ld      a, (engine_depth)
        or      a
        jr      nz, .searched
        ld      a, (hand_hops)
        or      a
        ret     nz
        ld      a, (root_count)         ; how many legal moves the engine found
        dec     a
        ld      hl, .unsearched
        call    nz, text_skip
        jp      print_text
.unsearched:
        dz      "The only move"
        dz      "From the book"
.searched:
        call    print
        db      "Depth "
        put_number engine_depth
        dz      T_TAB, REPORT_BEST_X
        call    turn_is_secret
        ret     z
        ld      a, (engine_side)
        ld      c, a
        ld      a, (hand_hops)
        or      a
        jr      nz, .judging
        call    advice_print_whose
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
        ex      de, hl
        call    advice_tenths
        dec     c
        jp      z, print_lead
        neg
        jp      print_lead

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

; Round a score to tenths of a man.
; in:   hl = score
; out:  a = -MOST_TENTHS to MOST_TENTHS
; uses: f, de, hl
advice_tenths:
        bit     7, h
        jr      z, .positive
        ex      de, hl
        ld      hl, 0
        or      a
        sbc     hl, de
        call    .positive
        neg
        ret
.positive:
        ld      de, SCORE_MAN / 20
        add     hl, de
        ld      e, SCORE_MAN / 10
        xor     a
.tenth: sbc     hl, de
        ret     c
        inc     a
        cp      MOST_TENTHS
        ret     z
        or      a
        jr      .tenth

; Print tenths of a man: 1.5.
; in:   a = how many
; uses: af
print_tenths:
        push    bc
        ld      b, -1
.men:   inc     b
        sub     10
        jr      nc, .men
        push    af
        ld      a, b
        call    print_number
        call    print
        dz      "."
        pop     af
        pop     bc
        add     a, '0' + 10
        jp      print_char
