; The commands that are the same in every game, for its command_run to dispatch to.
; Those that change the game jump to `turn`. The others return, and a search carries on.
;
; The game supplies: level_form, game_offer, game_settings, pages_instructions and pages_keys.

        include "lib/lib.inc"

        section variables

setting_delay:  db      3               ; tenths of a second
setting_announce: db    0
setting_marks:  db      1

        section code

; Carry on after undo or redo has changed the position.
command_stepped:
        ld      hl, (game_seats)
        ld      a, l
        or      h
        sub     1
        sbc     a, a                    ; with nobody playing, wait to be told to go on
        jr      command_set_paused

; Swap the players. In a self-played game, take over the side to move.
command_swap:
        call    game_swap_seats
        or      l
        jr      nz, .swapped
        call    turn_seat
        ld      (hl), SEAT_ONE
.swapped:
        xor     a
command_set_paused:
        ld      (turn_paused), a
        jp      turn_without_report

command_level:
        ld      sp, stack_top
        call    form_hints
        ld      hl, level_form
        xor     a
        call    form_run
        jp      turn_without_report

command_quit:
        call    cursor_hide
        call    status_message
        dz      "Game stopped"
        jp      game_offer

command_marks:
        ld      hl, setting_marks
        call    command_toggle
        jp      turn_show_position

command_sound:
        ld      hl, setting_sound
        call    command_toggle
        call    status_message
        db      "Sound? "
        put_choice setting_sound, text_no_yes
        db      T_END
        jp      sound_notice

; in:   hl = a yes or no
; uses: af
command_toggle:
        ld      a, (hl)
        xor     1
        ld      (hl), a
        ret

command_settings:
        call    game_settings
        jp      turn_redraw

command_instructions:
        call    pages_instructions
        jp      turn_redraw

command_keys:
        call    pages_keys
        jp      turn_redraw

command_no_undo:
        call    status_message
        dz      "Nothing to undo"
        jp      sound_refuse

command_no_redo:
        call    status_message
        dz      "Nothing to redo"
        jp      sound_refuse
