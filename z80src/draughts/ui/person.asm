; A person's move: "move from", then "move to" for each hop, and the reason for any refusal.

        include "game.inc"

        section variables

person_square:  db      0               ; the square last named
person_reason:  dw      0               ; why it is refused

        section_interface code

; Ask for the next part of the move in hand, whose targets have been found.
person_turn:
        ld      sp, stack_top
        call    hand_square
        ld      hl, phase_from
        jr      z, .phase
        ld      hl, phase_to
        ld      a, (hand_hops)
        or      a
        jr      z, .phase
        ld      hl, phase_jump_on
.phase: call    turn_enter_phase
        ld      hl, entry_more          ; the rest of a move that was typed whole
        ld      a, (entry_line)
        or      a
        jr      z, .ask
        ld      a, (hl)
        or      a
        call    nz, entry_take
        jmp     c, person_name_square
.ask:   xor     a
        ld      (entry_more), a
        call    entry_read
        jmp     c, person_name_square
        ld      hl, .keys
        call    key_dispatch
        jr      .ask

.keys:  on_key  'R', advice_recommend
        on_key  'S', scores_run
        on_key  'D', .draw
        on_key  KEY_ENTER, .enter
        on_key  KEY_DELETE, .delete
        on_other_keys command_run

.draw:  ld      a, (hand_hops)
        or      a
        jp      z, command_draw
        ld      hl, reason_mid_jump
        jmp     person_refuse
.enter: ld      a, (hand_hops)
        or      a
        ret     z
        jmp     person_stop_short
.delete:
        call    hand_square
        ret     z
        jp      turn_without_report

; in:   a = the square that the player has named
person_name_square:
        ld      (person_square), a
        ld      b, a
        call    board_is_dark
        ld      hl, reason_light
        jmp     nc, person_refuse
        call    hand_square
        jmp     z, person_pick_up
        ld      c, a
        cp      b
        jr      nz, .elsewhere
        ld      a, (entry_more)         ; a whole move may begin with the piece that is held
        or      a
        jmp     nz, person_turn
.elsewhere:
        ld      a, (hand_hops)
        or      a
        jr      z, .unmoved
        ld      a, c
        cp      b
        jmp     z, person_stop_short
        jmp     person_hop
.unmoved:
        ld      a, c
        cp      b
        jmp     z, person_put_down
        ld      a, b
        call    person_owns
        jmp     nz, person_hop
        ; falls through

; in:   b = a dark square
person_pick_up:
        ld      a, b
        call    board_piece
        or      a
        ld      hl, reason_empty
        jmp     z, person_refuse
        ld      a, b
        call    person_owns
        ld      hl, reason_not_yours
        jmp     nz, person_refuse
        ld      a, b
        ld      (hand + Ply.from), a
        call    hand_find_targets
        ld      hl, reason_blocked
        jr      z, .drop
        and     TARGET_LEGAL
        call    z, hand_may_skip_jump
        jmp     nz, person_show
        ld      hl, reason_must_jump
.drop:  push    hl
        call    hand_clear
        call    hand_find_targets
        call    view_scene
        pop     hl
        ; falls through

; in:   hl = the reason
person_refuse:
        ld      a, (entry_more)         ; the rest of a move falls with it
        or      a
        call    nz, entry_clear
        ld      (person_reason), hl
        call    status_message
        put_call .reason
        db      T_END
        call    sound_refuse
        jmp     person_turn
.reason:
        ld      hl, (person_reason)
        jp      print_text

person_put_down:
        call    hand_clear
        ; falls through

; Find the targets of the move in hand, show them, and ask for more.
person_go_on:
        call    hand_find_targets
person_show:
        call    view_scene
        call    message_show
        jmp     person_turn

person_stop_short:
        call    hand_may_skip_jump
        jp      nz, ruling_ask
        ld      hl, reason_must_finish
        jmp     person_refuse

; in:   b = a dark square, c = the square of the piece held
person_hop:
        ld      a, b
        ld      hl, hand_targets
        call    table_byte
        cp      TARGET_OFFENCE
        jr      c, .impossible
        jr      nz, .hop
        call    hand_may_skip_jump
        ld      hl, reason_must_jump
        jmp     z, person_refuse
.hop:   push    bc
        call    status_report
        db      T_END
        pop     af
        call    view_hop
        call    hand_find_targets
        jmp     nz, person_show
        ld      a, (hand + Ply.jumps)
        or      a
        jp      nz, turn_complete
        ld      a, (hand_jumper)
        or      a
        jp      z, turn_complete
        jp      ruling_ask
.impossible:
        push    bc
        call    hand_find_jump_to
        pop     bc
        ld      hl, reason_two_ways
        jmp     c, person_refuse
        jr      nz, .refuse
.onwards:
        call    status_report
        db      T_END
        call    turn_show_hops
        jp      turn_complete
.refuse:
        call    person_find_reason
        jmp     person_refuse

; Why a hop is impossible.
; in:   b = a dark square, c = the square of the piece held
; out:  hl = the reason
; uses: af, de
person_find_reason:
        ld      a, b
        call    scene_at
        and     SIDE_MASK
        ld      hl, reason_taken
        ret     nz
        ld      a, c
        and     7
        ld      e, a
        ld      a, b
        and     7
        call    .distance
        ld      d, a                    ; the columns crossed
        ld      a, c
        or      7
        ld      e, a
        ld      a, b
        or      7
        call    .distance
        rrca
        rrca
        rrca
        cp      d
        ld      hl, reason_crooked
        ret     nz
        cp      3
        ld      hl, reason_too_far
        ret     nc
        ld      a, b
        cp      c
        ld      e, SIDE_RED             ; whose men may not go this way
        jr      c, .direction
        ld      e, SIDE_WHITE
.direction:
        call    hand_piece
        cp      e
        ld      hl, reason_backwards
        ret     z
        dec     d
        ld      hl, reason_no_victim
        ret     nz
        ld      hl, reason_no_step
        ret
.distance:
        sub     e
        ret     nc
        neg
        ret

; in:   a = square
; out:  z if the side to move has a piece there
; uses: a, hl
person_owns:
        call    board_piece
        ld      hl, engine_side
        xor     (hl)
        and     SIDE_MASK
        ret

; Begin the prompt, which says when a jump is due.
person_print_task:
        ld      a, (hand_jumper)
        or      a
        jr      nz, .jump
        call    turn_print_mover
        call    print
        dz      ", move"
        ret
.jump:  call    print
        put_choice engine_side, text_sides
        dz      " must jump:"
        ret

person_print_square:
        ld      a, (person_square)
        jp      print_square

person_print_held:
        call    hand_square
        jp      print_square

person_print_jumper:
        ld      a, (hand_jumper)
        jp      print_square

reason_light:
        put_call person_print_square
        dz      " is a light square: use the dark ones"
reason_empty:
        db      "There is no piece on "
        put_call person_print_square
        db      T_END
reason_not_yours:
        put_text text_the_piece
        dz      " is not yours"
reason_blocked:
        put_text text_the_piece
        dz      " is blocked"
reason_must_jump:
        db      "You must jump, as the piece on "
        put_call person_print_jumper
        dz      " can"
reason_must_finish:
        dz      "You must finish the jump"
reason_two_ways:
        dz      "Two jumps end there: give each landing"
reason_mid_jump:
        dz      "Finish the jump first, or press U"
reason_taken:
        put_call person_print_square
        dz      " is taken"
reason_crooked:
        dz      "Pieces move only along the diagonals"
reason_too_far:
        dz      "Too far: one step or one jump at a time"
reason_backwards:
        dz      "Only a king can go backwards"
reason_no_victim:
        dz      "There is no enemy piece to jump over"
reason_no_step:
        dz      "Only another jump can follow a jump"

text_the_piece:
        db      "The piece on "
        put_call person_print_square
        db      T_END

; The phases of the move: a prompt, and the hints under it.
phase_from:
        dw      .prompt, .hints
.prompt:
        put_call person_print_task
        db      " from? "
        put_text text_entry
        db      T_END
.hints: hint    "R", " advice  "
        hint    "Y", " redo  "
        put_text text_common_hints
        db      T_END

phase_to:
        dw      .prompt, .hints
.prompt:
        put_call person_print_task
        put_text text_from_to
        db      T_END
.hints: hint    "R", " advice  "
        hint    "U", " put it back  "
        put_text text_last_hints
        db      T_END

phase_jump_on:
        dw      .prompt, .hints
.prompt:
        put_call turn_print_mover
        db      ", jump"
        put_text text_from_to
        db      T_END
.hints: put_call .stop
        put_text text_common_hints
        db      T_END
.stop:  call    hand_may_skip_jump
        ret     z
        call    print
        hint    "ENTER", "stop here  "
        db      T_END
        ret

text_from_to:
        db      " from "
        put_call person_print_held
        db      " to? "
        put_text text_entry
        db      T_END
