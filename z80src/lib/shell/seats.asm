; Who plays which side, and the panel that shows them.

        include "lib/lib.inc"

        section variables

option_players: db      PLAYERS_ONE
game_seats:     db      SEAT_ONE, SEAT_COMPUTER ; the first side's, then the second's
record_played:  dw      0               ; moves on the board

        section code

; uses: af, hl
game_swap_seats:
        ld      hl, (game_seats)
        ld      a, l
        ld      l, h
        ld      h, a
        ld      (game_seats), hl
        ret

; Whether undo and redo stop before a move: they do if a person chose it, or nobody is playing.
; in:   a = the low byte of the move's number
; out:  nz if they stop there
; uses: a, hl
record_is_undo_point:
        call    record_side
        call    game_seat
        ret     nz
        ; falls through

; out:  a = 0xFF and nz if the computer plays both sides, or else 0 and z
; uses: hl
game_is_self_play:
        ld      hl, (game_seats)
        ld      a, l
        or      h
        sub     1
        sbc     a, a
        ret

; in:   a = side
; out:  a = its seat, z if that is the computer; hl = where that is kept
game_seat:
        ld      hl, game_seats - SIDE_ONE
        call    table_byte
        or      a
        ret

; in:   a = side
; out:  hl = the name of its player
; uses: af
game_name:
        call    game_seat
        ld      hl, .computer
        ret     z
        ld      hl, game_name_one
        dec     a
        ret     z
        ld      hl, game_name_two
        ret
.computer:
        dz      "Spectrum"

; out:  a = the seat of the side to move, z if that is the computer; hl = where that is kept
turn_seat:
        ld      a, (engine_side)
        jp      game_seat

; in:   a = a move's number, from 0
; out:  a = the side that makes it
; uses: f
record_side:
        rrca
        ld      a, (record_first_side)
        ret     nc
        xor     SIDE_ONE ^ SIDE_TWO
        ret

; Print the name and colour of the side to move.
; uses: af, hl
turn_print_mover:
        ld      a, (engine_side)
        ; falls through

; Print a side's player and colour: Ann (Black).
; in:   a = side
; uses: af, hl
turn_print_player:
        push    af
        call    game_name
        call    print_text
        call    print
        dz      " ("
        pop     af
        call    turn_print_side
        ld      a, ')'
        jp      print_char

; in:   a = side
; uses: af, hl
turn_print_side:
        ld      hl, text_sides
        jp      print_choice

; Draw the level, and each player's disc, name and count.
; uses: af, bc, de, hl
view_cards:
        call    print
        db      T_WINDOW, 0, SCREEN_RIGHT, T_AT, PANEL_X, 0, T_COLOUR, COLOUR_FRAME, T_TAB, PANEL_X + 4
        put_text text_game_name
        db      T_FLUSH, 253
        put_call .pace
        db      T_CLEAR, T_END
        ld      a, SIDE_ONE
        ld      de, CARD_Y << 8 | PANEL_X
        call    .card
        ld      a, SIDE_TWO
        ld      de, (CARD_Y + TILE_SIZE) << 8 | PANEL_X
.card:  push    de
        push    af
        call    view_tile_at
        pop     af
        ld      e, a
        ld      hl, rules_counts
        call    table_byte
        ld      c, a
        ld      b, 0
        ld      a, (rules_state)
        cp      STATE_OVER
        jr      z, .not_to_move
        ld      a, (engine_side)
        cp      e
        jr      nz, .not_to_move
        inc     b
.not_to_move:
        ld      a, e
        ld      hl, text_sides
        call    text_pick
        ld      a, e
        ex      de, hl
        call    game_name
        pop     af
        jp      panel_card
.pace:  ld      a, (setting_seconds)
        or      a
        jr      nz, .timed
        call    print
        db      "Level "
        put_number option_level
        db      T_END
        ret
.timed: call    print
        put_choice setting_seconds, text_seconds
        dz      " sec"
        ret

text_seconds:
        dz      "By level"
        dz      "2"
        dz      "5"
        dz      "10"
        dz      "20"

; Draw the list of moves under its headings.
; uses: af, bc, de, hl
view_list:
        call    print
        db      T_AT, PANEL_X, LIST_Y - 8, T_COLOUR, COLOUR_QUIET, T_TAB, LIST_FIRST_X + 3, T_END
        ld      a, SIDE_ONE
        call    turn_print_side
        call    print
        dz      T_TAB, LIST_SECOND_X + 3
        ld      a, SIDE_TWO
        call    turn_print_side
        call_128 clock_show
        call_128 opening_show
        jp      list_draw
