; The 128K's 2,048 hash moves, which lie after the weights in the engine's bank.

        include "../engine.inc"

HASH_MOVE_PLIES equ     7
HASH_MOVE_PAGES equ     8

        section hash_moves, bank ENGINE_BANK, at 0x10000 - HASH_MOVE_PAGES * 256, uninit

hash_table:
        ds      HASH_MOVE_PAGES * 256

        section hash_table, uncontended

; uses: f, bc, de, hl
hash_table_clear:
        ld      hl, hash_table
        ld      de, hash_table + 1
        ld      bc, HASH_MOVE_PAGES * 256 - 1
        ld      (hl), HASH_MOVE_NONE
        ldir
        ret

; in:   hl = the hash of a path
; out:  hl = its place, a = its tag, and carry clear
hash_table_place:
        push    hl
        ld      a, h
        or      high(hash_table)
        ld      h, a
        pop     af
        rept    3
        add     a, a
        endr
        and     HASH_MOVE_TAG_MASK
        ret
