        include "lib.inc"

        section tests, at 0x5040        ; between the rows of pixels that these tests draw on

        test    "screen_address finds the corners"
        ld      de, 0
        call    screen_address
        expect  hl == SCREEN_PIXELS
        expect  kept all but af, hl
        ld      de, 191 << 8 | 255
        call    screen_address
        expect  hl == SCREEN_COLOURS - 1
        endtest

        test    "screen_down agrees with screen_address on every row"
        ld      de, 200
.row:   call    screen_address
        call    screen_down
        push    hl
        inc     d
        call    screen_address
        pop     bc
        or      a
        sbc     hl, bc
        expect  hl == 0
        ld      a, d
        cp      191
        jr      nz, .row
        endtest

        test    "screen_fill colours every cell that it touches and blanks only its own rows"
        given   (0x4300) = 0xFF, 0xFF, 0xFF
        given   (0x4400) = 0xFF, 0xFF, 0xFF
        given   (SCREEN_COLOURS + 32) = 1, 1, 1
        ld      de, 4 << 8 | 8
        ld      bc, 8 << 8 | 1
        ld      a, COLOUR_BAR
        call    screen_fill
        expect  (0x4300) == 0xFF, 0xFF, 0xFF
        expect  (0x4400) == 0xFF, 0, 0xFF
        expect  (SCREEN_COLOURS + 32) == 1, COLOUR_BAR, 1
        endtest

        test    "the cursor stays in its row, and wraps from the top to the bottom"
        ld      a, 7
        call    cursor_move_to
        ld      a, KEY_RIGHT
        call    cursor_steer
        expect  c
        expect  (cursor_square) == 0
        ld      a, KEY_UP
        call    cursor_steer
        expect  (cursor_square) == 56
        ld      a, KEY_FIRE
        call    cursor_steer
        expect  nc
        expect  a == KEY_FIRE
        endtest

        test    "the list numbers a game of more than 255 moves"
        given   word (record_length) = 600
        given   word (record_played) = 600
        given   (record_first_side) = SIDE_ONE
        given   word (list_printer) = note_move
        call    list_draw
        expect  word (last_move) == 599
        expect  (SCREEN_PIXELS + 0x900 + PANEL_X / 8) == %11110001   ; row 291: a 2, and part of a 9
        endtest

note_move:
        ld      (last_move), hl
        ret
last_move:
        dw      0
