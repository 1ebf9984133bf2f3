; The saved game, and going back to it.

        include "game.inc"
        include "lib/shell/saved.inc"

setup_choices:  db      INK_GREEN, INK_BLACK, INK_WHITE ; the colours of the board, Black and White
record_classic: db      0               ; 1 if the first moves fill the centre
record_start:   ds      SQUARES, EMPTY
record_moves:   ds      MOST_PLIES, 0
saved_checksum: dw      0

        section_interface code

; Put the game on the board, in its colours.
; in:   hl = how many moves are to be on it
; uses: af, bc, de, hl
game_restore:
        ld      a, l
        call    record_go_to
        call_engine engine_new_game
        jp      view_apply_colours
