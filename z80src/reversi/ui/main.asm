; The way in, the start of a game, and the names and pictures that the shell asks for.

        include "game.inc"

        section variables

; All of these carry over from game to game.
option_colour:  db      BLACK           ; the first player's
option_first:   db      BLACK
option_classic: db      0
option_handicap: db     0
option_against: db      BLACK
option_corners: db      1
option_set_up:  db      0

entry_line:     ds      ENTRY_LENGTH + 1, 0

        section start

main:
        ld      sp, stack_top
        call    system_init
        call_engine engine_init
        call_128 bank_gate_hook
        call_128 ay_reset
        call    view_apply_colours
        jp      title

        section_interface code

game_questions:
        overlay_jump questions

; Start a game from the position on the board.
game_begin:
        call    record_begin
        call    turn_new_seed
        call_128 clock_reset
        call_128 opening_draw
        call_engine engine_new_game
        ld      a, 3 * 8 + 3
        ld      (cursor_square), a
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
        dz      "Black"
        dz      "White"

TITLE_LOGO_X    equ     36
TITLE_TILES_X   equ     32

title_tiles:
        db      TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_BLACK, TILE_TURNING | BLACK
        db      TILE_ON_EDGE | BLACK, TILE_ON_EDGE | WHITE, TILE_TURNING | WHITE
        db      TILE_WHITE, TILE_WHITE, TILE_WHITE, TILE_WHITE, TILE_END

text_motto:
        dz      "Outflank, turn and take the board"

board_label     equ     print_char

ENTRY_LAST_KEY  equ     'H'
ENTRY_JOINING_KEY       equ     0       ; none: a move is one square

; Take the square that has been typed.
; out:  carry and a = square, if it is one
; uses: f, de, hl
entry_take:
        ld      de, entry_line
        ld      a, (entry_line + 2)
        or      a
        call    z, entry_parse
        ld      hl, entry_line
        ld      (hl), 0
        ret

text_entry_help:
        dz      "Type a square like C5, or 53"
