; The search's hash moves: the best move when a path from the root was last searched. Each is a square,
; under two more bits of its path's hash. Each edition's hash_table.asm says where they lie.

        include "engine.inc"

        section hash_moves_load

; Forget the hash moves, for a search of the grid's position.
; uses: af, bc, de, hl
hash_moves_load:
        ld      a, (grid_empties)
        sub     HASH_MOVE_PLIES
        ld      (hash_move_slot.last + 1), a
        jp      hash_table_clear

        section hash_moves, uncontended

; out:  e = search_path's hash move, or unchanged if it has none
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
; out:  carry set beyond those; else hl = the place of search_path's hash move, a = its tag
hash_move_slot:
        ld      a, (grid_empties)
.last:  cp      0                       ; self-modified: the empty squares at the last such ply
        ret     c
        ld      hl, (search_path)
        jp      hash_table_place
