; The end of a game: resigning, the tune, and the offer of another game, a review or a save.

        include "lib/lib.inc"

OFFER_NO        equ     0
OFFER_YES       equ     1
OFFER_REVIEW    equ     2
OFFER_SAVE      equ     3

        section variables

game_answer:    db      0

        section code

; End the game here by resignation or agreement. Any undone moves go.
; in:   a = the side that resigns, or ENDING_DRAW
game_end_by:
        ld      (record_ending), a
        ld      hl, (record_played)
        ld      (record_length), hl
        jp      turn_without_report

; Print how the game ended, if that was by resignation or agreement.
; out:  z if it was not
; uses: a, hl
game_print_ending:
        ld      a, (record_ending)
        or      a
        ret     z
        cp      ENDING_DRAW
        ld      hl, .drawn
        call    nz, .resigned
        call    print_text
        or      1
        ret
.resigned:
        call    turn_print_player
        ld      hl, .resigns
        ret
.drawn: dz      "a draw by agreement"
.resigns:
        dz      " resigns"

; in:   a = for game_offer, the side that has won on the board, or 0; for command_quit, a key:
;       L loads a game, W saves this one, J resigns it, and any other stops it
command_quit:
game_offer:
        overlay_jump offer

        overlay offer, STACK_OVERLAY

offer_run:
        cp      'L'
        jp      z, tape_load
        cp      'W'
        jp      z, tape_save
        push    af
        call    cursor_hide
        call    status_report
        db      T_END
        pop     af
        cp      'J'
        jmp     z, offer_resign
        cp      KEY_ESCAPE
        jr      c, .finished
        call    status_message
        dz      "Game stopped"
        xor     a                       ; so that ENTER alone never leads to a new game
        assert  OFFER_NO == 0
        jr      .ask

.finished:
        ld      c, a
        ld      a, (record_ending)
        or      a
        jr      nz, .by_ending
        push    bc
        call    status_report
        put_call game_explain_result
        db      T_END
        pop     bc
        ld      a, c
        jr      .sound
.by_ending:
        xor     ENDING_DRAW
        assert  SIDE_ONE ^ SIDE_TWO == ENDING_DRAW
.sound: call    offer_sound_result
        ld      a, OFFER_YES
.ask:   ld      (game_answer), a
        call    status_hints
        hint    "Y", " yes  "
        hint    "N", " no  "
        hint    "R", " review  "
        hint    "S", " save  "
        hint    "U", " go back"
        db      T_END
        ld      hl, .form
        xor     a
        call    form_run
        ld      a, (game_answer)
        cp      OFFER_YES
        jp      c, title
        jp      z, game_questions
        cp      OFFER_REVIEW
        jp      z, review
        jp      tape_save

.form:  form_begin PROMPT_Y, 8, 0, .hook
        field_choice "Another game?", game_answer, OFFER_NO, OFFER_SAVE, .answers, 0
        form_end
.answers:
        dz      "No"
        dz      "Yes"
        dz      "Review"
        dz      "Save"

.hook:  ld      hl, .keys
        jp      key_dispatch
.keys:  on_key  'R', review
        on_key  'S', tape_save
        on_key  'W', tape_save
        on_key  'U', .back
        on_key  KEY_ESCAPE, .escape
        on_other_keys form_no_hook

.escape:
        ld      a, (rules_state)
        cp      STATE_OVER
        jp      z, title

; Go back into an unfinished game as it stands. Take back a resignation, or else the last move.
.back:  ld      hl, record_ending
        ld      a, (hl)
        ld      (hl), 0
        or      a
        jp      nz, turn
        ld      a, (rules_state)
        cp      STATE_OVER
        jp      z, command_undo
        jp      turn

; Ask whether the person to move resigns, or the one who is waiting for the Spectrum.
offer_resign:
        call    game_is_self_play
        jp      nz, turn
        call    form_hints
        xor     a
        ld      (game_answer), a
        ld      hl, .form
        call    form_run
        ld      a, (game_answer)
        or      a
        jp      z, turn
        call    turn_seat
        ld      a, (engine_side)
        jp      nz, game_end_by
        xor     SIDE_ONE ^ SIDE_TWO
        jp      game_end_by
.form:  form_begin PROMPT_Y, 8, 0, form_no_hook
        field_yes_no "Resign the game?", game_answer, 0
        form_end

; Play the tune for the end of a game, and forget any keys typed ahead, which would dismiss it.
; in:   a = the winning side, or 0
; uses: af, hl
offer_sound_result:
        or      a
        ld      hl, tune_notice
        jr      z, .tune
        call    game_seat
        call    z, game_is_self_play
        ld      hl, .win
        jr      nz, .tune
        ld      hl, .lose
.tune:  call    sound_play
        jp      key_flush
.win:   tone    523, 70
        tone    659, 70
        tone    784, 70
        tone    1047, 170
        db      0
.lose:  tone    523, 90
        tone    415, 90
        tone    349, 200
        db      0

        include "tape.inc"

        stack_overlay_end
