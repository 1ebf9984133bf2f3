; The solver's transposition table: bounds on the scores of the positions that it has met.
;
; It has 256 buckets of three entries. A bucket is a column through the table's pages, and an entry
; is eight pages of that column.

        include "../engine.inc"

TABLE_WAYS      equ     3
HASH_BYTES      equ     5               ; the first picks the bucket, and the rest are checked

        struct  ENTRY
empties         db                      ; 0 while it is free
check           ds      HASH_BYTES - 1
lower           db
upper           db
move            db                      ; that gives the lower bound, or LIST_END
        ends

        section table, bank DATA_BANK, at 0x10000 - TABLE_PAGES * 256, uninit

table:  ds      TABLE_PAGES * 256
        assert  TABLE_WAYS * ENTRY == TABLE_PAGES

        section table_variables, uninit, page, uncontended

table_hash:     ds      HASH_BYTES      ; of how the position differs from that at table_clear
table_first_player: ds  1               ; the colour that was to move then

        section table_keys, page, uncontended

; Zobrist keys, for flipping each square and then for filling it. They overlap, each starting one
; byte after the last, which is as random and takes a fifth of the room.
table_keys:
table_random = 0
        rept    128 + HASH_BYTES - 1
table_random = (table_random * 25173 + 13849) & 0xFFFF
        db      high(table_random)
        endr

        section table_code, uncontended

; Empty the table, and hash from the grid's position.
; uses: af, de, hl
table_clear:
        charge  de, WORK_TABLE_CLEAR
        ld      a, (grid_opponent)
        cpl
        ld      (table_first_player), a
        ld      a, DATA_BANK
        call    bank_select
        ld      hl, table
.bucket:
        ld      (hl), 0
        inc     l
        jr      nz, .bucket
        ld      a, h
        add     a, ENTRY
        ld      h, a
        jr      nc, .bucket
        call    bank_select_engine
        ; falls through

; Go back to the hash of that position.
; uses: af, hl
table_restart_hash:
        ld      hl, 0
        ld      (table_hash), hl
        ld      (table_hash + 2), hl
        ld      (table_hash + HASH_BYTES - 2), hl
        ret

; Hash a pass. A second call takes that back.
; uses: nothing
table_hash_pass:
        push    af
        ld      a, (table_hash + 1)
        cpl
        ld      (table_hash + 1), a
        pop     af
        ret

; Hash the move whose record lies just above the return address.
; uses: af, bc, de, hl
table_hash_move:
        ld      hl, 2 + MOVE_RECORD.flips
        add     hl, sp
        ld      b, (hl)
        ld      a, b
        rept    3
        add     a, a
        endr
        add     a, WORK_HASH_MOVE
        ld      e, a
        ld      d, 0
        add     iy, de
        ld      e, MOVE_RECORD.cells - MOVE_RECORD.flips
        add     hl, de
        ld      c, low(table_keys + 64 - FIRST_CELL_NUMBER)
        call    .cell
        ld      c, low(table_keys - FIRST_CELL_NUMBER)
        ld      a, (grid_opponent)
        ld      e, a
        ld      a, (table_first_player)
        cp      e
        jr      z, .flip
        dec     hl                      ; the second player's disc is the first player's, flipped
        dec     hl
        inc     b
.flip:  call    .cell
        djnz    .flip
        ret

; Read a cell's address through hl, and hash it by the keys that c leads to.
.cell:  read_cell_number
        add     a, c
        push    hl
        ld      l, a
        ld      h, high(table_keys)
        ld      de, table_hash
        rept    HASH_BYTES
        ld      a, (de)
        xor     (hl)
        ld      (de), a
        inc     l
        inc     e
        endr
        pop     hl
        ret

; What is known of the grid's position, which may be nothing.
; out:  b = the lower bound, d = the upper, e = the move or LIST_END
; uses: af, c, hl
table_read:
        charge  de, WORK_TABLE_READ
        call    table_find
        ld      b, SCORE_LOWEST
        ld      de, SCORE_HIGHEST * 256 + LIST_END
        jp      nz, bank_select_engine
        ld      a, h
        add     a, ENTRY.lower
        ld      h, a
        ld      b, (hl)
        inc     h
        ld      d, (hl)
        inc     h
        ld      e, (hl)
        jp      bank_select_engine

; in:   b, d, e = as from table_read
; uses: f, c, de, hl
table_write:
        push    af
        push    bc
        push    de
        charge  de, WORK_TABLE_WRITE
        call    table_find
        ld      a, (grid_empties)
        ld      (hl), a
        rept    HASH_BYTES - 1, byte
        inc     h
        ld      a, (table_hash + 1 + byte)
        ld      (hl), a
        endr
        pop     de
        pop     bc
        irp     field, b, d, e
        inc     h
        ld      (hl), field
        endr
        call    bank_select_engine
        pop     af
        ret

; Page the table in, and look for the grid's position.
; out:  z set and hl = its entry; else hl = the entry with the fewest empties, to give way to it
; uses: af, bc, de
table_find:
        ld      a, DATA_BANK
        call    bank_select
        ld      a, (table_hash)
        ld      l, a
        ld      h, high(table)
        ld      b, 0xFF
.way:   ld      a, (hl)
        cp      b
        jr      nc, .compare
        ld      b, a
        ld      c, h
.compare:
        ld      a, (grid_empties)
        cp      (hl)
        jr      nz, .next
        ld      d, h
        rept    HASH_BYTES - 1, byte
        inc     h
        ld      a, (table_hash + 1 + byte)
        cp      (hl)
        jr      nz, .checked
        endr
.checked:
        ld      h, d
        ret     z
.next:  ld      a, h
        add     a, ENTRY
        ld      h, a
        jr      nc, .way                ; the table ends with the memory
        ld      h, c
        or      h
        ret
