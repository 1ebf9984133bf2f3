; The 128K's 2,048 hash moves, which lie after the weights in whichever bank the search uses.

        include "../engine.inc"
        include "../patterns.inc"

HASH_MOVE_PLIES equ     7
HASH_MOVE_PAGES equ     8
HASH_TABLE      equ     0x10000 - HASH_MOVE_PAGES * 256

        irp     number, ENGINE_BANK, OPENING_BANK, ENDGAME_BANK
        section hash_table_##number, bank number, at HASH_TABLE, uninit

        ds      HASH_MOVE_PAGES * 256
        endr

        section hash_table, uncontended

; uses: f, bc, de, hl
hash_table_clear:
        ld      hl, HASH_TABLE
        ld      de, HASH_TABLE + 1
        ld      bc, HASH_MOVE_PAGES * 256 - 1
        ld      (hl), HASH_MOVE_NONE
        ldir
        ret

; in:   hl = the hash of a path
; out:  hl = its place, a = its tag, and carry clear
hash_table_place:
        push    hl
        ld      a, h
        or      high(HASH_TABLE)
        ld      h, a
        pop     af
        rept    3
        add     a, a
        endr
        and     HASH_MOVE_TAG_MASK
        ret
