; The opening book: a tree of good moves, stored for one of the four symmetrical first moves.
; book.rs describes book.bin.

        include "engine.inc"

BOOK_PLIES      equ     16

        section book_tree

book_tree:
        incbin  "../data/book.bin", 1

        section book_variables, uninit

book_empties:   ds      1               ; of the position asked about
book_symmetry:  ds      1

        section book

; Answer from the book, if that is wanted and it has the position. Else return, with the grid overwritten.
; uses: all
book_move:
        ld      a, (root_task)
        and     OPTION_BOOK
        ret     z
        call    book_list
        call_128 large_book_add_at_full_strength
        jp      root_answer_if_any

; Is a move in the book for the position in engine_board?
; in:   a = the move
; out:  carry set if so
; uses: all
engine_in_book:
        push    af
        call    engine_ponder_start
        ld      hl, engine_board
        call    grid_load
        call    book_list
        call_128 large_book_add
        call    order_finish
        ld      c, a
        ld      b, 0
        inc     c                       ; and LIST_END, so that an empty list is not 65,536 long
        ld      hl, order_sorted
        pop     af
        cpir
        scf
        ret     pe                      ; found before the end
        or      a
        ret

; Put the book's moves for the grid's position into order_sorted, and overwrite the grid.
; uses: all
book_list:
        call    order_start
        ld      a, (grid_empties)
        ld      (book_empties), a
        sub     START_EMPTIES - BOOK_PLIES + 1
        cp      BOOK_PLIES
        ret     nc
        call    book_lay_out_start
        xor     a
.symmetry:
        ld      (book_symmetry), a
        ld      ix, book_tree
        call    book_walk
        ld      a, (book_symmetry)
        inc     a
        cp      4
        jr      nz, .symmetry
        ret

; Put the starting position on the grid. No search is running, so its frames lend the room.
; uses: af, bc, de, hl
book_lay_out_start:
        ld      hl, engine_frames + 64
        ld      (hl), BLACK
        ld      b, 64
.clear: dec     hl
        ld      (hl), EMPTY
        djnz    .clear
        ld      de, BLACK * 256 + WHITE
        ld      (engine_frames + AT_d4), de
        ld      de, WHITE * 256 + BLACK
        ld      (engine_frames + AT_d5), de
        jp      grid_load

; Go through the book's moves for the grid's position, and all that follows them. Offer them if
; that is the position asked about.
; in:   ix = the first of them
; out:  ix = past their subtrees
; uses: all
book_walk:
        ld      iy, 0                   ; no clock runs, but make_move needs it not to wrap
        ld      a, (book_empties)
        ld      hl, grid_empties
        cp      (hl)
        jr      nz, .on_the_way
        call    grid_matches
        jr      nz, book_skip
.offer: call    book_read
        push    bc
        call    root_offer
        pop     bc
        bit     CHILDREN_BIT, c
        call    nz, book_skip
        bit     SIBLING_BIT, c
        jr      nz, .offer
        ret

.on_the_way:
        call    book_read
        push    bc
        bit     CHILDREN_BIT, c
        call    nz, .follow
        pop     bc
        bit     SIBLING_BIT, c
        jr      nz, .on_the_way
        ret

.follow:
        ld      hl, engine_board
        ld      e, b
        ld      d, 0
        add     hl, de
        ld      a, (hl)
        or      a
        jr      z, book_skip            ; the square is still empty, so the game did not go this way
        ld      a, b
        call    make_move
        call    book_walk
        call    undo_move
        ret

; Step ix past a list of moves and their subtrees.
; uses: af, b
book_skip:
        ld      b, 1                    ; lists still open
.entry: ld      a, (ix + 0)
        inc     ix
        add     a, a
        jp      p, .childless
        inc     b
.childless:
        jr      c, .entry
        djnz    .entry
        ret

; Read an entry and step ix on.
; out:  c = the entry, b = its square under book_symmetry
; uses: af, e
book_read:
        ld      c, (ix + 0)
        inc     ix
        ; falls through

; The same, for the entry in c.
book_square:
        ld      a, (book_symmetry)
        ld      e, a
        ld      a, c
        bit     0, e
        jr      z, .upright
        cpl                             ; a half turn
.upright:
        and     SQUARE_MASK
        ld      b, a
        bit     1, e
        ret     z
        and     7                       ; swap file and rank
        rlca
        rlca
        rlca
        rept    3
        srl     b
        endr
        or      b
        ld      b, a
        ret
