; The way in: the title's picture, the settings, the questions before a game, and the offer of another.

        include "game.inc"

ENTRY_LAST_KEY  equ '9'                 ; squares are named by figures alone

        section variables

; All of these carry over from game to game.
option_level:   db      3
option_go_first: db     1
option_set_up:  db      0
setting_huffing: db     1

        section code

main:
        ld      sp, stack_top
        call    system_init
        call    engine_init
        jp      title

; The title's logo, pieces and motto.
; uses: af, bc, de, hl
title_draw:
        ld      hl, text_game_name
        ld      de, 8 << 8 | 16
        call    logo_draw
        ld      de, 48 << 8 | 24
        ld      hl, .pieces
        call    view_row_of_tiles
        call    print
        db      T_AT, 0, 168, T_COLOUR, COLOUR_QUIET, T_CENTRE
        dz      "Jump, crown and mind the huff"
        ret
.pieces:
        db      TILE_LIGHT, TILE_RED, TILE_LIGHT, TILE_RED, TILE_LIGHT, TILE_RED_KING, TILE_LIGHT
        db      TILE_WHITE_KING, TILE_LIGHT, TILE_WHITE, TILE_LIGHT, TILE_WHITE, TILE_LIGHT, TILE_END

; The page of settings.
; uses: af, bc, de, hl, ix
game_settings:
        ld      hl, .note
        jp      settings_run
.note:  db      T_AT, 16, 132, "I hold my piece for the delay, in tenths of a second. "
        dz      "With no huffing, a missed jump is refused. "

; Ask the questions, set out the pieces, and start.
game_questions:
        ld      sp, stack_top
        call    game_ask
        ld      a, (option_players)
        ld      hl, option_go_first
        dec     a
        or      (hl)
        call    z, game_swap_seats      ; whoever goes first plays Red
        call    engine_new_game
        call    record_begin
        ld      a, (option_set_up)
        or      a
        call    nz, setup_board
        call    game_place_cursor
        jp      turn_on_new_screen

; Start the cursor on the front row of the first person to play.
; uses: af, hl
game_place_cursor:
        ld      a, SIDE_RED
        call    game_seat
        ld      a, 2 * 8 + 3
        jr      nz, .place
        ld      a, 5 * 8 + 4
.place: ld      (cursor_square), a
        ret

; Offer another game, under the message that says how this one ended.
game_offer:
        ld      sp, stack_top
        ld      hl, .form
        ld      de, text_sides          ; empty: there are no more hints
        jp      offer_ask
.form:  form_begin PROMPT_Y, 8, 0, .hook
        field_yes_no "Another game?", game_answer, 0
        form_end
.hook:  or      a
        jp      nz, offer_keys
        jp      message_show_cause

settings_form:
        form_begin 32, 16, 8, form_no_hook
        field_number "Display delay (0-50)?", setting_delay, 0, 50, 0
        field_yes_no "Announce move, then wait?", setting_announce, 0
        field_yes_no "Mark the legal moves?", setting_marks, 0
        field_yes_no "Sound?", setting_sound, 0
        field_choice "Joystick?", setting_joystick, 0, JOYSTICK_CURSOR, text_joysticks, 0
        field_yes_no "Huffing?", setting_huffing, 0
        form_end

questions_form:
        form_begin 32, 16, 8, game_filter_players
        field_number "Level (1-8)?", option_level, LEVEL_LOWEST, LEVEL_HIGHEST, 0
        field_gate   "Start now, as shown?", game_answer
        field_yes_no "Do you want to go first?", option_go_first, NOT_ONE_PLAYER
        field_name   "Your name?", game_name_one, NOT_ONE_PLAYER
        field_name   "Red's name?", game_name_one, NOT_TWO_PLAYERS
        field_name   "White's name?", game_name_two, NOT_TWO_PLAYERS
        field_yes_no "Huffing?", setting_huffing, 0
        field_yes_no "Set up the board?", option_set_up, 0
        form_end

level_form:
        form_begin PROMPT_Y, 8, 0, form_no_hook
        field_number "New level (1-8)?", option_level, LEVEL_LOWEST, LEVEL_HIGHEST, 0
        form_end

text_game_name:
        dz      "DRAUGHTS"

; Indexed by side, so the first string is empty.
text_sides:
        db      0
        dz      "Red"
        dz      "White"
