; The way in: the title's picture, the settings, the questions before a game, and the offer of another.

        include "game.inc"

NO_HANDICAP     equ 4                   ; one more reason to leave a question out

        section variables

; All of these carry over from game to game.
option_level:   db      3
option_colour:  db      BLACK           ; the first player's
option_first:   db      BLACK
option_classic: db      0
option_handicap: db     0
option_against: db      BLACK
option_corners: db      1
option_set_up:  db      0

        section code

main:
        ld      sp, stack_top
        call    system_init
        call    engine_init
        call    setup_tint_cursor
        jp      title

; The title's logo, discs and motto.
; uses: af, bc, de, hl
title_draw:
        ld      hl, text_game_name
        ld      de, 8 << 8 | 36
        call    logo_draw
        ld      de, 48 << 8 | 32
        ld      hl, .discs
        call    view_row_of_tiles
        call    print
        db      T_AT, 0, 168, T_COLOUR, COLOUR_QUIET, T_CENTRE
        dz      "Outflank, turn and take the board"
        ret
.discs: db      TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_TURNING | BLACK
        db      TILE_ON_EDGE | BLACK, TILE_ON_EDGE | WHITE, TILE_TURNING | WHITE
        db      TILE_WHITE, TILE_WHITE, TILE_WHITE, TILE_WHITE, TILE_END

; The page of settings.
; uses: af, bc, de, hl, ix
game_settings:
        ld      hl, .note
        jp      settings_run
.note:  db      T_AT, 16, 128
        dz      "A new disc shows as a square for the delay, in tenths of a second. "

; Ask the questions, lay the board out as the answers say, and start.
game_questions:
        ld      sp, stack_top
        call    game_ask
        ld      a, (option_players)
        dec     a
        jr      nz, .lay_out
        ld      a, (option_colour)
        cp      WHITE
        call    z, game_swap_seats
.lay_out:
        call    game_lay_out
        call    record_begin
        call    engine_new_game
        ld      a, 3 * 8 + 3
        ld      (cursor_square), a
        ld      a, (option_set_up)
        or      a
        call    nz, setup_board
        jp      turn_on_new_screen

; Put the opening position, with any handicap, on the board.
; uses: af, bc, de, hl
game_lay_out:
        call    rules_wipe
        ld      a, (option_first)
        ld      (engine_side), a
        ld      a, (option_classic)
        or      a
        jr      nz, .handicap
        ld      hl, BLACK << 8 | WHITE
        ld      (engine_board + 3 * 8 + 3), hl
        ld      hl, WHITE << 8 | BLACK
        ld      (engine_board + 4 * 8 + 3), hl
.handicap:
        ld      a, (option_handicap)
        or      a
        ret     z
        ld      a, (option_against)
        xor     OTHER_SIDE
        ld      c, a
        ld      a, (option_corners)
        ld      b, a
        ld      de, .corners
.corner:
        ld      a, (de)
        inc     de
        call    rules_at
        ld      (hl), c
        djnz    .corner
        ret
.corners:
        db      0, 63, 7, 56

; Offer another game or a review, under the message that says how this one ended.
game_offer:
        ld      sp, stack_top
        ld      hl, offer_form
        ld      de, .hints
        call    offer_ask
        jp      review
.hints: hint    "R", " review  "
        db      T_END

offer_hook:
        cp      'R'
        jp      z, review
        jp      offer_keys

; The questions' hook: leave out those that do not apply.
questions_filter:
        call    game_filter_players
        ld      hl, option_handicap
        bit     0, (hl)
        ret     nz
        or      NO_HANDICAP
        ld      (form_hidden), a
        ret

settings_form:
        form_begin 32, 16, 8, form_no_hook
        field_number "Display delay (0-50)?", setting_delay, 0, 50, 0
        field_yes_no "Announce move, then wait?", setting_announce, 0
        field_yes_no "Mark the legal moves?", setting_marks, 0
        field_yes_no "Sound?", setting_sound, 0
        field_choice "Joystick?", setting_joystick, 0, JOYSTICK_CURSOR, text_joysticks, 0
        form_end

questions_form:
        form_begin 24, 16, 8, questions_filter
        field_noted_number "Level (0-10)?", option_level, 0, 10, text_level_times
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
        field_yes_no "Set up the board?", option_set_up, 0
        form_end

offer_form:
        form_begin PROMPT_Y, 8, 0, offer_hook
        field_choice "Another game?", game_answer, 0, 2, .answers, 0
        form_end
.answers:
        dz      "No"
        dz      "Yes"
        dz      "Review"

; The longest that each level thinks.
text_level_times:
        irp     time, "1 sec", "2 sec", "4 sec", "10 sec", "25 sec", "1 min"
        dz      " (", time, ")"
        endr
        irp     time, "5 min", "15 min", "45 min", "2 hrs", "6 hrs"
        dz      " (", time, ")"
        endr

text_game_name:
        dz      "REVERSI"

; Indexed by side, so the first string is empty.
text_sides:
        db      0
text_black:
        dz      "Black"
text_white:
        dz      "White"

ENTRY_LAST_KEY  equ 'H'

text_entry_help:
        dz      "Type a square like C5, or 53"
