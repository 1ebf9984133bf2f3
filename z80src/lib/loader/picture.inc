; The loading screen. The program has not been loaded yet, so its memory is free to work in.

PICTURE_COLUMNS equ     0xA000
PICTURE_LOAD    equ     PICTURE_PACKED ? 0x8000 : PICTURE_COLUMNS

; Load the picture and show it. Its pixels come column by column, because that packs better.
; uses: everything but iy
loader_picture:
        ld      a, BORDER << 3 | (BORDER < 4 ? 7 : 0)   ; with an ink that reports show in
        ld      (BORDCR), a             ; the ROM sets the border from this after each block
        ld      ix, PICTURE_LOAD
        ld      de, PICTURE_BYTES
        ld      hl, PICTURE_CRC
        call    loader_block
        if      PICTURE_PACKED
        ld      hl, PICTURE_LOAD
        ld      de, PICTURE_COLUMNS
        call    unpack
        endif

        ld      hl, ATTRIBUTES          ; ink like paper, to hide the pixels until all are there
        ld      de, ATTRIBUTES + 1
        ld      bc, ATTRIBUTE_BYTES - 1
        ld      (hl), BORDER << 3 | BORDER
        ldir

        ld      hl, PICTURE_COLUMNS     ; c = 0: the column
.column:
        ld      d, high(SCREEN)
        ld      e, c
        ld      b, SCREEN_LINES
.line:  ld      a, (hl)
        inc     hl
        ld      (de), a
        inc     d
        ld      a, d
        and     7
        jr      nz, .next               ; still within the character
        ld      a, e
        add     a, SCREEN_COLUMNS
        ld      e, a
        jr      c, .next                ; into the next third, where d points already
        ld      a, d
        sub     8
        ld      d, a
.next:  djnz    .line
        inc     c
        ld      a, c
        cp      SCREEN_COLUMNS
        jr      nz, .column

        ld      de, ATTRIBUTES
        ld      bc, ATTRIBUTE_BYTES
        ldir
        ret
