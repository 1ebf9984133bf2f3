; The questions before a game. It follows the start of the game's overlay `questions`, which also
; has questions_form.

; Ask the questions before a game, seat the players (a lone one on the first side), and forget
; what was left of the last game's turns.
; uses: af, bc, de, hl, ix
game_ask:
        ld      hl, .heading
        call    page_start
        call    form_hints
        ld      a, 1
        ld      (game_answer), a
        ld      hl, questions_form
        xor     a
        call    form_run

        ld      a, (option_players)     ; 0, 1 and 2 players fill the seats with 0 0, 1 0 and 1 2
        ld      l, a
        and     SEAT_TWO
        ld      h, a
        jr      z, .seated
        dec     l
.seated:
        ld      (game_seats), hl
        xor     a
        ld      (turn_paused), a
        ld      (entry_steered), a
        ld      (entry_pending), a
        ret
.heading:
        put_choice option_players, .headings
        db      T_END
.headings:
        dz      "The Spectrum plays itself"
        dz      "You against the Spectrum"
        dz      "Two players"

; A hook for questions_form: hide the fields that do not apply to these players or to this pace.
; out:  a = form_hidden
; uses: f, hl
game_filter_players:
        cp      KEY_ESCAPE
        jp      z, title
        ld      a, (option_players)
        ld      hl, .hidden
        call    table_byte
        ld      l, a
        ld      a, (setting_seconds)
        or      a
        ld      a, NOT_TIMED
        jr      z, .hide
        ld      a, NOT_BY_LEVEL
.hide:  or      l
        ld      (form_hidden), a
        ret
.hidden:
        db      NOT_ONE_PLAYER | NOT_TWO_PLAYERS, NOT_TWO_PLAYERS, NOT_ONE_PLAYER
