; The opening book: good moves, each under a hash of its position. book.rs describes book.bin.

        include "engine.inc"

ENTRY_BYTES     equ     4

        section book_entries

book_entries:
        incbin  "../data/book.bin", 1
BOOK_ENTRIES    equ     ($ - book_entries) / ENTRY_BYTES
        assert  BOOK_ENTRIES > 0 && BOOK_ENTRIES < 256

        section book_variables, uninit

book_routine:   ds      2

        section book

; If the book is wanted and has the root's position, play its best move and stop the search. With
; a seed it may be a later move: each takes two of the seed's bits, and is chosen if both are set.
; uses: af, af', bc, de, hl
book_move:
        ld      a, (engine_options)
        and     OPTION_BOOK
        ret     z
        ld      a, (engine_seed)
        or      a
        ex      af, af'                 ; the seed's bits, and carry once a move is chosen
        ld      hl, .consider
        call    book_each_move
        ex      af, af'
        ret     nc
        ld      c, 0
        call    root_announce
        jp      work_stop

.consider:
        ex      af, af'
        push    bc
        ld      b, a
        jr      nc, .choose
        cpl
        and     3
        jr      nz, .seen
.choose:
        push    bc
        push    de
        ld      a, (hl)
        call    moves_promote
        pop     de
        pop     bc
.seen:  ld      a, b
        pop     bc
        rrca
        rrca
        scf
        ex      af, af'
        ret

engine_in_book:
        push    af
        call    grid_load
        pop     af
        frame_open
        push    af
        call    moves_list
        pop     af
        ld      c, a
        call    moves_code
        frame_close
        or      a
        ex      af, af'                 ; the move's code, and carry once it is found
        ld      hl, .compare
        call    book_each_move
        ex      af, af'
        ret
.compare:
        ex      af, af'
        jr      c, .known
        cp      (hl)
        scf
        jr      z, .known
        ccf
.known: ex      af, af'
        ret

; Call a routine for each of the book's moves in the root's position.
; in:   hl = the routine, which gets hl = the address of the move's code, and must keep bc and de
; uses: af, bc, de, hl
book_each_move:
        ld      (book_routine), hl
        exx
        ld      a, c
        exx
        and     1 << NODE_RED_CROWNED | 1 << NODE_WHITE_CROWNED
        ret     nz
        ld      l, a
        call    hash_lanes
        ld      e, l
        ld      d, BOOK_ENTRIES
        ld      hl, book_entries
.entry: push    hl
        ld      a, (hl)
        cp      e
        call    z, .check
        pop     hl
        rept    ENTRY_BYTES
        inc     hl
        endr
        dec     d
        jr      nz, .entry
        ret
.check: inc     hl
        ld      a, (hl)
        cp      c
        ret     nz
        inc     hl
        ld      a, (hl)
        cp      b
        ret     nz
        inc     hl
        push    hl
        ld      hl, (book_routine)
        ex      (sp), hl
        ret                             ; to the routine
