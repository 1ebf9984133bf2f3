; Setting up a position.

        include "game.inc"

        section variables

setup_rank:     db      0               ; 0 while R and W put down men, PIECE_KING for kings


; One line of the keys beside the board.
setup_key macro key, meaning
        db      T_YELLOW, key, T_TAB, PANEL_X + 16, T_WHITE, meaning, T_LINE
        endm

        overlay setup, STACK_OVERLAY

; Let the player edit the position, and start a game from the result. It begins with the position
; of the last game, which stays whole until then.
setup_board:
        ld      a, (record_first_side)
        or      a
        ld      hl, (saved_played)
        call    nz, record_replay
        ld      hl, 0                   ; no move is shown as the last
        ld      (record_played), hl
        call    view_frame
        call    print
        db      T_WINDOW, PANEL_X, SCREEN_RIGHT, T_PITCH, 11, T_AT, PANEL_X, 56, T_COLOUR, COLOUR_TEXT
        setup_key "R", "red piece"
        setup_key "W", "white piece"
        setup_key "N", "no piece"
        setup_key "K", "men or kings"
        setup_key "T", "whose turn"
        setup_key "C", "clear the board"
        setup_key "S", "start position"
        setup_key "P", "play from here"
        db      T_END
        call    hand_clear
        call    entry_clear
        xor     a
        ld      (setup_rank), a
        ld      (turn_waiting), a
        ld      (rules_state), a
        ld      (turn_showing), a
        inc     a
        ld      (cursor_square), a
        ld      hl, phase_set_up
        call    turn_enter_phase
.show:  ld      a, 1
        ld      (entry_steered), a
        call    view_scene
        call    status_message
        db      "Set up the board: "
        put_choice engine_side, text_sides
        dz      " to move"
        call    status_report
        db      "R and W put down "
        put_call .rank
        dz      ". Hold fire to play"
.ask:   call    entry_read
        jr      c, .square
        cp      'P'
        jr      z, .done
        cp      KEY_MENU
        jr      z, .done
        ld      hl, .keys
        call    key_dispatch
        jr      .show

.square:
        ld      (person_square), a
        ld      b, a
        call    board_is_dark
        jr      nc, .light
        call    setup_cycle
        jr      .show
.light: call    status_message
        put_text reason_light
        db      T_END
        call    sound_refuse
        ld      a, 1
        ld      (entry_steered), a
        jr      .ask

.done:  xor     a
        ld      (entry_steered), a
        jp      game_begin

.rank:  ld      hl, .ranks
        ld      a, (setup_rank)
        or      a
        call    nz, text_skip
        jp      print_text
.ranks: dz      "men"
        dz      "kings"

.keys:  on_key  'R', setup_red
        on_key  'W', setup_white
        on_key  'N', setup_none
        on_key  'K', setup_change_rank
        on_key  'T', turn_change_side
        on_key  'C', setup_clear
        on_key  'S', setup_opening
        on_key  'Q', title
        on_key  KEY_ESCAPE, title
        on_other_keys form_no_hook

; Change a square to the next of: no piece, red man, red king, white man, white king.
; in:   b = a dark square
; uses: af, c, hl
setup_cycle:
        ld      a, b
        call    board_piece
        ld      hl, .next
        call    table_byte
        ld      c, a
        jr      setup_put
.next:  db      TILE_RED, TILE_RED_KING, TILE_WHITE_KING, 0, 0, TILE_WHITE, PIECE_NONE

setup_red:
        ld      a, (setup_rank)
        or      SIDE_RED
        jr      setup_put_and_move_on
setup_white:
        ld      a, (setup_rank)
        or      SIDE_WHITE
        jr      setup_put_and_move_on
setup_none:
        ld      a, PIECE_NONE
        ; falls through

; Change the first dark square from the cursor on, and move the cursor to the next.
; in:   a = piece
; uses: af, bc, de, hl
setup_put_and_move_on:
        ld      c, a
        ld      a, (cursor_square)
        dec     a
        ld      b, a
        call    .next_dark
        call    setup_put
        call    .next_dark
        ld      a, b
        jp      cursor_move_to
.next_dark:
        ld      a, b
        inc     a
        and     SQUARES - 1
        ld      b, a
        call    board_is_dark
        jr      nc, .next_dark
        ret

; Put a piece on the board. A man on its far row is crowned.
; in:   b = square, c = piece or PIECE_NONE
; uses: af, c, hl
setup_put:
        ld      a, b
        and     %111000
        or      c
        cp      0 * 8 | SIDE_WHITE
        jr      z, .crown
        cp      7 * 8 | SIDE_RED
        jr      nz, .put
.crown: set     2, c
        assert  PIECE_KING == 1 << 2
.put:   ld      a, b
        call    board_piece
        ld      (hl), c
        ret

setup_opening:
        call_engine engine_new_game
        ret

setup_change_rank:
        ld      hl, setup_rank
        ld      a, (hl)
        xor     PIECE_KING
        ld      (hl), a
        ret

        stack_overlay_end

        section_interface code

setup_clear:
        ld      hl, engine_board
        ld      b, SQUARES
        assert  PIECE_NONE == 0
        jp      hand_zero
