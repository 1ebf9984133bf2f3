; The questions before a game.

        include "game.inc"

NO_HANDICAP     equ     16              ; two more reasons to leave a question out
HANDICAP        equ     32

        overlay questions, STACK_OVERLAY

questions_run:
        call    game_ask
        ld      a, (option_players)
        dec     a
        jr      nz, .seated
        ld      a, (option_colour)
        cp      WHITE
        call    z, game_swap_seats
.seated:
        ld      a, (option_set_up)
        or      a
        jp      nz, setup_enter
        call    game_lay_out
        jp      game_begin

        include "lib/shell/questions.inc"

; The form's hook: leave out the questions that do not apply.
questions_filter:
        call    game_filter_players
        ld      hl, option_handicap
        or      NO_HANDICAP
        bit     0, (hl)
        jr      z, .hide
        xor     NO_HANDICAP | HANDICAP
.hide:
        ld      (form_hidden), a
        ret

questions_form:
        form_begin 24, 16, 8, questions_filter
        field_noted_number "Level (0-10)?", option_level, 0, 10, text_level_times, NOT_BY_LEVEL
        field_seconds NOT_TIMED
        field_gate   "Start now, as shown?", game_answer
        field_name   "Your name?", game_name_one, NOT_ONE_PLAYER
        field_name   "Black's name?", game_name_one, NOT_TWO_PLAYERS
        field_name   "White's name?", game_name_two, NOT_TWO_PLAYERS
        field_choice "Your colour?", option_colour, BLACK, WHITE, text_sides, NOT_ONE_PLAYER
        field_choice "Who goes first?", option_first, BLACK, WHITE, text_sides, 0
        field_yes_no "Classic opening?", option_classic, 0
        field_yes_no "Any handicaps?", option_handicap, 0
        field_choice "  Against which side?", option_against, BLACK, WHITE, text_sides, NO_HANDICAP
        field_number "  How many corners (1-4)?", option_corners, 1, 4, NO_HANDICAP
        only_128 <field_yes_no "Random opening?", option_random, HANDICAP>
        field_yes_no "Set up the board?", option_set_up, 0
        form_end

        stack_overlay_end
