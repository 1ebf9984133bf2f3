; The order in which the solver tries its moves. A move in a quarter of the board with an odd
; number of empties tends to be the last there, so those go first.

        include "engine.inc"

EVEN_QUARTER_KEY equ    2
ILLEGAL_KEY     equ     0xFF

        section solve_order_variables, uninit, page, uncontended

solve_squares:  ds      SOLVE_MAX_EMPTIES       ; the empty ones, up to LIST_END
solve_parity:   ds      1               ; a bit for each quarter with an odd number of them
solve_legal:    ds      1
solve_key:      ds      1

; From a square in a to hl at its quarter's bit. Uses af.
find_quarter macro
        or      low(grid_quarters)
        ld      l, a
        ld      h, high(grid_quarters)
        endm

        section solve_order, uncontended

; Fill solve_squares and solve_parity.
; in:   hl = a list that holds the empty squares
; uses: af, bc, de, hl, bc', de', hl'
solve_gather:
        ld      de, solve_squares
        exx
        ld      c, 0
.next:  exx
        ld      a, (hl)
        inc     hl
        ld      (de), a
        exx
        ld      b, a
        square_to_cell
        ld      a, (de)
        or      a
        jr      nz, .taken
        ld      a, b
        find_quarter
        ld      a, (hl)
        xor     c
        ld      c, a
        exx
        inc     e
        exx
        jp      .next
.taken: dec     a                       ; CELL_BORDER ends the list
        jr      nz, .next
        ld      a, c
        ld      (solve_parity), a
        ret

; Copy solve_squares, those in odd quarters first.
; in:   de = where to: just room enough before the end of a page
; uses: af, bc, e, hl
solve_order_by_parity:
        ld      a, (solve_parity)
        call    .copy
        ld      a, e
        or      a
        ret     z
        ld      a, (solve_parity)
        cpl
.copy:  ld      (.quarters + 1), a      ; self-modified: the quarters to copy
        ld      bc, solve_squares
.square:
        ld      a, (bc)
        inc     c
        cp      LIST_END
        ret     z
        ld      (de), a                 ; written over again unless it is wanted
        find_quarter
        ld      a, (hl)
.quarters:
        and     0
        jr      z, .square
        inc     e
        jr      nz, .square
        ret                             ; the page is full, so all are copied

; Sort solve_squares into order_sorted: fewest replies first, then by parity. Illegal moves go last.
; out:  solve_legal = how many are legal
; uses: all but ix
solve_sort:
        ld      a, (grid_empties)
        cp      EVALUATED_EMPTIES
        call    nc, pattern_view_as_opponent
        call    order_start
        ld      (solve_legal), a
        ld      hl, solve_squares
.square:
        ld      a, (hl)
        cp      LIST_END
        jp      z, order_finish
        inc     l
        push    hl
        push    af
        ld      b, a
        find_quarter
        ld      a, (solve_parity)
        and     (hl)
        sub     1
        sbc     a, a
        and     EVEN_QUARTER_KEY
        ld      (solve_key), a
        charge  de, WORK_SOLVE_SQUARE
        call    .weigh_move
        pop     bc
        ld      a, (solve_key)
        call    order_insert
        pop     hl
        jr      .square

; Adds what the move on square b leaves the opponent to solve_key.
.weigh_move:
        ld      a, b
        call    make_move
        ld      hl, solve_key
        jr      nc, .legal
        ld      (hl), ILLEGAL_KEY
        ret
.legal: ld      hl, solve_legal
        inc     (hl)
        ld      a, (grid_empties)
        cp      EVALUATED_EMPTIES - 1
        jr      c, .replies
        call    pattern_make_move
        call    evaluate_for_mover
        srl     a
        call    .add_to_key
        call    pattern_undo_move
.replies:
        ld      hl, solve_squares
        call    count_moves
        add     a, a
        add     a, a
        call    undo_move
.add_to_key:
        ld      hl, solve_key
        add     a, (hl)
        ld      (hl), a
        ret
