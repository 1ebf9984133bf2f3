; Lists of squares, and putting them in a good order.

        include "engine.inc"

        section order_ranking

; The order in which to try squares when nothing else is known: corners first, X squares last.
order_ranking:
        db      AT_a1, AT_h1, AT_a8, AT_h8
        db      AT_c1, AT_f1, AT_a3, AT_h3, AT_a6, AT_h6, AT_c8, AT_f8
        db      AT_d1, AT_e1, AT_a4, AT_h4, AT_a5, AT_h5, AT_d8, AT_e8
        db      AT_c3, AT_f3, AT_c6, AT_f6
        db      AT_d3, AT_e3, AT_c4, AT_f4, AT_c5, AT_f5, AT_d6, AT_e6
        db      AT_d4, AT_e4, AT_d5, AT_e5
        db      AT_d2, AT_e2, AT_b4, AT_g4, AT_b5, AT_g5, AT_d7, AT_e7
        db      AT_c2, AT_f2, AT_b3, AT_g3, AT_b6, AT_g6, AT_c7, AT_f7
        db      AT_b1, AT_g1, AT_a2, AT_h2, AT_a7, AT_h7, AT_b8, AT_g8
        db      AT_b2, AT_g2, AT_b7, AT_g7
        db      LIST_END

        section order_empties, uninit, page, uncontended

order_empties:  ds      LIST_END + 1    ; the root's empty squares, by that ranking

; Killer moves: those squares again for the odd and the even depths, with the latest best move first.
        irp     parity, odd, even
        section order_killers_##parity, uninit, page, uncontended

order_killers_##parity:
        ds      LIST_END + 1
        endr

        section order_sorter, uninit, align 128, uncontended

; The sorted list: each key lies SORTED_BIT below its square. No position has 62 moves.
order_floor:    ds      1               ; a key of 0, which stops every insertion
order_keys:     ds      (1 << SORTED_BIT) - 1
order_length:   ds      1
order_sorted:   ds      (1 << SORTED_BIT) - 1

        section order_load

; Fill order_empties and the killer lists from the grid.
; uses: af, bc, de, hl
order_load:
        irp     list, order_killers_odd, order_killers_even
        ld      hl, list
        call    .list
        endr
        ld      hl, order_empties
.list:  ld      bc, order_ranking
        ; falls through

; Copy those of a list's squares that are empty.
; in:   bc = the list, hl = where to, within a page
; uses: af, bc, de, hl
order_gather:
.square:
        ld      a, (bc)
        inc     bc
        ld      (hl), a
        push    hl
        square_to_cell
        pop     hl
        ld      a, (de)
        dec     a                       ; CELL_BORDER ends the list
        ret     z
        inc     a
        jr      nz, .square
        inc     l
        jr      .square

        section order, uncontended

; Sort into order_sorted the moves whose evaluation beats alpha, best first, but stop at one that
; reaches beta. The best becomes the first killer.
; in:   b = alpha, c = beta, hl = a killer list
; out:  carry set if it stopped; d = the legal moves that it met; each key is the opponent's score
; uses: all but ix
order_moves:
        push    hl
        push    hl
        negate_window
        inc     b
        call    pattern_view_as_opponent
        call    order_start
        charge  de, WORK_SORT           ; leaves d = 0
        pop     hl
.move:  call    evaluate_moves
        jr      nc, .done
        push    af
        dec     l
        ld      e, (hl)
        inc     l
        push    de
        exx
        pop     bc
        ld      b, c
        call    order_insert
        exx
        pop     af
        cp      b
        jr      nc, .move
.done:  ex      af, af'
        call    leaf_count_nodes
        call    order_finish
        pop     hl
        ld      a, (order_sorted)
        call    nz, move_to_front
        ex      af, af'
        ret

; Empty the sorted list.
; uses: af
order_start:
        xor     a
        ld      (order_floor), a
        ld      (order_length), a
        ret

; Put LIST_END after the sorted list.
; out:  a = its length, and z if that is 0
; uses: f, hl
order_finish:
        ld      hl, order_length
        ld      a, (hl)
        add     a, l
        ld      l, a
        inc     l
        ld      (hl), LIST_END
        sub     low(order_length)
        ret

; Add a square to the sorted list, after those whose keys are no higher.
; in:   a = key, b = square
; uses: af, c, de, hl
order_insert:
        ld      c, a
        charge  de, WORK_SORT_MOVE
        ld      hl, order_length
        ld      a, (hl)
        inc     (hl)
        add     a, low(order_floor)
        ld      l, a
        ld      e, 4                    ; the work of moving one entry up
.entry: ld      a, c
        cp      (hl)
        jr      nc, .found
        add     iy, de
        ld      a, (hl)
        inc     l
        ld      (hl), a
        set     SORTED_BIT, l
        dec     l
        ld      a, (hl)
        inc     l
        ld      (hl), a
        res     SORTED_BIT, l
        dec     l
        dec     l
        jr      .entry
.found: inc     l
        ld      (hl), c
        set     SORTED_BIT, l
        ld      (hl), b
        ret

; Bring a square to the front of a list that holds it.
; in:   a = square, hl = the list
; out:  b = square
; uses: af, c, hl
move_to_front:
        ld      b, a
.shift: ld      c, (hl)
        ld      (hl), a
        inc     hl
        inc     iy
        ld      a, c
        cp      b
        jr      nz, .shift
        ret
