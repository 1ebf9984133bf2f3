; What the shell needs from a game. The build fails here if a game leaves one out.
; A routine may use af, bc, de, hl and ix unless its line says otherwise. The variables of a
; saved game are declared by saved.inc.

        include "lib/lib.inc"

        section contract, keep

; ---- Constants
        needs   ADVICE_LEVEL            ; the least level at which advice is searched
        needs   ENTRY_LAST_KEY          ; the last character that can be part of a square's name
        needs   ENTRY_JOINING_KEY       ; a letter that may stand between two squares, or 0
        needs   ENTRY_LENGTH
        needs   LEVEL_TIMED             ; the engine's level for 2 seconds a move, before those for 5, 10 and 20
        needs   SAVED_LETTER            ; tells one game's saved games from another's
        needs   TITLE_LOGO_X
        needs   TITLE_TILES_X

; ---- Variables
        needs   engine_hook
        needs   engine_side             ; the side to move: SIDE_ONE or SIDE_TWO
        needs   entry_line              ; room for ENTRY_LENGTH characters and a zero
        needs   rules_counts            ; each side's pieces, indexed by side
        needs   rules_state             ; STATE_OVER once the game has ended
        needs   view_shown              ; BOARD_SQUARES bytes: the tile that each square shows
        needs   saved_buffer            ; room for a saved game while the title is up
        needs   saved_checksum          ; the last word of the saved game

; ---- Texts, pictures and forms
        needs   text_game_name
        needs   text_motto
        needs   text_sides              ; a list of strings, indexed by side
        needs   text_entry_help         ; shown when what was typed is not a square
        needs   title_tiles             ; a row of tiles, and TILE_END
        needs   level_form

; ---- Places to jump to, which empty the stack
        needs   turn                    ; the main loop
        needs   game_questions          ; asks the questions, and starts a game

; ---- Routines
        needs   board_label             ; prints coordinate a on the frame, and keeps every register
        needs   command_undo
        needs   command_redo
        needs   command_other           ; a = a key that the shell does not know
        needs   engine_ponder
        needs   engine_ponder_start
        needs   entry_take              ; takes a square off entry_line: carry and a = square
        needs   game_explain_result     ; prints a line on how the game ended, or nothing
        needs   game_restore            ; puts the position after hl moves on the board
        needs   pages_instructions
        needs   pages_keys
        needs   record_print_move       ; prints move number hl
        needs   turn_prepare_engine     ; sets the engine's level, options, seed and hook for its own move
        needs   turn_show_position      ; the board, the panel and the message
        needs   view_frame              ; clears the screen and draws its fixed parts
        needs   view_tile_for           ; b = square; gives c = its tile, and keeps b
        needs   view_tile_at            ; draws tile a at place de, and keeps bc and de. A side is also a tile

; ---- The review: see analysis.asm
        needs   REVIEW_LEVEL            ; for the first search of each position
        needs   REVIEW_CHECK_LEVEL      ; for checking a drop in the score
        needs   REVIEW_DEEP_LEVEL       ; for when the player asks
        needs   REVIEW_MISTAKE          ; the least loss that counts as a mistake
        needs   graph_colours           ; an attribute for each side
        needs   graph_shown             ; GRAPH_WIDTH bytes
        needs   review_table
        needs   review_begin            ; sets review_first and review_length
        needs   review_search           ; a = position, c = level; gives a = the first side's lead, b = the note
        needs   review_show             ; draws position a, and marks better move b on it
        needs   review_print_played     ; prints who made the move shown, and what it was
        needs   review_print_better     ; prints better move b
        needs   review_print_lead       ; prints the score of the position shown, as print_lead does
        needs   review_print_amount     ; prints a units of score
