; Undo, redo and the offer of a draw. The other commands are in the library.

        include "game.inc"

DRAW_EARLIEST   equ     40              ; half moves: before this the Spectrum takes a draw only if it is behind
DRAW_MARGIN     equ     3               ; tenths of a man: less than this is no lead

        section_interface code

command_other   equ form_no_hook        ; there are no commands beyond the library's

; Put back a move that is half made, or else go back to the last move that a person chose.
command_undo:
        call    hand_square
        jp      nz, turn_without_report
        ld      de, (record_played)
.earlier:
        ld      hl, (record_oldest)
        or      a
        sbc     hl, de
        jp      z, command_no_undo
        dec     de
        ld      a, e
        call    record_is_undo_point
        jr      z, .earlier
        jr      command_step_to

; Go forward to the next move that a person chose, or to the end of the record.
command_redo:
        ld      de, (record_played)
        call    .at_end
        jp      z, command_no_redo
.later: inc     de
        call    .at_end
        jr      z, command_step_to
        ld      a, e
        call    record_is_undo_point
        jr      z, .later
        jr      command_step_to
.at_end:
        ld      hl, (record_length)
        or      a
        sbc     hl, de
        ret

; in:   de = how many moves are to be on the board
command_step_to:
        ld      sp, stack_top
        ex      de, hl
        call    record_go_to
        jp      command_stepped

; D: the person to move offers a draw. The Spectrum searches before it answers.
command_draw:
        call    hand_clear
        call    hand_find_targets
        call    view_scene
        call    turn_other_side
        call    game_seat
        jr      nz, .ask
        ld      hl, phase_draw
        call    turn_enter_phase
        call    think_tell_host
        ld      a, ADVICE_LEVEL
        call    review_evaluate
        push    af
        ld      hl, (record_played)
        call    record_replay
        pop     bc                      ; b = Red's lead
        ld      hl, entry_pending
        ld      a, (hl)
        or      a
        jp      nz, turn                ; a key has withdrawn the offer
        ld      a, (engine_side)
        dec     a
        ld      a, b
        jr      z, .ahead
        neg
.ahead: add     a, SCORE_EVEN           ; by how much the person leads
        cp      SCORE_EVEN + DRAW_MARGIN
        jr      nc, .agreed
        cp      SCORE_EVEN - DRAW_MARGIN + 1
        jr      c, .declined
        ld      hl, (record_played)
        ld      de, DRAW_EARLIEST
        sbc     hl, de
        jr      nc, .agreed
.declined:
        call    hand_find_targets
        ld      hl, .no
        jp      person_refuse
.no:    dz      "The draw is declined: play on"

.ask:   call    status_report
        put_call ruling_print_judge
        dz      " decides"
        call    form_hints
        xor     a
        ld      (game_answer), a
        ld      hl, .form
        call    form_run
        call    status_report
        db      T_END
        ld      a, (game_answer)
        or      a
        jr      z, .declined
.agreed:
        ld      a, ENDING_DRAW
        jp      game_end_by
.form:  form_begin PROMPT_Y, 8, 0, form_no_hook
        field_yes_no "Accept a draw?", game_answer, 0
        form_end

phase_draw:
        dw      .prompt, text_nothing
.prompt:
        dz      "I am thinking about a draw"
