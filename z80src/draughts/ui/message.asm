; The message line, when it is not refusing something: what has just happened.

        include "game.inc"

QUIET_WARNING   equ QUIET_LIMIT - 20    ; from here the moves to the forty-move draw are counted down

        section_interface code

; uses: af
message_show:
        call    status_message
        put_call message_print
        db      T_END
        ret

; uses: af, bc, de, hl
message_print:
        ld      a, (turn_showing)
        cp      SHOWING_OFFENCE
        jr      z, message_print_offence
        or      a
        jr      nz, message_print_choice
        ld      a, (rules_state)
        or      a
        jmp     nz, message_print_result
        ld      a, (hand_insisted)
        or      a
        jmp     z, message_print_last_move
        call    turn_other_side
        call    turn_print_side
        call    print
        dz      " insists on the jump"
        ret

; in:   a = SHOWING_MOVE or SHOWING_ADVICE
message_print_choice:
        ld      hl, .verbs
        sub     SHOWING_MOVE
        call    print_choice
        ld      hl, turn_move
        jp      ply_print
.verbs: dz      "I play "
        dz      "I recommend "

message_print_offence:
        call    turn_other_side
        call    game_seat
        ld      hl, .you
        call    z, print_text
        ld      a, (engine_side)
        call    nz, turn_print_side
        call    print
        dz      " left a jump "
        ld      hl, .faults
        ld      a, (hand + Ply.jumps)
        or      a
        call    nz, text_skip
        jp      print_text
.you:   dz      "You"
.faults:
        dz      "untaken ..."
        dz      "unfinished ..."

message_print_result:
        call    print
        dz      "Game over: "
        call    game_print_ending
        ret     nz
        ld      a, (turn_status)
        sub     STATUS_REPEATED
        ld      hl, .draws
        jp      nc, print_choice
        assert  STATUS_LOST < STATUS_REPEATED && STATUS_FORTY == STATUS_REPEATED + 1
        call    turn_winner
        call    turn_print_player
        call    print
        dz      " wins"
        ret
.draws: dz      "a draw by repetition"
        dz      "a draw by the 40-move rule"

; For the report line: why the loser has lost, if there is one.
; uses: af, hl
game_explain_result:
        ld      a, (turn_status)
        cp      STATUS_LOST
        ret     nz
        ld      a, (turn_loser)
        call    turn_print_side
        ld      a, (turn_loser)
        call    scene_count
        ld      hl, .causes
        call    nz, text_skip
        jp      print_text
.causes:
        dz      " has no pieces left"
        dz      " cannot move"

message_print_last_move:
        call    record_last
        ret     c
        push    hl
        call    turn_other_side
        call    turn_print_side
        call    print
        dz      " played "
        pop     hl
        call    ply_huffed
        jr      c, .huffed
        jr      nz, .let_go
        call    ply_print
        ld      a, (engine_quiet)
        sub     QUIET_WARNING
        ret     c
        call    print
        dz      ". A draw in "
        cpl
        add     a, QUIET_LIMIT - QUIET_WARNING + 2
        srl     a
        jp      print_number

.huffed:
        push    af
        call    ply_print_ends
        call    print
        dz      ", huffed at "
        pop     af
        jp      print_square
.let_go:
        call    ply_print_ends
        call    print
        dz      " and was let off"
        ret
