; The keys that work at any point of a turn in every game, even while the computer thinks.
; Those that change the game jump to `turn`. The others return, and a search carries on.

        include "lib/lib.inc"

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
        on_key  KEY_ESCAPE, command_quit
        on_key  'J', command_quit
        on_key  'W', command_quit
        on_key  'Z', command_menu
        on_key  KEY_MENU, command_menu
        on_key  'V', command_marks
        on_key  'N', command_sound
        on_key  'O', command_settings
        on_key  'I', command_instructions
        on_key  'K', command_keys
        on_key  '?', command_keys
        on_other_keys command_other

; Carry on after undo or redo has changed the position.
command_stepped:
        call    game_is_self_play       ; with nobody playing, wait to be told to go on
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
        ld      (setting_seconds), a
        call    form_run
        jp      turn_without_report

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
        jmp     turn_redraw

command_instructions:
        call    pages_instructions
        jmp     turn_redraw

command_keys:
        call    pages_keys
        jmp     turn_redraw

; The menu's choice is queued, to be obeyed just as its key would be.
command_menu:
        overlay_call menu
        call    entry_clear
        jmp     turn_redraw

; The page of settings.
; uses: af, bc, de, hl, ix
game_settings:
        overlay_call settings
        ret

; Wait for as long as the display delay is set to.
; uses: af, b
wait_display_delay:
        ld      a, (setting_delay)
        ld      b, a
        add     a, a
        add     a, a
        add     a, b
        assert  FRAMES_A_SECOND / 10 == 5
        ld      b, a
        jp      nz, wait_frames
        ret

command_no_undo:
        call    status_message
        dz      "Nothing to undo"
        jp      sound_refuse

command_no_redo:
        call    status_message
        dz      "Nothing to redo"
        jp      sound_refuse
