; Screen addresses, rectangles and 16 by 16 sprites. A place is d = y and e = x, in pixels.

        include "lib.inc"

        section code, uncontended       ; the inner loops of all drawing

; in:   de = place
; out:  hl = the address of its byte of pixels
; uses: af
screen_address:
        ld      a, d
        or      a
        rra
        scf
        rra
        or      a
        rra                             ; 010, then y's top five bits
        xor     d
        and     %11111000
        xor     d
        ld      h, a
        ld      a, e
        rlca
        rlca
        rlca
        xor     d
        and     %11000111
        xor     d
        rlca
        rlca
        ld      l, a
        ret

; Step one row of pixels down.
; in:   hl = address
; out:  hl
; uses: af
screen_down:
        inc     h
        ld      a, h
        and     7
        ret     nz
        ; falls through

; Finish screen_down when `inc h` has left the cell.
screen_next_cell:
        ld      a, l
        add     a, 32
        ld      l, a
        ret     c
        ld      a, h
        sub     8
        ld      h, a
        ret

; in:   h = the high byte of an address of pixels
; out:  h = the high byte of its attribute's address
; uses: af
screen_to_colours:
        ld      a, h
        rrca
        rrca
        rrca
        and     3
        or      high(SCREEN_COLOURS)
        ld      h, a
        ret

; Blank a rectangle and colour the cells that it touches.
; in:   de = place, c = width in cells, b = height in pixels, a = attribute or COLOUR_KEEP
; uses: af, b, de, hl
screen_fill:
        push    af
        call    screen_address
        pop     af
        ld      d, a
.cells: ld      a, d
        or      a
        jr      z, .pixels
        push    hl
        call    screen_to_colours
        ld      a, d
        call    .run
        pop     hl
.pixels:
        push    hl
        xor     a
        call    .run
        pop     hl
        dec     b
        ret     z
        inc     h
        ld      a, h
        and     7
        jr      nz, .pixels
        call    screen_next_cell
        jr      .cells

.run:   ld      e, b
        ld      b, c
.byte:  ld      (hl), a
        inc     l
        djnz    .byte
        ld      b, e
        ret

; Draw a sprite in place of what was there.
; in:   de = place, on a cell's corner; hl = 16 rows of two bytes; c = attribute
; uses: af, hl
sprite_draw:
        push    bc
        push    de
        push    hl
        call    screen_address
        pop     de
        ld      b, TILE_SIZE
.row:   ld      a, h
        and     7
        jr      nz, .pixels
        push    hl
        call    screen_to_colours
        ld      (hl), c
        inc     l
        ld      (hl), c
        pop     hl
.pixels:
        ld      a, (de)
        ld      (hl), a
        inc     de
        inc     l
        ld      a, (de)
        ld      (hl), a
        inc     de
        dec     l
        call    screen_down
        djnz    .row
        pop     de
        pop     bc
        ret

; Invert the pixels that a sprite covers; a second call restores them.
; in:   de = place, x a multiple of 8; hl = 16 rows of two bytes
; uses: af, hl
sprite_invert:
        push    bc
        push    de
        push    hl
        call    screen_address
        pop     de
        ld      b, TILE_SIZE
.row:   ld      a, (de)
        xor     (hl)
        ld      (hl), a
        inc     de
        inc     l
        ld      a, (de)
        xor     (hl)
        ld      (hl), a
        inc     de
        dec     l
        call    screen_down
        djnz    .row
        pop     de
        pop     bc
        ret
