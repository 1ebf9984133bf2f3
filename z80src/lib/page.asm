; The furniture of a screen: headings, pages to read, and the four lines under the board.

        include "lib.inc"

STRIPES_X       equ 208

        section variables

status_hints_text:      dw      text_nothing ; what the hints line shows

        section code

; Blank the screen, and put the text settings back to normal.
; uses: af
page_clear:
        call_128 music_hush
        push    hl
        ld      hl, text_nothing
        ld      (status_hints_text), hl
        pop     hl
        call    print
        put_box COLOUR_TEXT, 0, 0, 32, 24
        db      T_HEIGHT, TEXT_NORMAL, T_PITCH, 8, T_COLOUR, COLOUR_TEXT
        db      T_WINDOW, 0, SCREEN_RIGHT
text_nothing:
        db      T_END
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

; Show a last or only page, and wait for a key. Its heading and its body follow the call, which
; returns to the caller's caller.
; uses: af, bc, de, hl
page_show_last:
        pop     hl
        call    page_start
        call    print_text
        call    status_hints
        hint    "ENTER", "go back"
        db      T_END
        jp      key_wait

; The same for a page that is not the last.
; out:  z if the reader wants no more
page_show:
        pop     hl
        call    page_start
        call    print_text
        call    status_hints
        hint    "ENTER", "next page  "
        hint    "Q", " go back"
        db      T_END
        call    key_wait
        cp      KEY_ESCAPE
        ret     z
        cp      'Q'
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
        ex      (sp), hl
        ld      (status_hints_text), hl
        ex      (sp), hl
status_over_hints:                      ; for a passing sign, after which the hints come back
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
