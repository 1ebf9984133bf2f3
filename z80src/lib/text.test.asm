        include "lib.inc"

SECOND_ROW      equ SCREEN_PIXELS + 0x100
A_ADVANCE       equ 7

        section tests, at TESTS

        test    "a character is drawn under a blank row, coloured, and advances x"
        given   (text_colour) = COLOUR_ACCENT
        given   (SCREEN_PIXELS) = 0xFF
        ld      a, 'A'
        call    print_char
        expect  (SCREEN_PIXELS) == 0
        expect  (SECOND_ROW) == %01111000
        expect  (SCREEN_COLOURS) == COLOUR_ACCENT
        expect  (text_x) == A_ADVANCE
        expect  kept all
        endtest

        test    "a character across two bytes keeps the pixels on either side"
        given   (text_x) = 5
        given   (SECOND_ROW) = 0xFF, 0xFF
        ld      a, 'A'
        call    print_char
        expect  (SECOND_ROW) == %11111011, %11000111
        endtest

        test    "tall text draws each row twice"
        given   (text_height) = TEXT_TALL
        ld      a, 'T'
        call    print_char
        expect  (SECOND_ROW) == %11111100
        expect  (SECOND_ROW + 0x100) == %11111100
        expect  (SECOND_ROW + 0x200) == %00110000
        endtest

        test    "a character that would pass the right margin is left out"
        given   (text_x) = 250
        ld      a, 'A'
        call    print_char
        expect  (text_x) == 250
        expect  (SECOND_ROW + 31) == 0
        endtest

        test    "print returns to just after its text, with every register kept"
        call    print
        dz      T_AT, 16, 8, "AA"
        expect  (text_x) == 16 + 2 * A_ADVANCE, 8
        endtest

        test    "a word that does not fit goes on the next line"
        ld      hl, two_words
        call    print_text
        expect  (text_x) == 8 + 2 * A_ADVANCE, 10
        expect  hl == centred
        expect  kept all but hl
        endtest

        test    "centring shares out the room between the margins"
        ld      hl, centred
        call    print_text
        expect  (text_x) == 100 + 43 + 2 * A_ADVANCE
        endtest

        test    "flush right measures numbers too"
        ld      hl, flush
        call    print_text
        expect  (text_x) == 100
        endtest

        test    "a change of ink moves to the next cell and keeps the paper"
        given   (text_colour) = COLOUR_BAR
        ld      hl, two_inks
        call    print_text
        expect  (SCREEN_COLOURS) == COLOUR_BAR, BRIGHT | PAPER_BLUE | INK_YELLOW
        expect  (text_x) == 8 + A_ADVANCE
        endtest

        test    "the largest word has five figures"
        ld      hl, 65535
        call    print_word
        expect  (text_x) == 5 * 6
        expect  (SECOND_ROW) == %01110011           ; the top of a 6, and the start of a 5
        endtest

        test    "typing stops when the line is full"
        given   (line) = "A", 0, 0xEE, 0xEE
        ld      hl, line
        ld      b, 2
        ld      a, 'B'
        call    line_edit
        expect  c
        ld      hl, line
        ld      b, 2
        ld      a, 'C'
        call    line_edit
        expect  nc
        expect  (line) == "AB", 0, 0xEE
        endtest

        test    "DELETE on an empty line touches nothing before it"
        given   (line) = 0xEE, 0
        ld      hl, line + 1
        ld      b, 2
        ld      a, KEY_DELETE
        call    line_edit
        expect  nc
        expect  (line) == 0xEE, 0
        endtest

two_words:      dz      T_WINDOW, 8, 40, T_PITCH, 10, T_AT, 8, 0, "AAA AA"
centred:        dz      T_WINDOW, 100, 200, T_CENTRE, "AA"
two_inks:       dz      "A", T_YELLOW, "A"
flush:          db      T_FLUSH, 100, "A"
                put_number text_right
                db      T_END
line:           ds      4
