; The tutor: after a person's move, it warns of a blunder and offers to take it back.

        include "lib/lib.inc"

        section variables

tutor_due:      db      0               ; not zero if the last move is a person's, and has yet to be looked at
tutor_loss:     db      0

        section_interface code

; Call this as a move is about to be recorded.
; uses: af, hl
tutor_note_move:
        call    turn_seat
        jr      z, .note
        ld      a, (setting_tutor)
.note:  ld      (tutor_due), a
        ret

; Call this as a turn begins, with the position shown. If there is a move to look at, it does not
; return, but starts the turn again. A key cuts it short.
tutor_check:
        ld      hl, tutor_due
        ld      a, (hl)
        ld      (hl), 0
        or      a
        ret     z
        ld      hl, .phase
        call    turn_enter_phase
        call    review_begin
        ld      a, (review_length)
        dec     a
        ld      (review_scored), a
        call    .score
        call    z, .score
        push    af
        ld      hl, (record_played)
        call    game_restore
        pop     af
        jp      nz, turn
        ld      a, (review_length)
        ld      c, a
        call    review_loss
        cp      REVIEW_BLUNDER
        jp      c, turn

        ld      (tutor_loss), a
        call    status_message
        db      "That looks like a blunder: it loses "
        put_call .loss
        db      T_END
        call    sound_refuse
        call    form_hints
        ld      a, 1
        ld      (game_answer), a
        ld      hl, .form
        xor     a
        call    form_run
        ld      a, (game_answer)
        or      a
        call    nz, command_undo
        jp      turn

.score: ld      a, (review_scored)
        ld      c, TUTOR_LEVEL
        jp      review_score

.loss:  ld      a, (tutor_loss)
        jp      review_print_amount

.form:  form_begin PROMPT_Y, 8, 0, form_no_hook
        field_yes_no "Take it back?", game_answer, 0
        form_end

.phase: dw      .prompt, .hints
.prompt:
        dz      "The tutor is looking at your move"
.hints: hint    "SPACE", "plays on"
        db      T_END
