; The 48K's 256 hash moves, which lie in the spare bytes at the end of the weights' pages.

        include "../engine.inc"
        include "../patterns.inc"

HASH_MOVE_PLIES equ     5
HASH_MOVES_PER_PAGE equ 256 - LEVEL_COLUMN
HASH_MOVE_PAGES equ     32
FIRST_HASH_PAGE equ     WEIGHT_PAGES - HASH_MOVE_PAGES
        assert  LEVEL_COUNT <= FIRST_HASH_PAGE

        section hash_table_clear

; uses: f, b, hl
hash_table_clear:
        ld      h, high(weights) + FIRST_HASH_PAGE
        ld      b, HASH_MOVE_PAGES
.page:  ld      l, 256 - HASH_MOVES_PER_PAGE
.clear: ld      (hl), HASH_MOVE_NONE
        inc     l
        jr      nz, .clear
        inc     h
        djnz    .page
        ret

        section hash_table_place, uncontended

; in:   hl = the hash of a path
; out:  hl = its place, a = its tag, and carry clear
hash_table_place:
        push    hl
        ld      a, l
        rept    3
        rrca
        endr
        and     HASH_MOVE_PAGES - 1
        add     a, high(weights) + FIRST_HASH_PAGE
        ld      h, a
        ld      a, l
        or      256 - HASH_MOVES_PER_PAGE
        ld      l, a
        pop     af
        rrca
        rrca
        and     HASH_MOVE_TAG_MASK
        ret
