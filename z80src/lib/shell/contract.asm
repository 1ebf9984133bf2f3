; What the shell needs from a game. The build fails here if a game leaves one out.
; A routine may use af, bc, de, hl and ix unless its line says otherwise.

needs   macro   name
        assert  name == name
        endm

        section contract, keep

; ---- Constants
        needs   ADVICE_LEVEL            ; the least level at which advice is searched
        needs   ENTRY_LAST_KEY          ; the last character that can be part of a square's name

; ---- Variables
        needs   engine_side             ; the side to move: SIDE_ONE or SIDE_TWO
        needs   option_level
        needs   rules_counts            ; each side's pieces, indexed by side
        needs   rules_state             ; STATE_OVER once the game has ended

; ---- Texts and forms
        needs   text_game_name
        needs   text_sides              ; a list of strings, indexed by side
        needs   text_entry_help         ; shown when what was typed is not a square
        needs   level_form
        needs   questions_form
        needs   settings_form

; ---- Places to jump to, which empty the stack
        needs   turn                    ; the main loop
        needs   game_questions          ; calls game_ask, and starts the game
        needs   game_offer              ; offers another game

; ---- Routines
        needs   command_undo
        needs   command_redo
        needs   command_other           ; a = a key that the shell does not know
        needs   game_settings
        needs   pages_instructions
        needs   pages_keys
        needs   title_draw              ; the title's logo and picture
        needs   turn_show_position      ; the board, the panel and the message
        needs   view_frame              ; clears the screen and draws its fixed parts
        needs   view_tile_for           ; b = square; gives c = its tile, and keeps b
        needs   view_tile_at            ; draws tile a at place de, and keeps bc and de. A side is also a tile
