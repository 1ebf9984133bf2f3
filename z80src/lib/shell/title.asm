; Before and after a game: the opening options, the questions, and the offer of another.

        include "lib/lib.inc"

TITLE_INSTRUCTIONS equ 3                ; the title's first line that is not a number of players
OFFER_YES       equ 1

        section variables

game_answer:    db      0
offer_more_hints: dw    0

        section code

; The opening options, to which CAPS SHIFT+1 comes back from now on.
title:
        ld      sp, stack_top
        ld      hl, title
        ld      (system_home), hl
        call    page_clear
        call    title_draw
        call    status_hints
        dz      "Pick an option, then press ", T_YELLOW, "ENTER"
        ld      hl, title_form
        ld      a, (option_players)
        call    form_run
        cp      TITLE_INSTRUCTIONS
        jr      c, .play
        push    af
        call    z, pages_instructions
        pop     af
        call    nz, game_settings
        jr      title
.play:  ld      (option_players), a
        jp      game_questions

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

; A hook for questions_form: hide the fields marked NOT_ONE_PLAYER or NOT_TWO_PLAYERS as need be.
; out:  a = form_hidden
; uses: f, hl
game_filter_players:
        ld      a, (option_players)
        ld      hl, .hidden
        call    table_byte
        ld      (form_hidden), a
        ret
.hidden:
        db      NOT_ONE_PLAYER | NOT_TWO_PLAYERS, NOT_TWO_PLAYERS, NOT_ONE_PLAYER

; Offer another game. No goes to the title and yes to the questions; any later answer returns.
; in:   hl = a form of one choice, in game_answer, on the prompt line; de = a text of further hints
; uses: af, bc, de, hl, ix
offer_ask:
        call    status_report
        db      T_END
        ld      (offer_more_hints), de
        call    status_hints
        hint    "Y", " yes  "
        hint    "N", " no  "
        put_call .more_hints
        hint    "U", " back to the game"
        db      T_END
        ld      a, OFFER_YES
        ld      (game_answer), a
        xor     a
        call    form_run
        ld      a, (game_answer)
        cp      OFFER_YES
        jp      c, title
        jp      z, game_questions
        ret
.more_hints:
        ld      hl, (offer_more_hints)
        jp      print_text

; A hook for that form. U goes back into an unfinished game as it stands, and undoes a finished one.
offer_keys:
        cp      'U'
        ret     nz
        ld      a, (rules_state)
        cp      STATE_OVER
        jp      z, command_undo
        jp      turn

title_form:
        form_begin 80, 16, 32, form_no_hook
        field_action '0', "Watch the Spectrum play"
        field_action '1', "Play against the Spectrum"
        field_action '2', "Two players"
        field_action 'I', "Instructions"
        field_action 'D', "Display delay and settings"
        form_end
