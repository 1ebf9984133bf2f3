; The game's main loop: whose turn it is, a person's move, the computer's, passes and the result.
;
; `turn` starts from an empty stack and works everything out from the record. So any command, even
; one given from deep inside a search, changes the game simply by jumping there.

        include "game.inc"

PASS_FRAMES     equ 60                  ; time to read that the computer passes

        section variables

turn_choice:    db      0               ; the move that is being announced or refused

        section_interface code

turn:
        ld      sp, stack_top
        call    saved_update
        call    rules_update
        ld      a, (record_ending)
        or      a
        jr      z, .show
        ld      a, STATE_OVER
        ld      (rules_state), a
.show:
        call    turn_show_position
turn_shown:                             ; here the screen must agree with the rules
        call_128 tutor_check
        ld      a, (rules_state)
        cp      STATE_OVER
        jmp     z, turn_game_over
        call    turn_seat
        jmp     z, turn_computer
        ld      a, (rules_state)
        or      a
        jmp     nz, turn_must_pass
        ; falls through

turn_person:
        call    turn_begin_waiting
        ld      hl, phase_move
        call    turn_enter_phase
.ask:   call    entry_read
        jr      c, .square
        ld      hl, .keys
        call    key_dispatch
        jr      .ask
.square:
        ld      (turn_choice), a
        call    rules_try
        jr      nc, .refuse
        call    status_message
        db      T_END
        call    status_report
        db      T_END
        ld      a, (turn_choice)
        jmp     turn_play

.refuse:
        call    status_message
        put_call turn_print_choice
        put_call .reason
        db      T_END
        call    sound_refuse
        jr      .ask

.reason:
        ld      a, (turn_choice)
        call    rules_at
        ld      a, 0
        jr      nz, .say
        call    rules_filling_centre
        ld      a, 1
        adc     a, 0
.say:   ld      hl, .reasons
        jp      print_choice
.reasons:
        dz      " is taken"
        dz      " is illegal: it turns no disc"
        dz      " is illegal: fill the centre first"

.keys:  on_key  'R', advice_recommend
        on_key  'S', advice_score_moves
        on_key  'P', .no_pass
        on_other_keys command_run

.no_pass:
        call    status_message
        dz      "You have a move, so you may not pass"
        jp      sound_refuse

turn_must_pass:
        ld      hl, phase_pass
        call    turn_enter_phase
        call    sound_notice
.key:   call    key_wait_steered
        cp      'P'
        jmp     z, turn_pass
        cp      KEY_FIRE
        jmp     z, turn_pass
        call    command_run
        jr      .key

turn_computer:
        call    turn_wait_if_paused
        ld      a, (rules_state)
        or      a
        jr      z, .think
        call    status_prompt
        db      T_END
        call    sound_notice
        ld      b, PASS_FRAMES
        call    wait_frames
        ld      a, MOVE_PASS
        jr      .announce

.think: ld      hl, phase_thinking
        call    turn_enter_phase
        call    turn_prepare_engine
        call    advice_start_report
        call_engine engine_think
        push    af
        call    turn_new_seed
        call    think_report
        pop     af
.announce:
        ld      (turn_choice), a
        call    turn_obey_keys
        ld      a, (setting_announce)
        or      a
        jr      z, .play
        call    sound_notice
        ld      a, (turn_choice)
        cp      MOVE_PASS
        call    nz, cursor_move_to
        ld      hl, phase_announce
        call    turn_wait_for_enter
.play:  ld      a, (turn_choice)
        ; falls through

; Show a move, record it, and go on to the next turn.
; in:   a = a legal move, or MOVE_PASS
turn_play:
        push    af
        call    status_prompt
        db      T_END
        pop     af
        push    af
        cp      MOVE_PASS
        call    nz, view_move
        call_128 tutor_note_move
        pop     af
        call    record_add
        jmp     turn

; uses: af, c, de, hl
turn_prepare_engine:
        call    turn_level
        ld      c, OPTION_BOOK
        ld      hl, (turn_seed)
        ld      de, turn_hook
        jp      advice_prepare

turn_pass:
        ld      a, MOVE_PASS
        jr      turn_play

turn_game_over:
        call    turn_winner
        jp      nz, game_offer
        xor     a
        jp      game_offer

; For the report line: why a game that leaves squares empty scores more than its counts show.
; uses: af, hl
game_explain_result:
        ld      a, (rules_counts + EMPTY)
        or      a
        call    nz, turn_winner
        ret     z
        call    print
        db      "With the empty squares, the score is +"
        put_call .score
        db      T_END
        ret
.score: call    turn_winner
        call    turn_margin
        jp      print_number

; in:   h = the loser's count
; out:  a = the winner's score, in which the empty squares are the winner's
; uses: f
turn_margin:
        ld      a, SQUARES
        sub     h
        sub     h
        ret

; out:  a = the side with more discs; z, and Black, if neither has;
;       l = the larger count, h = the smaller
turn_winner:
        ld      hl, (rules_counts + BLACK)
        ld      a, l
        cp      h
        ld      a, BLACK
        ret     nc
        ld      a, l
        ld      l, h
        ld      h, a
        ld      a, WHITE
        ret

; Draw the position, with marks if a person is to move, and say how things stand.
; uses: af, bc, de, hl
turn_show_position:
        ld      a, (rules_state)
        sub     STATE_OVER
        call    nz, turn_seat
        jr      z, .marks
        ld      a, (setting_marks)
.marks: ld      (view_marks), a
        call    view_position
        call    status_message
        put_call .news
        db      T_END
        ret
.news:  ld      a, (rules_state)
        cp      STATE_PASS
        jr      c, .playing
        jr      nz, .result
        call    print
        put_choice engine_side, text_sides
        dz      " has no move and must pass"
        ret
.playing:
        ld      a, (record_played)
        or      a
        jr      nz, turn_print_last_move
        call    turn_seat
        ret     z
        call    print
        dz      "Type a square and ENTER, or steer and fire"
        ret
.result:
        call    print
        dz      "Game over: "
        call    game_print_ending
        ret     nz
        call    turn_winner
        push    hl
        jr      z, .drawn
        call    turn_print_player
        call    print
        dz      " wins "
        jr      .counts
.drawn: call    print
        dz      "a draw, "
.counts:
        pop     hl
        ld      a, l
        call    print_number
        call    print
        dz      "-"
        ld      a, h
        jp      print_number

; Print who made the last move on the board, and what it was. There must be one.
; uses: af, hl
turn_print_last_move:
        ld      a, (record_played)
        dec     a
        call    record_side
        call    turn_print_side
        call    record_last_move
        jr      z, .passed
        call    print
        dz      " played "
        jp      print_move
.passed:
        call    print
        dz      " had no move and passed"
        ret

turn_print_choice:
        ld      a, (turn_choice)
        jp      print_move

; The phases of a turn: a prompt, and the hints under it.
phase_move:
        dw      .prompt, .hints
.prompt:
        put_call turn_print_mover
        db      ", your move? "
        put_text text_entry
        db      T_END
.hints: hint    "R", " advice  "
        hint    "S", " scores  "
        put_text text_common_hints
        db      T_END

phase_pass:
        dw      .prompt, text_common_hints
.prompt:
        put_call turn_print_mover
        dz      ", press P to pass"

phase_announce:
        dw      .prompt, text_common_hints
.prompt:
        db      "I "
        put_call .verb
        put_call turn_print_choice
        dz      ". Press ENTER"
.verb:  ld      a, (turn_choice)
        cp      MOVE_PASS
        ret     z
        call    print
        dz      "play "
        ret
