; An 8 by 8 board of 16-pixel tiles: its frame, its squares and the cursor.
; Square 0 is at the top left, 7 at the top right and 63 at the bottom right, unless the board is turned.

        include "lib.inc"

BOARD_PIXELS    equ 8 * TILE_SIZE

        section variables

board_turned:   db      0               ; to xor with a square: 63 while the board is upside down
cursor_square:  db      0
cursor_shown:   db      0               ; a game that redraws the screen under it zeroes this
cursor_tint:    db      BRIGHT          ; the attribute bits that it inverts; change them while it is hidden

        section code

; Draw the frame, and have the game's board_label print the coordinates on all four sides.
; in:   a = the first column's label, 'A' or '1'
; uses: af, bc, de, hl
board_frame:
        ld      c, a
        xor     a
        ld      (cursor_shown), a
        call    print
        put_box COLOUR_FRAME, 0, 0, 18, 18
        db      T_COLOUR, COLOUR_KEEP, T_WINDOW, 0, SCREEN_RIGHT, T_END
        ld      b, '1'
        ld      e, BOARD_X + 5
.label: ld      l, e
        ld      h, 0
        ld      a, c
        call    .put
        ld      h, BOARD_Y + BOARD_PIXELS
        call    .put
        ld      h, e
        dec     h
        ld      l, 1
        ld      a, b
        call    .put
        ld      l, BOARD_X + BOARD_PIXELS + 2
        call    .put
        inc     b
        inc     c
        ld      a, e
        add     a, TILE_SIZE
        ld      e, a
        cp      BOARD_X + BOARD_PIXELS
        jr      c, .label
        ret
.put:   ld      (text_x), hl
        jp      board_label

; in:   a = square
; out:  de = the place of its top left corner
; uses: af
board_place:
        ld      e, a
        ld      a, (board_turned)
        xor     e
        ld      e, a
        and     %111000
        add     a, a
        add     a, BOARD_Y
        ld      d, a
        ld      a, e
        and     7
        add     a, a
        add     a, a
        add     a, a
        add     a, a
        add     a, BOARD_X
        ld      e, a
        ret

; Move the cursor, wrapping at the edges, and show it. A hidden cursor appears without moving.
; in:   a = key
; out:  carry if the key was a direction; otherwise a is unchanged
; uses: f, de, hl
cursor_steer:
        cp      KEY_UP + 1
        ret     nc
        ld      hl, .steps - KEY_RIGHT
        call    table_byte
        ld      e, a
        ld      a, (cursor_shown)
        or      a
        ld      a, (cursor_square)
        jr      z, cursor_move_to
        ld      hl, board_turned
        xor     (hl)
        ld      d, a
        add     a, e
        bit     0, e
        jr      z, .wrap
        xor     d                       ; sideways: stay in the row
        and     7
        xor     d
.wrap:  and     63
        xor     (hl)
        jr      cursor_move_to
.steps: db      1, -1, 8, -8

; Show the cursor on a square.
; in:   a = square
; out:  carry
; uses: af, de, hl
cursor_move_to:
        push    af
        call    cursor_hide
        pop     af
        ld      (cursor_square), a
        call    cursor_show
        scf
        ret

; Each does nothing if the cursor is so already.
; uses: af, de, hl
cursor_hide:
        xor     a
        jr      cursor_set
cursor_show:
        ld      a, 1
cursor_set:
        ld      hl, cursor_shown
        cp      (hl)
        ret     z
        ld      (hl), a
        ld      a, (cursor_square)
        call    board_place
        ld      hl, cursor_sprite
        call    sprite_invert
        push    bc
        ld      a, (cursor_tint)
        ld      c, a
        call    board_toggle_colours
        pop     bc
        ret

; Invert some bits of a square's attributes.
; in:   de = its place, c = the bits
; uses: af, hl
board_toggle_colours:
        call    screen_address
        call    screen_to_colours
        call    .pair
        ld      a, 32 - 1
        call    table_byte
.pair:  call    .cell
        inc     l
.cell:  ld      a, (hl)
        xor     c
        ld      (hl), a
        ret

cursor_sprite:
        dg      ####........####
        dg      ##............##
        dg      #..............#
        dg      #..............#
        rept    8
        dg      ................
        endr
        dg      #..............#
        dg      #..............#
        dg      ##............##
        dg      ####........####
