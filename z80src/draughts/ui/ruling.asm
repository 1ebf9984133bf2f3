; Huffing. The move in hand has left a jump untaken or unfinished, and the opponent chooses:
; to insist on the jump, to let it go, or to huff a piece that could have made it.

        include "game.inc"

MOST_PIECES     equ SQUARES / 2

        section variables

ruling_choice:  db      CHOICE_INSIST
ruling_count:   db      0               ; of ruling_squares

        section buffers, uninit

ruling_squares: ds      MOST_PIECES     ; the pieces that may be huffed; in the end, the one that is

        section_interface code

ruling_ask:
        ld      sp, stack_top
        call    entry_clear
        call    hand_clear_targets
        ld      hl, hand
        call_engine engine_list_huffs
        ld      (ruling_count), a
        ld      hl, engine_huffs
        ld      de, ruling_squares
        ld      bc, MOST_PIECES
        ldir
        ld      a, SHOWING_OFFENCE
        call    turn_highlight
        call    turn_other_side
        call    game_seat
        jmp     nz, ruling_by_person
        ; falls through

ruling_by_computer:
        ld      hl, phase_judging
        call    turn_start_search
        ld      hl, hand
        call_engine engine_judge
        ld      (ruling_choice), a
        cp      CHOICE_HUFF
        ld      a, (engine_huffed)
        call    z, ruling_choose_piece
        call    think_report
        call    turn_obey_keys
        ld      hl, phase_ruling
        call    turn_wait_for_enter
        ; falls through

ruling_carry_out:
        call    status_report
        db      T_END
        xor     a
        assert  SHOWING_NOTHING == 0 && CHOICE_INSIST < CHOICE_LET_GO
        ld      (turn_showing), a
        ld      a, (ruling_choice)
        cp      CHOICE_LET_GO
        jr      c, .insist
        ld      a, RULING_LET_GO
        jr      z, .stands
        ld      a, (ruling_squares)
        ld      b, a
        call    cursor_hide
        call    view_burst
        ld      a, b
.stands:
        ld      (hand + Ply.ruling), a
        jp      turn_complete

.insist:
        ld      a, 1
        ld      (hand_insisted), a
        ld      a, (hand + Ply.jumps)
        or      a
        jp      z, turn                 ; a step is taken back
        jp      person_go_on

ruling_by_person:
        call    status_report
        put_call ruling_print_judge
        dz      " decides"
        call    status_hints
        hint    "I", " insist  "
        hint    "L", " let go  "
        hint    "H", " huff,  then "
        hint    "ENTER", ""
        db      T_END
        ld      a, CHOICE_INSIST
        ld      (ruling_choice), a
        ld      hl, ruling_form
        xor     a
        call    form_run
        ld      a, (ruling_choice)
        cp      CHOICE_HUFF
        jmp     nz, ruling_carry_out
        ld      a, (ruling_count)
        dec     a
        jmp     z, ruling_carry_out

        call    status_report
        db      T_END
        ld      hl, phase_which
        call    turn_enter_phase
.ask:   call    entry_read
        jr      c, .square
        call    command_run
        jr      .ask
.square:
        ld      hl, ruling_count
        ld      c, (hl)
        ld      b, 0
        ld      hl, ruling_squares
        cpir
        jr      nz, .refuse
        call    ruling_choose_piece
        jmp     ruling_carry_out
.refuse:
        call    status_message
        dz      "Pick one of the flashing pieces"
        call    sound_refuse
        jr      .ask

; Leave only one piece at stake.
; in:   a = its square
; uses: af, bc, de, hl
ruling_choose_piece:
        ld      (ruling_squares), a
        ld      a, 1
        ld      (ruling_count), a
        jp      view_scene

ruling_print_judge:
        call    turn_other_side
        jp      turn_print_player

ruling_form:
        form_begin PROMPT_Y, 8, 0, .keys
        field_choice "Insist, let go or huff?", ruling_choice, CHOICE_INSIST, CHOICE_HUFF, .choices, 0
        form_end
.choices:
        dz      "Insist"
        dz      "Let go"
        dz      "Huff"
.keys:  cp      'U'
        jp      z, command_undo
        cp      'Q'
        jp      z, command_quit
        cp      KEY_ESCAPE
        jp      z, command_quit
        ret

phase_judging:
        dw      .prompt, .hints
.prompt:
        dz      "... and I am thinking what to do"
.hints: hint    "M", " decide now  "
        put_text text_common_hints
        db      T_END

phase_ruling:
        dw      .prompt, .hints
.prompt:
        db      "... and I "
        put_choice ruling_choice, .choices
        put_call .square
        db      T_END
.choices:
        dz      "insist on the jump"
        dz      "let it go"
        dz      "huff the piece at "
.square:
        ld      a, (ruling_choice)
        cp      CHOICE_HUFF
        ret     nz
        ld      a, (ruling_squares)
        jp      print_square
.hints: hint    "ENTER", "go on  "
        put_text text_common_hints
        db      T_END

phase_which:
        dw      .prompt, text_common_hints
.prompt:
        put_call ruling_print_judge
        db      ", huff which piece? "
        put_text text_entry
        db      T_END
