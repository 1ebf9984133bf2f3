; The 128K's large opening book, which has the best move for the positions that the small one lacks.
; book.rs describes large-book.bin.
;
; The tree is too large to play through. The walk only follows the lines whose squares are all taken
; in the position asked about, and plays out just those that are of the right length.

        include "../engine.inc"

LARGE_BOOK_BANK equ     6
LARGE_BOOK_PLIES equ    20
LARGE_BOOK_STEPS equ    5               ; of the shortest kind: the longest that a walk takes
SKIP            equ     AT_d4
LINE_BIT        equ     6

        section large_book_tree, bank LARGE_BOOK_BANK

large_book_tree:
        incbin  "../../data/large-book.bin", 1

        section large_book_variables, uninit, align 256, uncontended

; For each square of the tree: one more than the square that it stands for, or 0 if that is empty.
large_book_squares: ds  64
large_book_line: ds     LARGE_BOOK_PLIES        ; the same, by how many plies are still to go
large_book_plies: ds    1
        assert  large_book_line - large_book_squares == 1 << LINE_BIT

        section large_book, uncontended

; large_book_add, unless the level holds back. A search that follows has that much less time.
large_book_add_at_full_strength:
        ld      a, (root_level + LEVEL.depth)
        cp      SEARCH_MAX_DEPTH
        ret     nz
        call    large_book_is_deep_enough
        ret     nc
        ld      a, (root_level + LEVEL.steps)
        sub     LARGE_BOOK_STEPS
        ld      (root_level + LEVEL.steps), a
        ; falls through

; After book_list has found nothing, put the large book's move into order_sorted if it has one.
; uses: all
large_book_add:
        ld      a, (order_length)
        or      a
        ret     nz
        call    large_book_is_deep_enough
        ret     nc
        ld      (large_book_plies), a
        ld      (.found + 1), sp        ; self-modified: the walk leaves from any depth
        ld      a, LARGE_BOOK_BANK
        call    bank_select
        xor     a
.symmetry:
        ld      (book_symmetry), a
        call    .turn_squares
        ld      hl, far(large_book_tree)
        ld      a, (large_book_plies)
        ld      b, a
        inc     b
        call    large_book_walk
        ld      a, (book_symmetry)
        inc     a
        cp      4
        jr      nz, .symmetry
.found: ld      sp, 0
        jp      bank_select_engine

.turn_squares:
        ld      d, high(large_book_squares)
        ld      c, 63
.square:
        call    book_square
        ld      a, b
        add     a, low(engine_board)
        ld      l, a
        ld      h, high(engine_board)
        ld      a, (hl)
        or      a
        jr      z, .store
        ld      a, b
        inc     a
.store: ld      e, c
        ld      (de), a
        dec     c
        jp      p, .square
        ret

; out:  carry set if the book may reach the position asked about; a = the plies played
; uses: f, b
large_book_is_deep_enough:
        ld      a, (book_empties)
        ld      b, a
        ld      a, START_EMPTIES
        sub     b
        cp      LARGE_BOOK_PLIES
        ret

; Go through a list of moves, and the lines that follow from them.
; in:   hl = the first of them, b = one more than the plies to go, d = high(large_book_squares)
; uses: all but d
large_book_walk:
        dec     b
        jr      z, large_book_try
.entry: ld      a, (hl)
        inc     hl
        cp      SKIP
        jr      z, .long
        add     a, a                    ; the carry says that it has a sibling, and the sign replies
        jp      m, .short
        jp      c, .entry
        ret

.short: rra
        ld      c, a
        call    .follow
        bit     SIBLING_BIT, c
        ret     z
        ld      c, 1                    ; lists still open
.pass:  ld      a, (hl)
        inc     hl
        add     a, a
        jp      p, .childless
        inc     c
.childless:
        jp      c, .pass
        dec     c
        jp      nz, .pass
        jp      .entry

.long:  ld      a, (hl)                 ; how many plies its replies reach
        inc     hl
        push    de
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ex      de, hl
        add     hl, de
        ex      (sp), hl                ; its sibling
        ex      de, hl
        cp      b
        ld      a, (hl)
        inc     hl
        call    nc, .follow
        pop     hl
        jr      .entry

; Walk the replies at hl to the entry in a, unless its square is empty: the game did not go that way.
.follow:
        and     SQUARE_MASK
        ld      e, a
        ld      a, (de)
        or      a
        ret     z
        ld      e, b
        set     LINE_BIT, e
        ld      (de), a
        push    bc
        push    hl
        call    large_book_walk
        pop     hl
        pop     bc
        ret

; Play the line out. If it leads to the position asked about, offer the move at hl and stop walking.
large_book_try:
        push    de
        push    hl
        ld      (.leave + 1), sp        ; self-modified: drops the moves' records
        call    book_lay_out_start
        ld      a, (large_book_plies)
.move:  or      a
        jr      z, .played
        ld      l, a
        ex      af, af'
        ld      h, high(large_book_line)
        set     LINE_BIT, l
        ld      a, (hl)
        dec     a
        ld      iy, 0                   ; no clock runs, but make_move needs it not to wrap
        call    make_move
        ex      af, af'
        dec     a
        jr      .move
.played:
        call    grid_matches
.leave: ld      sp, 0
        pop     hl
        pop     de
        ret     nz
        ld      a, (hl)
        cp      SKIP
        jr      nz, .best
        ld      de, 4
        add     hl, de
.best:  ld      c, (hl)
        call    book_square
        call    root_offer
        jp      large_book_add.found
