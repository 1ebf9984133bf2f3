; Keeping the board up to date by drawing only the squares that have changed.
;
; A tile is a byte that says how a square looks.

        include "lib/lib.inc"

        section code

; Have view_board draw every square again.
; uses: b, hl
view_invalidate:
        ld      hl, view_shown
        ld      b, BOARD_SQUARES
.square:
        ld      (hl), TILE_END
        inc     hl
        djnz    .square
        ret

; Draw the squares that do not show what they should. Hides the cursor.
; uses: af, bc, de, hl
view_board:
        call    cursor_hide
        ld      b, 0
.square:
        call    view_tile_for
        ld      hl, view_shown
        ld      a, b
        call    table_byte
        cp      c
        call    nz, view_tile
        inc     b
        bit     6, b
        jr      z, .square
        ret

; Draw a tile on a square, and note that it is there.
; in:   b = square, c = tile
; out:  de = its place
; uses: af, hl
view_tile:
        ld      hl, view_shown
        ld      a, b
        call    table_byte
        ld      (hl), c
        ld      a, b
        call    board_place
        ld      a, c
        jp      view_tile_at

; Draw tiles side by side, off the board.
; in:   hl = tiles, then TILE_END; de = place
; uses: af, e, hl
view_row_of_tiles:
        ld      a, (hl)
        cp      TILE_END
        ret     z
        push    hl
        call    view_tile_at
        pop     hl
        inc     hl
        ld      a, e
        add     a, TILE_SIZE
        ld      e, a
        jr      view_row_of_tiles
