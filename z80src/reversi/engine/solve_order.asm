; The order in which the solver tries its moves.

        include "engine.inc"
        include "rays.inc"

MOST_NEIGHBOURS equ     3               ; squares with more empty neighbours are alike

        section solve_order_variables, uninit, page, uncontended

solve_squares:  ds      SOLVE_MAX_EMPTIES + 1   ; the empty ones, up to LIST_END

        section solve_order, uncontended

; List the last few empty squares, those with the fewest empty neighbours first: a move there opens
; little for the opponent. While they are sorted, each has that count in its top two bits.
; in:   hl = the byte before the list, which ends with its page
; uses: af, bc, de, l, af', bc', de', hl'
solve_order_shallow:
        ld      (hl), 0                 ; stops every insertion
        push    hl
        ld      bc, order_empties
        exx
.taken: exx
.square:
        ld      a, (bc)
        inc     c
        exx
        square_to_cell
        ld      a, (de)
        or      a
        jr      nz, .taken
        ld      b, a
        ld      c, l
        ex      de, hl
        irp     step, <1, 0>, <0, 1>, <-1, 0>, <-1, 0>, <0, -1>, <0, -1>, <1, 0>, <1, 0>
        grid_step step
        cp      (hl)
        jr      nz, $ + 3
        inc     b
        endr
        ld      a, MOST_NEIGHBOURS
        cp      b
        jr      c, .counted
        ld      a, b
.counted:
        rrca
        rrca
        or      c
        exx
        ld      e, a
        ld      d, l
        or      SQUARE_MASK
        jr      .compare
.shift: ex      af, af'
        ld      a, (hl)
        inc     l
        ld      (hl), a
        dec     l
        dec     l
        ex      af, af'
.compare:
        cp      (hl)
        jr      c, .shift
        inc     l
        ld      (hl), e
        ld      l, d
        inc     l
        inc     d
        inc     d
        jr      nz, .square
        pop     hl
        inc     l
.strip: ld      a, (hl)
        and     SQUARE_MASK
        ld      (hl), a
        inc     l
        jr      nz, .strip
        ret

; Sort the legal moves into order_sorted, those that leave the fewest replies first.
; out:  a = how many, and z if none; solve_squares = the empty squares
; uses: all but ix
solve_sort:
        ld      a, (grid_empties)
        cp      EVALUATED_EMPTIES
        call    nc, pattern_view_as_opponent
        call    order_start
        ld      bc, order_empties
        ld      hl, solve_squares
        push    hl
        call    order_gather
.square:
        pop     hl
        ld      a, (hl)
        cp      LIST_END
        jp      z, order_finish
        inc     l
        push    hl
        ld      (.insert + 1), a        ; self-modified: it must outlive the move
        charge  de, WORK_SOLVE_SQUARE
        call    make_move
        jr      c, .square
        ld      a, (grid_empties)
        cp      EVALUATED_EMPTIES - 1
        ld      a, 0
        jr      c, .replies
        call    pattern_make_move
        call    evaluate_for_mover
        ex      af, af'
        call    pattern_undo_move
        ex      af, af'
        srl     a
.replies:
        ld      (.evaluation + 1), a    ; self-modified likewise
        call    solve_count_moves
        add     a, a
        add     a, a
.evaluation:
        add     a, 0
        call    undo_move
.insert:
        ld      b, 0
        call    order_insert
        jr      .square

; count_moves, for the squares of the last solve_sort.
solve_count_moves:
        ld      hl, solve_squares
        jp      count_moves
