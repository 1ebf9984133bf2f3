; Undo and redo. The other commands are in the library.

        include "game.inc"

        section code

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
