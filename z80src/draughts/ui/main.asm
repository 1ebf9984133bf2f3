; The way in, the start of a game, and the names and pictures that the shell asks for.

        include "game.inc"

        section variables

; All of these carry over from game to game.
option_go_first: db     1
option_set_up:  db      0

        section start

main:
        ld      sp, stack_top
        call    system_init
        call_engine engine_init
        call_128 bank_gate_hook
        call_128 ay_reset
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

TITLE_LOGO_X    equ     16
TITLE_TILES_X   equ     24

title_tiles:
        db      TILE_LIGHT, TILE_RED, TILE_LIGHT, TILE_RED, TILE_LIGHT, TILE_RED_KING, TILE_LIGHT
        db      TILE_WHITE_KING, TILE_LIGHT, TILE_WHITE, TILE_LIGHT, TILE_WHITE, TILE_LIGHT, TILE_END

text_motto:
        dz      "Jump, crown and mind the huff"
