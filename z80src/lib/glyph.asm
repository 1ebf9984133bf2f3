; Drawing one character at any pixel. A character replaces what was under it, so text can be
; rewritten without being cleared first, and does not flicker.

        include "lib.inc"

        section variables

text_x:         db      0               ; x and y load together as a place
text_y:         db      0
text_left:      db      0
text_right:     db      SCREEN_RIGHT
text_colour:    db      COLOUR_TEXT     ; these three are in the order of their codes
text_pitch:     db      8
text_height:    db      TEXT_NORMAL
text_measuring: db      0               ; while not zero, text moves x and draws nothing

        section code, uncontended

; Find a character in the font.
; in:   a = character
; out:  de = its advance, with its rows at every eighth byte after; a = the advance
; uses: f
glyph_find:
        push    hl
        ld      e, a
        and     %01111000
        ld      l, a
        ld      h, 0
        ld      d, h
        add     hl, hl
        add     hl, hl
        add     hl, hl
        xor     e
        ld      e, a
        add     hl, de
        ld      de, font - ' ' * 8
        add     hl, de
        ex      de, hl
        pop     hl
        ld      a, (de)
        ret

; Print a character, unless it would pass the right margin.
; in:   a = character, 32 to 127
; uses: nothing
print_char:
        push    af
        push    bc
        push    de
        push    hl
        call    glyph_find
        ld      b, a
        ld      hl, text_x
        add     a, (hl)
        jr      c, .done
        ld      c, a
        ld      a, (text_right)
        cp      c
        jr      c, .done
        push    bc
        ld      a, (text_measuring)
        or      a
        call    z, glyph_draw
        pop     bc
        ld      a, c
        ld      (text_x), a
.done:  pop     hl
        pop     de
        pop     bc
        pop     af
        ret

; Draw a glyph at the text position, and blank the rest of the byte that it starts in.
; in:   de = glyph, b = its advance
; uses: af, bc, de, hl
glyph_draw:
        push    ix
        push    de
        ld      de, (text_x)
        call    screen_address
        ld      a, e
        and     7
        ld      e, a                    ; how far to rotate each row
        add     a, b
        ld      b, a                    ; over 8: it spills into the next byte
        ld      ix, glyph_column.rotated
        ld      c, 0xFF
        inc     e
        jr      .count
.shift: srl     c
        dec     ix                      ; one more rrca
.count: dec     e
        jr      nz, .shift
        pop     de
        call    glyph_column
        inc     l
        ld      a, c
        cpl
        ld      c, a
        ld      a, 8
        cp      b
        call    c, glyph_column
        pop     ix
        ret

; Draw the part of a glyph that falls in one column of bytes.
; in:   hl = screen, de = glyph, c = the bits to replace, ix = the way into the row of rrca
; uses: af
glyph_column:
        push    bc
        push    de
        push    hl
        call    .paint
        ld      a, (text_height)
        ld      b, a
        xor     a                       ; the blank top row
        jp      (ix)
.row:   ld      a, (text_height)        ; tall text, with its odd height, steps every second row
        and     b
        rrca
        jr      c, .same_bits
        ld      a, e
        add     a, 8
        ld      e, a
.same_bits:
        inc     h
        ld      a, h
        and     7
        jr      nz, .same_cell
        call    screen_next_cell
        call    .paint
.same_cell:
        ld      a, (de)
        jp      (ix)
        rept    7
        rrca
        endr
.rotated:
        xor     (hl)
        and     c
        xor     (hl)
        ld      (hl), a
        djnz    .row
        pop     hl
        pop     de
        pop     bc
        ret

.paint: push    hl
        call    screen_to_colours
        ld      a, (text_colour)
        or      a
        jr      z, .keep
        ld      (hl), a
.keep:  pop     hl
        ret

; Blank from the text position up to some x, and move there. Never moves left.
; in:   a = x
; uses: af, bc, de
text_blank_to:
        ld      de, (text_x)
        cp      e
        ret     c
        ret     z
        push    hl
        push    af
        ld      a, (text_measuring)
        or      a
        jr      nz, .done
        ld      a, e
        and     7
        jr      z, .whole_cells
        push    de
        ld      de, font                ; a space
        ld      b, 1
        call    glyph_draw
        pop     de
        ld      a, e
        or      7
        ld      e, a
        inc     e
        jr      z, .done
.whole_cells:
        pop     af
        push    af
        scf
        sbc     a, e
        jr      c, .done
        rrca
        rrca
        rrca
        and     31
        inc     a
        ld      c, a
        ld      a, (text_height)
        ld      b, a
        ld      a, (text_colour)
        call    screen_fill
.done:  pop     af
        ld      (text_x), a
        pop     hl
        ret
