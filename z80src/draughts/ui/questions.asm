; The questions before a game.

        include "game.inc"

        overlay questions, STACK_OVERLAY

questions_run:
        call    game_ask
        ld      a, (option_players)
        ld      hl, option_go_first
        dec     a
        or      (hl)
        call    z, game_swap_seats      ; whoever goes first plays Red
        call_engine engine_new_game
        ld      a, (option_set_up)
        or      a
        jp      z, game_begin
        overlay_jump setup

        include "lib/shell/questions.inc"

questions_form:
        form_begin 32, 16, 8, game_filter_players
        field_number "Level (1-8)?", option_level, LEVEL_LOWEST, LEVEL_HIGHEST, NOT_BY_LEVEL
        field_seconds NOT_TIMED
        field_gate   "Start now, as shown?", game_answer
        field_yes_no "Do you want to go first?", option_go_first, NOT_ONE_PLAYER
        field_name   "Your name?", game_name_one, NOT_ONE_PLAYER
        field_name   "Red's name?", game_name_one, NOT_TWO_PLAYERS
        field_name   "White's name?", game_name_two, NOT_TWO_PLAYERS
        field_yes_no "Huffing?", setting_huffing, 0
        only_128 <field_yes_no "Three-move ballot?", option_random, 0>
        field_yes_no "Set up the board?", option_set_up, 0
        form_end

        stack_overlay_end
