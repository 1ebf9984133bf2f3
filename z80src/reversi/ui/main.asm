; The way in: the title, the settings, the questions before a game, and the offer of another.

        include "game.inc"

; Reasons to leave a question out.
NOT_ONE_PLAYER  equ 1
NOT_TWO_PLAYERS equ 2
NO_HANDICAP     equ 4

TITLE_INSTRUCTIONS equ 3                ; the title's first line that is not a number of players
OFFER_YES       equ 1

        section variables

; All of these carry over from game to game.
option_players: db      PLAYERS_ONE
option_level:   db      3
option_colour:  db      BLACK           ; the first player's
option_first:   db      BLACK
option_classic: db      0
option_handicap: db     0
option_against: db      BLACK
option_corners: db      1
option_set_up:  db      0
setting_delay:  db      3               ; tenths of a second
setting_announce: db    0
setting_marks:  db      1

game_answer:    db      0
game_seats:     db      SEAT_ONE, SEAT_COMPUTER ; Black's, then White's
game_names:     dz      "Spectrum"
game_name_one:  dz      "Player 1"
game_name_two:  dz      "Player 2"
        assert  $ - game_names == 3 * (NAME_LENGTH + 1)

        section code

main:
        ld      sp, stack_top
        call    system_init
        call    engine_init
        call    setup_tint_cursor
        ld      hl, title
        ld      (system_home), hl
        ; falls through

; The opening options.
title:
        ld      sp, stack_top
        call    page_clear
        ld      hl, text_reversi
        ld      de, 8 << 8 | 36
        call    logo_draw
        ld      de, 48 << 8 | 32
        ld      hl, .discs
        call    view_row_of_tiles
        call    print
        db      T_AT, 0, 168, T_COLOUR, COLOUR_QUIET, T_CENTRE
        dz      "Outflank, turn and take the board"
        call    status_hints
        dz      "Pick an option, then press ", T_YELLOW, "ENTER"
        ld      hl, title_form
        ld      a, (option_players)
        call    form_run
        cp      TITLE_INSTRUCTIONS
        jr      c, .play
        push    af
        call    z, pages_instructions
        pop     af
        call    nz, game_settings
        jr      title
.play:  ld      (option_players), a
        jmp     game_questions

.discs: db      TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_TURNING | BLACK
        db      TILE_ON_EDGE | BLACK, TILE_ON_EDGE | WHITE, TILE_TURNING | WHITE
        db      TILE_WHITE, TILE_WHITE, TILE_WHITE, TILE_WHITE, TILE_END

; The page of settings.
; uses: af, bc, de, hl, ix
game_settings:
        ld      hl, .heading
        call    page_start
        call    print
        db      T_AT, 16, 128, T_WINDOW, 16, 244, T_COLOUR, COLOUR_QUIET
        db      "A new disc shows as a square for the delay, in tenths of a second. "
        dz      "Sinclair and cursor sticks take over the digit keys."
        call    form_hints
        ld      hl, settings_form
        xor     a
        jp      form_run
.heading:
        dz      "Settings"

; Ask the questions, lay the board out as the answers say, and start.
game_questions:
        ld      sp, stack_top
        ld      hl, .heading
        call    page_start
        call    form_hints
        ld      a, 1
        ld      (game_answer), a
        ld      hl, questions_form
        xor     a
        call    form_run

        ld      a, (option_players)     ; 0, 1 and 2 players fill the seats with 0 0, 1 0 and 1 2
        ld      l, a
        and     SEAT_TWO
        ld      h, a
        jr      z, .seated
        dec     l
.seated:
        ld      (game_seats), hl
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
        xor     a
        ld      (turn_paused), a
        ld      (entry_steered), a
        ld      (entry_pending), a
        ld      a, 3 * 8 + 3
        ld      (cursor_square), a
        ld      a, (option_set_up)
        or      a
        call    nz, setup_board
        jp      turn_afresh

.heading:
        put_choice option_players, .headings
        db      T_END
.headings:
        dz      "The Spectrum plays itself"
        dz      "You against the Spectrum"
        dz      "Two players"

; uses: af, hl
game_swap_seats:
        ld      hl, (game_seats)
        ld      a, l
        ld      l, h
        ld      h, a
        ld      (game_seats), hl
        ret

; in:   a = side
; out:  a = its seat, z if that is the computer; hl = where that is kept
game_seat:
        ld      hl, game_seats - BLACK
        call    table_byte
        or      a
        ret

; in:   a = side
; out:  hl = the name of its player
; uses: af
game_name:
        call    game_seat
        ld      l, a
        add     a, a
        add     a, a
        add     a, a
        add     a, l
        ld      hl, game_names
        jp      table_byte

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

; Offer another game, under the message that says how this one ended.
game_offer:
        ld      sp, stack_top
        call    status_report
        db      T_END
        call    status_hints
        hint    "Y", " yes  "
        hint    "N", " no  "
        hint    "R", " review  "
        hint    "U", " back to the game"
        db      T_END
        ld      a, OFFER_YES
        ld      (game_answer), a
        ld      hl, offer_form
        xor     a
        call    form_run
        ld      a, (game_answer)
        cp      OFFER_YES
        jp      c, title
        jp      z, game_questions
        jp      review

; The offer's hook. U goes back into an unfinished game as it stands, and undoes a finished one.
offer_keys:
        cp      'R'
        jp      z, review
        cp      'U'
        ret     nz
        ld      a, (rules_state)
        cp      STATE_OVER
        jp      z, command_undo
        jp      turn

; The questions' hook: leave out those that do not apply.
questions_filter:
        ld      a, (option_players)
        ld      hl, .by_players
        call    table_byte
        ld      hl, option_handicap
        bit     0, (hl)
        jr      nz, .store
        or      NO_HANDICAP
.store: ld      (form_hidden), a
        ret
.by_players:
        db      NOT_ONE_PLAYER | NOT_TWO_PLAYERS, NOT_TWO_PLAYERS, NOT_ONE_PLAYER

title_form:
        form_begin 80, 16, 32, form_no_hook
        field_action '0', "Watch the Spectrum play"
        field_action '1', "Play against the Spectrum"
        field_action '2', "Two players"
        field_action 'I', "Instructions"
        field_action 'D', "Display delay and settings"
        form_end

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
        field_number "Level (0-10)?", option_level, 0, 10, 0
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
        form_begin PROMPT_Y, 8, 0, offer_keys
        field_choice "Another game?", game_answer, 0, 2, .answers, 0
        form_end
.answers:
        dz      "No"
        dz      "Yes"
        dz      "Review"

text_reversi:
        dz      "REVERSI"

; Indexed by side, so the first string is empty.
text_sides:
        db      0
text_black:
        dz      "Black"
text_white:
        dz      "White"
