; Printing texts, whose control codes (see lib.inc) can lay out a whole screen, and numbers.

        include "lib.inc"

        section code

; Print the text that follows the call, and carry on after its T_END.
; uses: nothing
print:
        ex      (sp), hl
        call    print_text
        ex      (sp), hl
        ret

; Print one of a list of plain strings.
; in:   hl = the list, a = index
; uses: af, hl
print_choice:
        call    text_pick
        ; falls through

; Print a text.
; in:   hl = text
; out:  hl = just past its T_END
print_text:
        push    af
        push    bc
        push    de
.next:  ld      a, (hl)
        inc     hl
        cp      ' '
        jr      c, .code
        call    z, text_wrap
        call    nc, print_char
        jr      .next
.code:  or      a
        jr      z, .done
        ld      c, a
        cp      T_FLUSH + 1
        jr      nc, .obey
        ld      a, (text_measuring)
        or      a
        jr      nz, .done               ; what is being measured ends here
.obey:  call    text_obey
        jr      .next
.done:  pop     de
        pop     bc
        pop     af
        ret

; At a space, start a new line if the next word would not fit.
; in:   hl = the word
; out:  carry if it did; otherwise a = a space
; uses: bc, de
text_wrap:
        push    hl
        ld      a, (text_x)
        ld      c, a
        ld      a, ' '
.letter:
        call    glyph_find
        add     a, c
        jr      c, .measured
        ld      c, a
        ld      a, (hl)
        inc     hl
        cp      ' ' + 1
        jr      nc, .letter
        ld      a, (text_right)
        cp      c
.measured:
        pop     hl
        ld      a, ' '
        ret     nc
        call    text_new_line
        scf
        ret

; Carry out a control code.
; in:   c = code, hl = its arguments
; out:  hl = past them
; uses: af, bc, de
text_obey:
        ld      a, c
        cp      T_INK
        jr      nc, .ink
        cp      T_COLOUR
        jr      nc, .setting
        push    hl
        ld      hl, .routines - 2
        add     a, a
        call    table_byte
        inc     hl
        ld      h, (hl)
        ld      l, a
        ex      (sp), hl                ; the ret below jumps to the routine
        ld      e, (hl)                 ; most want two bytes, so fetch them here
        inc     hl
        ld      d, (hl)
        ld      a, c
        cp      T_AT
        inc     hl
        ret     nc
        dec     hl
        dec     hl
        ret

.setting:
        ld      b, (hl)
        inc     hl
        push    hl
        ld      hl, text_colour - T_COLOUR
        call    table_byte
        ld      (hl), b
        pop     hl
        ret

.ink:   ld      a, (text_x)             ; two inks cannot share a cell
        dec     a
        or      7
        inc     a
        push    bc
        call    text_blank_to
        pop     bc
        ld      a, (text_colour)
        xor     c
        and     0xFF - INK_MASK
        xor     c
        ld      (text_colour), a
        ret

.routines:
        dw      text_new_line, text_clear, .tab, .at, .box, .centre, .flush
        dw      .text, .number, .choice, .call, .window

.tab:   inc     hl
        ld      a, e
        jp      text_blank_to

.at:    ld      (text_x), de
        ret

.window:
        ld      (text_left), de
        ret

.box:   ld      a, e
        ld      e, d
        ld      d, (hl)
        inc     hl
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        inc     hl
        push    hl
        call    screen_fill
        pop     hl
        ret

.centre:
        dec     hl
        dec     hl
        call    text_measure
        ld      de, (text_left)
        ld      a, d
        sub     c
        add     a, e
        rra
        jp      text_blank_to

.flush: dec     hl
        call    text_measure
        ld      a, e
        sub     c
        jp      text_blank_to

.number:
        ld      a, (de)
        jr      print_number

.choice:
        ld      a, (de)
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ex      de, hl
        call    print_choice
        ex      de, hl
        ret

.text:  ex      de, hl
        call    print_text
        ex      de, hl
        ret

.call:  push    hl
        ex      de, hl
        call    call_hl
        pop     hl
        ret

; Measure a text up to its first code that moves the position.
; in:   hl = text
; out:  c = width
; uses: af, b
text_measure:
        push    hl
        ld      a, (text_x)
        ld      b, a
        xor     a
        ld      (text_x), a
        inc     a
        ld      (text_measuring), a
        call    print_text
        ld      hl, text_x
        ld      c, (hl)
        ld      (hl), b
        xor     a
        ld      (text_measuring), a
        pop     hl
        ret

; Blank to the right margin.
; uses: af, bc, de
text_clear:
        ld      a, (text_right)
        jp      text_blank_to

; Blank to the right margin, and move to the start of the next line.
; uses: af, bc, de
text_new_line:
        call    text_clear
        ld      a, (text_left)
        ld      (text_x), a
        ld      de, (text_y)
        ld      a, (text_pitch)
        add     a, e
        ld      (text_y), a
        ret

; Print a signed byte, with + or - unless it is zero.
; in:   a = number
; uses: af
print_signed:
        or      a
        jr      z, print_number
        push    af
        ld      a, '+'
        jp      p, .sign
        pop     af
        neg
        push    af
        ld      a, '-'
.sign:  call    print_char
        pop     af
        ; falls through

; Print a byte in decimal.
; in:   a = number
; uses: af
print_number:
        push    hl
        ld      l, a
        ld      h, 0
        call    print_word
        pop     hl
        ret

; Print a word in decimal.
; in:   hl = number
; uses: af, hl
print_word:
        push    bc
        xor     a
        ld      b, 16
.divide:
        add     hl, hl
        rla
        cp      10
        jr      c, .next_bit
        sub     10
        inc     l
.next_bit:
        djnz    .divide
        pop     bc
        push    af
        ld      a, h
        or      l
        call    nz, print_word          ; the digits before this one
        pop     af
        add     a, '0'
        jp      print_char

; Find one of a list of plain strings.
; in:   hl = the list, a = index
; out:  hl = the string
; uses: af
text_pick:
        or      a
        ret     z
        push    af
        call    text_skip
        pop     af
        dec     a
        jr      text_pick

; in:   hl = a plain string
; out:  hl = just past its end
; uses: af
text_skip:
        ld      a, (hl)
        inc     hl
        or      a
        jr      nz, text_skip
        ret

; Apply a key to a line being typed: DELETE takes a character off, and a printable key adds one.
; in:   a = key, hl = the line (a plain string), b = the most characters it may hold
; out:  carry if the line changed, and then hl = the place that did
; uses: af, bc
line_edit:
        ld      c, a
        ld      a, b
        inc     b
        dec     hl
.find_end:
        inc     hl
        dec     b                       ; the room left
        inc     (hl)
        dec     (hl)
        jr      nz, .find_end
        sub     b                       ; the length
        ld      a, c
        jr      z, .not_delete
        cp      KEY_DELETE
        jr      nz, .not_delete
        dec     hl
        ld      (hl), 0
        scf
        ret
.not_delete:
        cp      ' '
        ccf
        ret     nc
        ld      a, b
        or      a
        ret     z
        inc     hl
        ld      (hl), 0
        dec     hl
        ld      (hl), c
        scf
        ret
