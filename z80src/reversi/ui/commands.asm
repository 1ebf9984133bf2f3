; The keys that work at any point of a turn, even while the computer thinks.
; Those that change the game jump to `turn`. The others return, and a search carries on.

        include "game.inc"

        section code

; Obey a key, if it is a command.
; in:   a = key
; uses: af, bc, de, hl, ix
command_run:
        ld      hl, .keys
        jp      key_dispatch

.keys:  on_key  'U', command_undo
        on_key  'Y', command_redo
        on_key  'X', command_swap
        on_key  'L', command_level
        on_key  'Q', command_quit
        on_key  'T', command_colours
        on_key  'V', command_marks
        on_key  'N', command_sound
        on_key  'O', command_settings
        on_key  'I', command_instructions
        on_key  'K', command_keys
        on_key  '?', command_keys
        on_other_keys form_no_hook

; Go back to the last move that a person chose.
command_undo:
        ld      a, (record_played)
        ld      c, a
.earlier:
        ld      a, c
        dec     c
        or      a
        jr      z, .nothing
        call    record_stops_at
        jr      z, .earlier
        jr      command_step_to
.nothing:
        call    status_message
        dz      "Nothing to undo"
        jp      sound_refuse

; Go forward to the next move that a person chose, or to the end of the record.
command_redo:
        ld      a, (record_played)
        ld      c, a
        ld      a, (record_length)
        ld      b, a
        cp      c
        jr      z, .nothing
.later: inc     c
        ld      a, c
        cp      b
        jr      z, command_step_to
        call    record_stops_at
        jr      z, .later
        jr      command_step_to
.nothing:
        call    status_message
        dz      "Nothing to redo"
        jp      sound_refuse

; in:   c = how many moves are to be on the board
command_step_to:
        ld      a, c
        call    record_go_to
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
        ld      hl, .form
        xor     a
        call    form_run
        jp      turn_without_report
.form:  form_begin PROMPT_Y, 8, 0, form_no_hook
        field_number "New level (0-10)?", option_level, 0, 10, 0
        form_end

command_quit:
        call    cursor_hide
        call    status_message
        dz      "Game stopped"
        jp      game_offer

command_colours:
        ld      sp, stack_top
        call    setup_colours
        jp      turn_afresh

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
