; The review's graph, under the list: the first side's lead rises from the middle, and the second's
; hangs from it. Each half has its own attributes, so the bars are in the sides' colours without a clash.

        include "lib/lib.inc"

GRAPH_HALF      equ     24              ; pixels, at two units of score to a pixel

; What a column shows, in graph_shown: 0 for nothing, or GRAPH_HALF plus half of the lead; and
; perhaps the dotted line that marks the position on the board.
COLUMN_HERE     equ     0x80

; Bits that say which of the two marks have been drawn.
ARROW_DRAWN     equ     0
HERE_DRAWN      equ     1

        section_interface code

; Make room for an empty graph.
; uses: af, bc, de, hl
graph_start:
        call    print
        put_box COLOUR_TEXT, PANEL_X / 8, GRAPH_Y / 8 - 1, PANEL_CELLS, 1
        db      T_END
        ld      a, (graph_colours)
        ld      d, GRAPH_Y
        call    .half
        ld      a, (graph_colours + 1)
        ld      d, GRAPH_Y + GRAPH_HALF
        call    .half
        ld      hl, graph_shown
        ld      b, GRAPH_WIDTH
.forget:
        ld      (hl), 0
        inc     hl
        djnz    .forget
        ret
.half:  ld      e, PANEL_X
        ld      bc, GRAPH_HALF << 8 | PANEL_CELLS
        jp      screen_fill

; Draw the columns that have changed, and the arrow over the worst move.
; The positions share the width out between them, as the points of a line do.
; uses: af, bc, de, hl
graph_draw:
        call    print
        db      T_WINDOW, 0, SCREEN_RIGHT, T_AT, PANEL_X, GRAPH_Y - 8, T_COLOUR, COLOUR_ACCENT, T_END
        ld      hl, graph_shown
        ld      bc, 0                   ; b = the remainder, c = position
        ld      de, PANEL_X             ; d = the marks drawn, e = x
.column:
        bit     ARROW_DRAWN, d
        jr      nz, .bar
        ld      a, (review_worst)
        dec     a
        cp      c
        jr      nc, .bar
        call    graph_arrow
        inc     d
.bar:   push    bc
        push    hl
        call    graph_column_for
        pop     hl
        cp      (hl)
        ld      (hl), a
        push    de
        push    hl
        call    nz, graph_column
        pop     hl
        pop     de
        pop     bc
        inc     hl
        ld      a, (review_length)
        scf
        adc     a, b
        jr      nc, .share
        add     a, 256 - 2 * GRAPH_WIDTH ; the sum has passed 255
        inc     c
        inc     c
.share: ld      b, a
        inc     c
        sub     GRAPH_WIDTH
        jr      nc, .share
        dec     c
        inc     e
        jr      nz, .column
        assert  PANEL_X + GRAPH_WIDTH == 256
        jp      text_clear

; in:   e = the x to point at
; uses: af
graph_arrow:
        push    bc
        push    de
        ld      a, e
        sub     2
        cp      SCREEN_RIGHT - 6
        jr      c, .fits
        ld      a, SCREEN_RIGHT - 6
.fits:  call    text_blank_to
        ld      a, '`'
        call    print_char
        pop     de
        pop     bc
        ret

; in:   c = position, d = the marks drawn
; out:  a = what the column should show, d
; uses: f, b, hl
graph_column_for:
        ld      b, 0
        ld      a, c
        ld      hl, review_scored
        cp      (hl)
        jr      nc, .here
        push    de
        call    review_entry
        pop     de
        srl     a
        ld      b, 1
        sub     SCORE_EVEN / 2 - GRAPH_HALF
        jr      c, .here
        jr      z, .here
        ld      b, 2 * GRAPH_HALF - 1
        cp      b
        jr      nc, .here
        ld      b, a
.here:  ld      a, (review_at)
        scf
        sbc     a, c
        ld      a, b
        ret     nc
        bit     HERE_DRAWN, d
        ret     nz
        set     HERE_DRAWN, d
        or      COLUMN_HERE
        ret

; Draw one column of pixels. The two at the middle are always part of the bar, and make the axis.
; in:   a = what to show, e = x
; uses: af, bc, de, hl
graph_column:
        push    af
        ld      d, GRAPH_Y
        call    screen_address
        ld      a, e
        and     7
        ld      b, a
        inc     b
        ld      a, 1
.mask:  rrca
        djnz    .mask
        ld      c, a
        pop     de                      ; d = what to show
        ld      b, 2 * GRAPH_HALF       ; one more than the pixel's height from the bottom
.pixel: ld      e, 0
        ld      a, d
        and     0xFF - COLUMN_HERE
        jr      z, .dots
        ld      a, b
        cp      GRAPH_HALF + 1
        ld      a, d
        res     7, a
        jr      c, .lower_half
        inc     a
        cp      b
        jr      nc, .bar
        ld      a, GRAPH_HALF + 1
        jr      .axis
.lower_half:
        dec     a
        cp      b
        jr      c, .bar
        ld      a, GRAPH_HALF
.axis:  cp      b
        jr      nz, .dots
.bar:   dec     e
.dots:  bit     7, d
        jr      z, .plot
        ld      a, b
        rrca
        sbc     a, a
        ld      e, a
.plot:  ld      a, e
        xor     (hl)
        and     c
        xor     (hl)
        ld      (hl), a
        call    screen_down
        djnz    .pixel
        ret
