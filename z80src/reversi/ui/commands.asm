; The keys that work at any point of a turn, even while the computer thinks.
; Those that change the game jump to `turn`. The others return, and a search carries on.

        include "game.inc"

        section_interface code

; The library's command_run passes on the keys that it does not know.
command_other:
        cp      'T'
        ret     nz
        ; falls through

; in:   a = 'T' to choose the colours; anything else opens the editor
setup_enter:
        overlay_jump setup

; Go back to the last move that a person chose.
command_undo:
        ld      a, (record_played)
        ld      c, a
.earlier:
        ld      a, c
        dec     c
        or      a
        jp      z, command_no_undo
        call    record_move_is_undo_point
        jr      z, .earlier
        jr      command_step_to

; Go forward to the next move that a person chose, or to the end of the record.
command_redo:
        ld      a, (record_played)
        ld      c, a
        ld      a, (record_length)
        ld      b, a
        cp      c
        jp      z, command_no_redo
.later: inc     c
        ld      a, c
        cp      b
        jr      z, command_step_to
        call    record_move_is_undo_point
        jr      z, .later
        ; falls through

; in:   c = how many moves are to be on the board
command_step_to:
        ld      a, c
        call    record_go_to
        jp      command_stepped

level_form:
        form_begin PROMPT_Y, 8, 0, form_no_hook
        field_noted_number "New level (0-10)?", option_level, 0, 10, text_level_times, 0
        form_end
