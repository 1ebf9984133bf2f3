; The saved game, and going back to it.

        include "game.inc"
        include "lib/shell/saved.inc"

setting_huffing:        db      1
setting_numbers:        db      0       ; 1 to name the squares 1 to 32
setting_turn_board:     db      1       ; 1 to have a lone player's men at the bottom
record_oldest:  dw      0               ; the number of the move that follows record_start
record_start:   ds      SQUARES, PIECE_NONE
record_moves:   ds      RECORD_BYTES, 0
saved_checksum: dw      0

saved_buffer    equ     engine_moves
        assert  SAVED_MAX <= MOST_MOVES * EngineMove

        section_interface code

; Put the game on the board.
; in:   hl = how many moves are to be on it
; uses: everything
game_restore:
        call    record_go_to
        jp      game_place_cursor
