; The furniture of a screen: headings, the logo, and the four lines under the board.

        include "lib.inc"

STRIPES_X       equ 208
LOGO_DOT        equ 4                   ; pixels each way

        section code

; Blank the screen, and put the text settings back to normal.
; uses: af
page_clear:
        xor     a
        ld      (text_measuring), a
        call    print
        put_box COLOUR_TEXT, 0, 0, 32, 24
        db      T_HEIGHT, TEXT_NORMAL, T_PITCH, 8, T_COLOUR, COLOUR_TEXT
        db      T_WINDOW, 0, SCREEN_RIGHT, T_END
        ret

; Start a page under a heading, and get ready for prose below it.
; in:   hl = the heading
; out:  hl = just past its T_END
; uses: af, bc, de
page_start:
        call    page_clear
        call    print
        put_box COLOUR_BAR, 0, 0, 32, 2
        db      T_AT, 8, 0, T_COLOUR, COLOUR_BAR, T_HEIGHT, TEXT_TALL, T_END
        call    print_text
        call    print
        db      T_HEIGHT, TEXT_NORMAL, T_COLOUR, COLOUR_TEXT, T_PITCH, 10
        db      T_WINDOW, 8, 250, T_AT, 8, 24, T_END
        push    hl
        ld      de, STRIPES_X + 8
        call    page_stripes
        ld      de, 8 << 8 | STRIPES_X
        call    page_stripes
        pop     hl
        ret

; Draw one row of the Spectrum's four slanting stripes, on the heading bar.
; in:   de = place
; uses: af, bc, de, hl
page_stripes:
        call    screen_address
        ld      de, .colours
        ld      c, 5
.cell:  push    hl
        xor     a
        ld      b, 8
.row:   scf
        rla
        ld      (hl), a
        inc     h
        djnz    .row
        dec     h
        call    screen_to_colours
        ld      a, (de)
        ld      (hl), a
        inc     de
        pop     hl
        inc     l
        dec     c
        jr      nz, .cell
        ret
.colours:
        db      BRIGHT | PAPER_BLUE | INK_RED, BRIGHT | PAPER_RED | INK_YELLOW
        db      BRIGHT | PAPER_YELLOW | INK_GREEN, BRIGHT | PAPER_GREEN | INK_CYAN
        db      BRIGHT | PAPER_CYAN | INK_BLUE

; Show a last or only page, and wait for a key.
; in:   hl = its heading, then its body
; uses: af, bc, de, hl
page_read:
        call    page_start
        call    print_text
        call    status_hints
        hint    "ENTER", "go back"
        db      T_END
        jp      key_wait

; Wait for a key at the foot of a page that is not the last.
; out:  z if it was Q
; uses: a
page_turn:
        call    status_hints
        hint    "ENTER", "next page   "
        hint    "Q", " go back"
        db      T_END
        call    key_wait
        cp      'Q'
        ret

; Draw a word four times the size, each pixel a little disc, over a gradient of colours.
; in:   hl = a plain string; de = place, x a multiple of 4 and y of 8
; uses: af, bc, de, hl
logo_draw:
        push    hl
        push    de
        ld      hl, .colours
        ld      e, 0
.band:  ld      a, (hl)
        push    hl
        push    de
        ld      bc, 8 << 8 | 32
        call    screen_fill
        pop     de
        pop     hl
        ld      a, d
        add     a, 8
        ld      d, a
        inc     hl
        ld      a, (hl)
        or      a
        jr      nz, .band
        pop     de
        pop     hl
.letter:
        ld      a, (hl)
        or      a
        ret     z
        inc     hl
        push    hl
        push    de
        ex      de, hl
        call    glyph_find
        ex      de, hl
        push    af
        ld      b, 7
.row:   ld      a, 8
        call    table_byte
        ld      c, a
        push    de
.dot:   sla     c
        call    c, logo_dot
        ld      a, e
        add     a, LOGO_DOT
        ld      e, a
        ld      a, c
        or      a
        jr      nz, .dot
        pop     de
        ld      a, d
        add     a, LOGO_DOT
        ld      d, a
        djnz    .row
        pop     af
        pop     de
        add     a, a
        add     a, a
        add     a, e
        ld      e, a
        pop     hl
        jr      .letter
.colours:
        db      BRIGHT | INK_WHITE, BRIGHT | INK_YELLOW, BRIGHT | INK_GREEN, 0

; in:   de = place
; uses: af
logo_dot:
        push    hl
        push    bc
        call    screen_address
        ld      bc, %01100000 << 8 | %11110000
        bit     2, e
        jr      z, .draw
        ld      bc, %00000110 << 8 | %00001111
.draw:  ld      a, b
        call    .row
        ld      a, c
        call    .row
        ld      a, c
        call    .row
        ld      a, b
        call    .row
        pop     bc
        pop     hl
        ret
.row:   or      (hl)
        ld      (hl), a
        inc     h
        ret

; Each of these replaces its line with the text that follows the call.
; uses: af
status_message:
        push    de
        ld      de, MESSAGE_Y << 8 | COLOUR_ACCENT
        jr      status_line
status_prompt:
        push    de
        ld      de, PROMPT_Y << 8 | COLOUR_TEXT
        jr      status_line
status_report:
        push    de
        ld      de, REPORT_Y << 8 | COLOUR_QUIET
        jr      status_line
status_hints:
        push    de
        ld      de, HINTS_Y << 8 | COLOUR_BAR
status_line:
        ld      a, e
        ld      (text_colour), a
        ld      e, 0
        ld      (text_x), de
        pop     de
        call    print
        db      T_WINDOW, 0, SCREEN_RIGHT, T_TAB, 8, T_END
        ex      (sp), hl
        call    print_text
        ex      (sp), hl
        call    print
        db      T_CLEAR, T_END
        ret
