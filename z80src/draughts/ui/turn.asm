; The game's main loop: whose turn it is, the computer's move, and the end of the game.
;
; `turn` starts from an empty stack and works everything out from the record. So any command, even
; one given from deep inside a search, changes the game simply by jumping there.

        include "game.inc"

HOP_FRAMES      equ 15                  ; the computer's rest between the hops of a jump

        section variables

rules_state:    db      0               ; STATE_OVER, or else 0
turn_status:    db      STATUS_PLAYING
turn_loser:     db      SIDE_RED        ; if the status is STATUS_LOST
turn_showing:   db      SHOWING_NOTHING
turn_move:      ds      Ply, 0          ; the computer's choice, for itself or as advice

        section_interface code

turn:
        ld      sp, stack_top
        call    saved_update
        call    view_orientation
        ld      hl, board_turned
        cp      (hl)
        call    nz, view_frame
        call    hand_clear
        xor     a
        assert  SHOWING_NOTHING == 0 && STATUS_PLAYING == 0
        ld      (turn_showing), a
        ld      (scores_first), a
        call    turn_find_status
        ld      (turn_status), a
        ld      hl, record_ending
        or      (hl)
        jr      z, .state
        ld      a, STATE_OVER
.state: ld      (rules_state), a
        jr      nz, .show
        call    turn_seat
        call    nz, hand_find_targets
.show:  call    turn_show_position
turn_shown:                             ; here the screen must agree with the rules
        call_128 tutor_check
        ld      a, (rules_state)
        or      a
        jmp     nz, turn_game_over
        call    turn_seat
        jr      z, turn_computer
        call    turn_begin_waiting
        jp      person_turn

turn_computer:
        call    turn_wait_if_paused
        ld      hl, phase_thinking
        call    turn_start_search
        call    turn_think
        call    turn_new_seed
        call    turn_obey_keys
        ld      a, (setting_announce)
        or      a
        jr      z, .play
        ld      a, SHOWING_MOVE
        call    turn_highlight
        ld      hl, phase_announce
        call    turn_wait_for_enter

.play:  call    status_prompt
        db      T_END
        ld      a, (turn_move + Ply.from)
        ld      (hand + Ply.from), a
        call    view_scene
        call    wait_display_delay
        call    turn_show_hops
        jr      turn_complete

; Carry the piece in hand through the hops of turn_move that it has yet to make.
; uses: af, bc, de, hl
turn_show_hops:
        ld      hl, turn_move + Ply.landings
        ld      a, (hand_hops)
        call    table_byte
        call    view_hop
        ld      hl, turn_move
        call    ply_hops
        ld      hl, hand_hops
        cp      (hl)
        ret     z
        call    view_scene
        ld      b, HOP_FRAMES
        call    wait_frames
        jr      turn_show_hops

; Record the move in hand, which has been shown, and go on to the next turn.
turn_complete:
        call    status_prompt
        db      T_END
        call_128 tutor_note_move
        call    hand_piece
        push    af
        call    record_add
        call    hand_square
        call    board_piece
        pop     bc
        xor     b
        cp      PIECE_KING
        jmp     nz, turn
        call    hand_clear              ; show the crown with its fanfare, not after it
        call    view_scene
        ld      hl, tune_crown
        call    sound_play
        jmp     turn

; Get ready for a search on the computer's own behalf.
; in:   hl = the phase to show
; uses: af, c, de, hl
turn_start_search:
        call    turn_enter_phase
        call    turn_prepare_engine
        jp      advice_start_report

; uses: af, c, de, hl
turn_prepare_engine:
        call    turn_level
        ld      c, OPTION_BOOK
        ld      hl, (turn_seed)
        ld      de, turn_hook
        jp      advice_prepare

; Search, keep the move in turn_move, and show the last report.
; uses: everything
turn_think:
        call_engine engine_think
        ld      de, turn_move
        ld      bc, Ply.ruling
        ldir
        jp      think_report

; Point something out on the board and in the message, with a sound.
; in:   a = SHOWING_x
; uses: af, bc, de, hl
turn_highlight:
        ld      (turn_showing), a
        call    view_scene
        call    message_show
        jp      sound_notice

turn_game_over:
        ld      a, (turn_status)
        cp      STATUS_LOST
        ld      a, 0
        call    z, turn_winner
        jp      game_offer

; As engine_status, but a side whose last piece has been huffed loses without waiting for its turn.
; out:  a = STATUS_x, and turn_loser is set
; uses: everything
turn_find_status:
        call    scene_compose
        ld      a, (engine_side)
        call    .try
        ret     z
        call    turn_other_side
        call    .try
        ret     z
        ld      a, (engine_side)
        ld      (turn_loser), a
        call_engine engine_status
        ret
.try:   ld      (turn_loser), a
        call    scene_count
        ld      a, STATUS_LOST
        ret

; out:  a = the side that has won
; uses: f
turn_winner:
        ld      a, (turn_loser)
        xor     SIDE_MASK
        ret

; out:  a = the side that is not to move
; uses: f
turn_other_side:
        ld      a, (engine_side)
        xor     SIDE_MASK
        ret

; uses: af
turn_change_side:
        call    turn_other_side
        ld      (engine_side), a
        ret

; Draw the position and the list, and say how things stand.
; uses: af, bc, de, hl
turn_show_position:
        call    view_scene
        call    view_list
        jp      message_show

phase_announce:
        dw      .prompt, text_common_hints
.prompt:
        dz      "Press ENTER"

tune_crown:
        tone    784, 50
        tone    1047, 50
        tone    1319, 50
        tone    1568, 110
        db      0
