; Drawing a form: see form.asm.

        include "lib.inc"

FORM_ANSWER_WIDTH       equ     80

        section code

; Draw every field that is shown, and blank any lines that the form has shrunk from.
; uses: af, bc, de, hl, ix
form_draw_all:
        xor     a
.field: push    af
        call    form_seek
        jr      c, .blank
        ld      c, COLOUR_TEXT
        call    z, form_draw_field
        pop     af
        inc     a
        jr      .field
.blank: pop     af
        ld      hl, form_bottom
        ld      a, (hl)
        ld      (hl), d
        sub     d
        ret     c
        ret     z
        ld      b, a
        ld      c, 32
        ld      e, 0
        ld      a, COLOUR_TEXT
        jp      screen_fill

form_draw_current:
        call    form_seek_current
        ld      c, COLOUR_CHOSEN
        ; falls through

; in:   ix = field, hl = its variable, d = y, c = COLOUR_TEXT or COLOUR_CHOSEN
; uses: af, bc, de, hl
form_draw_field:
        push    hl
        ld      a, c
        ld      (text_colour), a
        ld      hl, (form_table)
        inc     hl
        inc     hl
        ld      e, (hl)
        ld      (text_x), de
        ld      a, e
        cpl
        cp      e
        jr      nc, .margin
        ld      a, SCREEN_RIGHT         ; a form that starts past the middle runs to the edge
.margin:
        ld      (text_right), a
        ld      a, e
        add     a, 8
        call    text_blank_to
        ld      a, (ix + FIELD.kind)
        cp      FIELD_ACTION
        push    af
        jr      nz, .caption
        call    .accent
        ld      a, (ix + FIELD.least)
        call    print_char
        ld      a, (text_x)
        dec     a
        or      7
        add     a, 9
        call    text_blank_to
        call    .is_chosen
        jr      z, .caption
        call    print
        dz      T_WHITE
.caption:
        push    ix
        pop     hl
        ld      a, FIELD
        call    table_byte
        call    print_text
        pop     af
        pop     hl
        jp      z, text_clear

        ld      b, FORM_ANSWER_WIDTH - 1
        ld      c, '<'
        call    .arrow
        ld      a, (text_right)
        sub     FORM_ANSWER_WIDTH - 9
        call    text_blank_to
        call    .accent
        call    .answer
        ld      a, (ix + FIELD.kind)
        cp      FIELD_NAME
        ld      bc, 7 << 8 | '>'
        call    nz, .arrow
        jp      text_clear

; Move to b pixels from the right margin, and put arrowhead c there if the bar is on a choice.
.arrow: push    bc
        ld      a, (text_right)
        sub     b
        call    text_blank_to
        pop     bc
        ld      a, (ix + FIELD.kind)
        cp      FIELD_NAME
        ret     z
        call    .is_chosen
        ld      a, c
        jp      z, print_char
        ret

.answer:
        call    .is_chosen
        jr      nz, .stored
        ld      a, (form_line)
        or      a
        jr      z, .stored
        call    print
        put_text form_line
        dz      "_"
        ret
.stored:
        ld      a, (ix + FIELD.kind)
        cp      FIELD_NUMBER
        jp      c, print_text
        ld      a, (hl)
        push    af
        call    z, print_number
        pop     af
        ld      l, (ix + FIELD.strings)
        ld      h, (ix + FIELD.strings + 1)
        inc     h
        dec     h
        ret     z                       ; a number with no notes
        jp      print_choice

.accent:
        call    .is_chosen
        ret     z
        call    print
        dz      T_YELLOW
        ret

.is_chosen:
        ld      a, (text_colour)
        cp      COLOUR_CHOSEN
        ret

; Put the keys that work a form on the hints line.
; uses: af
form_hints:
        call    status_hints
        hint    "< >", "or type   "
        hint    "ENTER", "next   "
        hint    "SPACE", "done"
        db      T_END
        ret

text_no_yes:
        dz      "No"
        dz      "Yes"
