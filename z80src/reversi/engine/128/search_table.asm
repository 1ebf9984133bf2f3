; The 128K search's transposition table: bounds on the scores of 1,024 positions, and their best moves.
; It lies in the solver's table. An entry is a column through six of those pages.
;
; A hash has a byte for the mover's discs and one for the opponent's. Each is the XOR of the keys of the
; squares where they differ from the root's.

        include "../engine.inc"
        include "../../../lib/128/paging.inc"

        struct  FOUND
depth           db                      ; 0 while it is free
hash            db                      ; the high byte; the low one picks the column
discs           db                      ; the lead and the empty squares, as a further check
lower           db
upper           db
move            db                      ; or has NO_SQUARE_BIT
        ends

FOUND_ROWS      equ     4
        assert  FOUND_ROWS * FOUND == TABLE_PAGES

; Read a cell's address through hl, and give its key in a. d must be the keys' page. Uses f, e.
read_key macro
        read_cell_number
        add     a, low(search_keys - FIRST_CELL_NUMBER)
        ld      e, a
        ld      a, (de)
        endm

        section search_table_variables, uninit, uncontended

search_next_hash: ds    2               ; of the position that search_child is to search

        section search_keys, page, uncontended

; The powers of 3 modulo 257, which all differ.
search_keys:
search_power = 1
        rept    64
search_power = search_power * 3 % 257
        db      search_power
        endr

        section search_table, uncontended

; Empty the table, for a search of the grid's position.
; uses: af, bc, hl
search_forget:
        ld      bc, PORT_PAGING
        page_in DATA_BANK
        ld      hl, table + FOUND.depth * 256
.entry: ld      (hl), 0
        inc     l
        jr      nz, .entry
        ld      a, h
        add     a, FOUND
        ld      h, a
        jr      nc, .entry              ; the table ends with the memory
        page_in ENGINE_BANK
        ret

; Set search_next_hash by the move whose record lies just above the return address.
; uses: af, bc', de', hl'
search_hash_move:
        exx
        ld      hl, 2 + MOVE_RECORD.flips
        add     hl, sp
        ld      b, (hl)
        ld      a, b
        add     a, a
        add     a, WORK_HAND_DOWN
        ld      e, a
        ld      d, 0
        add     iy, de
        ld      c, d
        ld      e, MOVE_RECORD.cells - MOVE_RECORD.flips
        add     hl, de
        ld      d, high(search_keys)
        read_key
        ex      af, af'
.flip:  read_key
        xor     c
        ld      c, a
        djnz    .flip
        ld      hl, (search_hash)
        xor     h
        ld      h, l
        ld      l, a
        ex      af, af'
        xor     c
        xor     h
        ld      h, a
        ld      (search_next_hash), hl
        exx
        ret

; Tell search_child about a pass.
; uses: a, hl
search_hand_down_pass:
        ld      hl, (search_hash)
        ld      a, h
        ld      h, l
        ld      l, a
        ld      (search_next_hash), hl
        ret

; Answer from the table, or else search the position and keep the result.
; in and out: as for search
search_with_table:
        push    bc
        push    de
        charge  de, WORK_SEARCH_READ
        call    search_find
        ld      de, 0 * 256 + LIST_END
        jr      nz, .unknown
        ld      d, (hl)
        rept    FOUND.lower
        inc     h
        endr
        ld      a, (hl)
        ex      af, af'
        inc     h
        ld      a, (hl)
        inc     h
        ld      e, (hl)
        ld      l, a
        ex      af, af'
        ld      h, a
        jr      .read
.unknown:
        ld      hl, SCORE_LOWEST * 256 + SCORE_HIGHEST
.read:  page_in ENGINE_BANK
        pop     af
        pop     bc
        dec     a
        cp      d
        inc     a
        ld      d, a
        jr      nc, .search             ; the entry is not as deep
        ld      a, h
        cp      c
        ret     nc
        cp      l
        ret     z
        ld      a, b
        cp      l
        ld      a, l
        ret     nc

.search:
        call    search_set_lean
        push    bc
        push    de
        call    search_node
        pop     hl
        pop     bc
        ld      d, a
        push    de
        ld      a, b
        cp      d
        ld      b, d
        jr      c, .lower
        ld      b, SCORE_LOWEST
        ld      e, LIST_END
.lower: ld      a, d
        cp      c
        jr      nc, .unbounded
        ld      c, d
        jr      .upper
.unbounded:
        ld      c, SCORE_HIGHEST
.upper: push    bc
        ld      d, h
        push    de
        charge  de, WORK_SEARCH_WRITE
        call    search_find
        ex      af, af'
        pop     bc
        ld      a, b
        cp      (hl)
        jr      c, .deeper              ; a deeper search's entry is worth more
        irp     field, b, d, e
        ld      (hl), field
        inc     h
        endr
        pop     de
        push    de
        irp     field, d, e
        ld      (hl), field
        inc     h
        endr
        ex      af, af'
        jr      nz, .move
        bit     NO_SQUARE_BIT, c
        jr      nz, .deeper             ; the position's old move is better than none
.move:  ld      (hl), c
.deeper:
        pop     de
        ld      bc, PORT_PAGING
        page_in ENGINE_BANK
        pop     de
        ld      a, d
        ret

; Page the table in, and find the place of the grid's position.
; out:  hl = the entry, and z set if it is this position's; d, e = its checks; bc = PORT_PAGING
; uses: af
search_find:
        ld      bc, PORT_PAGING
        page_in DATA_BANK
        ld      hl, (grid_lead)
        ld      a, h
        rept    3
        add     a, a
        endr
        add     a, l
        ld      e, a
        ld      hl, (search_hash)
        ld      d, h
        ld      a, h
        and     FOUND_ROWS - 1
        ld      h, a
        add     a, a
        add     a, h
        add     a, a
        assert  FOUND == 6
        add     a, high(table) + FOUND.hash
        ld      h, a
        ld      a, (hl)
        dec     h
        cp      d
        ret     nz
        inc     h
        inc     h
        ld      a, (hl)
        dec     h
        dec     h
        cp      e
        ret     nz
        ld      a, (hl)
        cp      1
        sbc     a, a                    ; a free entry is nobody's
        ret
