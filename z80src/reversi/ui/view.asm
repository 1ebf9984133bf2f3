; Drawing the game: the board, the panel, and a move as it is made.

        include "game.inc"

FLIP_STAGES     equ 5
FRAMES_A_TENTH  equ FRAMES_A_SECOND / 10

        section variables

; The attributes of an empty square, of Black's discs and of White's.
view_colours:   db      PAPER_GREEN | INK_BLACK, PAPER_GREEN | INK_BLACK, PAPER_GREEN | INK_WHITE
view_marks:     db      0               ; not zero while the legal moves are to be marked
view_tick:      tone    1000, 4         ; rises with each disc that flips
                db      0

        section buffers, uninit

view_shown:     ds      SQUARES         ; the tile that each square shows

        section code

; Clear the screen and draw its fixed parts. The squares are left for view_board.
; uses: af, bc, de, hl
view_frame:
        call    page_clear
        ld      a, 'A'
        call    board_frame
        ld      a, LIST_ROWS
        ld      (list_rows), a
        ; falls through

; Have view_board draw every square again.
; uses: b, hl
view_forget:
        ld      hl, view_shown
        ld      b, SQUARES
.square:
        ld      (hl), TILE_END
        inc     hl
        djnz    .square
        ret

; Bring the squares, the cards and the list up to date with the position surveyed.
; uses: af, bc, de, hl
view_position:
        call    view_board
        call    view_cards
        call    print
        db      T_AT, PANEL_X, LIST_Y - 8, T_COLOUR, COLOUR_QUIET, T_TAB, LIST_FIRST_X + 3
        put_text text_black
        db      T_TAB, LIST_SECOND_X + 3
        put_text text_white
        db      T_END
        ld      hl, record_print_move
        ld      (list_printer), hl
        jp      list_draw

; Draw the level, and each player's disc, name and count.
; uses: af, bc, de, hl
view_cards:
        call    print
        db      T_WINDOW, 0, SCREEN_RIGHT, T_AT, PANEL_X, 0, T_COLOUR, COLOUR_FRAME, T_TAB, PANEL_X + 4
        put_text text_reversi
        db      T_FLUSH, 253, "Level "
        put_number option_level
        db      T_CLEAR, T_END
        ld      a, BLACK
        ld      de, CARD_Y << 8 | PANEL_X
        call    .card
        ld      a, WHITE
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

; Draw the squares that do not show what they should. Hides the cursor.
; uses: af, bc, de, hl
view_board:
        call    cursor_hide
        ld      b, 0
.square:
        call    view_wanted
        ld      hl, view_shown
        ld      a, b
        call    table_byte
        cp      c
        call    nz, view_tile
        inc     b
        bit     6, b
        jr      z, .square
        ret

; in:   b = square
; out:  c = the tile that it should show
; uses: af, de, hl
view_wanted:
        ld      a, b
        call    rules_at
        ld      c, a
        jr      z, .empty
        call    record_last_move
        cp      b
        ret     nz
.mark:  set     4, c
        assert  TILE_MARKED == 1 << 4 && TILE_LEFT_LINE == 1 << 5 && TILE_TOP_LINE == 1 << 6
        ret

.empty: ld      a, b
        and     7
        jr      z, .left_line
        dec     hl
        ld      a, (hl)
        or      a
        jr      z, .above
.left_line:
        set     5, c
.above: ld      a, b
        sub     8
        jr      c, .top_line
        call    rules_at
        jr      z, .legal
.top_line:
        set     6, c
.legal: ld      hl, rules_legal
        ld      a, b
        call    table_byte
        ld      hl, view_marks
        and     (hl)
        ret     z
        jr      .mark

; Draw a tile on a square, and note that it is there.
; in:   b = square, c = tile
; out:  de = its place
; uses: af, hl
view_tile:
        ld      hl, view_shown
        ld      a, b
        call    table_byte
        ld      (hl), c
        ld      a, b
        call    board_place
        ld      a, c
        ; falls through

; in:   a = tile, de = place
; uses: af, hl
view_tile_at:
        push    bc
        ld      b, a
        and     TILE_COLOUR
        ld      hl, view_colours
        call    table_byte
        ld      c, a
        ld      a, b
        and     TILE_SHAPE
        rrca
        rrca
        jr      z, .at_rest
        add     a, (tile_turning - tile_empty) / TILE_BYTES - 1
        jr      .sprite
.at_rest:
        ld      a, b
        and     TILE_COLOUR
.sprite:
        rrca                            ; times TILE_BYTES
        rrca
        rrca
        ld      hl, tile_empty
        call    table_byte
        call    sprite_draw
        ld      hl, tile_mark
        bit     4, b
        call    nz, sprite_invert
        ld      hl, tile_left_line
        bit     5, b
        call    nz, sprite_invert
        ld      hl, tile_top_line
        bit     6, b
        call    nz, sprite_invert
        pop     bc
        ret

; Draw tiles side by side, off the board.
; in:   hl = tiles, then TILE_END; de = place
; uses: af, e, hl
view_row_of_tiles:
        ld      a, (hl)
        cp      TILE_END
        ret     z
        push    hl
        call    view_tile_at
        pop     hl
        inc     hl
        ld      a, e
        add     a, TILE_SIZE
        ld      e, a
        jr      view_row_of_tiles

; Show a legal move being made, while the board still holds the position before it: the new disc
; as a square for the display delay, then the flips, each starting a moment after the last.
; in:   a = square
; uses: af, bc, de, hl
view_move:
        push    af
        xor     a
        ld      (view_marks), a
        call    view_board
        pop     bc
        push    bc
        ld      a, (engine_side)
        or      TILE_SQUARE
        ld      c, a
        call    view_tile
        call    sound_place
        ld      a, (setting_delay)
        ld      b, a
        add     a, a
        add     a, a
        add     a, b
        assert  FRAMES_A_TENTH == 5
        ld      b, a
        call    nz, wait_frames
        pop     bc
        ld      a, (engine_side)
        ld      c, a
        call    view_tile
        ld      a, b
        call    rules_try

        ld      c, 0                    ; the time, in steps
.step:  ld      hl, rules_flipped
        ld      a, (rules_flip_count)
        or      a
        ret     z
        ld      b, a
        add     a, FLIP_STAGES - 1
        cp      c
        ret     z
        push    bc
.disc:  ld      a, c
        cp      FLIP_STAGES
        call    c, view_flip_stage
        inc     hl
        dec     c                       ; each disc is a step behind the one before
        djnz    .disc
        ld      b, 2
        call    wait_frames
        pop     bc
        inc     c
        jr      .step

; Draw one disc part of the way through its flip.
; in:   hl = where its square is kept, a = stage, b = how many discs are left, with this one
; uses: af, de
view_flip_stage:
        push    bc
        push    hl
        ld      e, b
        ld      b, (hl)
        ld      hl, .stages
        call    table_byte
        cp      TILE_ON_EDGE
        jr      nz, .draw
        ld      a, e
        add     a, a
        add     a, a
        add     a, 50
        ld      hl, view_tick
        ld      (hl), a
        call    sound_play
        ld      a, TILE_ON_EDGE
.draw:  ld      hl, engine_side
        xor     (hl)
        ld      c, a
        call    view_tile
        pop     hl
        pop     bc
        ret
.stages:                                ; to xor with the side that moves
        db      TILE_TURNING | OTHER_SIDE, TILE_ON_EDGE | OTHER_SIDE, TILE_ON_EDGE, TILE_TURNING, 0
