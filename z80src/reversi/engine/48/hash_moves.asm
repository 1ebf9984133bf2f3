; The 48K search's hash moves: the best move when a path from the root was last searched. Each is a square,
; under two more bits of its path's hash. There are 256, in the spare bytes at the end of the weights' pages.

        include "../engine.inc"
        include "../patterns.inc"

HASH_MOVE_PLIES equ     5
HASH_MOVE_TAG_MASK equ  0xC0
HASH_MOVE_NONE  equ     0xFF
HASH_MOVES_PER_PAGE equ 256 - LEVEL_COLUMN
HASH_MOVE_PAGES equ     32
FIRST_HASH_PAGE equ     WEIGHT_PAGES - HASH_MOVE_PAGES
        assert  LEVEL_COUNT <= FIRST_HASH_PAGE

        section search_forget

; Forget the hash moves, for a search of the grid's position.
; uses: af, b, hl
search_forget:
        ld      a, (grid_empties)
        sub     HASH_MOVE_PLIES
        ld      (hash_move_slot.last + 1), a
        ld      h, high(weights) + FIRST_HASH_PAGE
        ld      b, HASH_MOVE_PAGES
.page:  ld      l, 256 - HASH_MOVES_PER_PAGE
.clear: ld      (hl), HASH_MOVE_NONE
        inc     l
        jr      nz, .clear
        inc     h
        djnz    .page
        ret

        section hash_moves, uncontended

; out:  e = search_hash's hash move, or unchanged if it has none
; uses: af, hl
hash_move_read:
        call    hash_move_slot
        ret     c
        inc     (hl)                    ; HASH_MOVE_NONE becomes 0
        jr      z, .none
        dec     (hl)
        xor     (hl)
        cp      LIST_END
        ret     nc                      ; another path's tag
        ld      e, a
        ret
.none:  dec     (hl)
        ret

; Only the first few plies have hash moves, since the rest would crowd them out.
; out:  carry set beyond those; else hl = the place of search_hash's hash move, a = its tag
hash_move_slot:
        ld      a, (grid_empties)
.last:  cp      0                       ; self-modified: the empty squares at the last such ply
        ret     c
        ld      hl, (search_hash)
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
