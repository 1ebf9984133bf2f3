; The solver's last few empties, where nearly all its nodes are. Nothing is sorted and the state
; stays in registers:
;
;   hl = the square being tried, in a list that ends with its page
;   b = alpha, c = beta, d = the mover's lead, a' = the opponent's colour
;   e = the low byte of the list's start, whose two top bits are borrowed as flags
;
; The other register set does the flipping.

        include "engine.inc"
        include "flips.inc"

NOT_MOVED_BIT   equ     7
NOT_PASSED_BIT  equ     6
BORROWED_BITS   equ     1 << NOT_MOVED_BIT | 1 << NOT_PASSED_BIT
LIST_BYTES      equ     8

        section solve_quick_list, at GRID_BELOW * 256 + 256 - LIST_BYTES, uninit

solve_quick_list:
        ds      LIST_BYTES

        section solve_quickly, uncontended

; Solve the position whose empty squares are in order_sorted.
; in:   b = alpha, c = beta
; out:  a = the mover's score
; uses: all
solve_quickly:
        push    bc
        ld      a, (grid_empties)
        ld      c, a
        ld      b, 0
        neg
        ld      e, a
        ld      d, high(solve_quick_list)
        push    de
        ld      hl, order_sorted
        ldir
        pop     hl
        pop     bc
        ld      a, (grid_opponent)
        ex      af, af'
        ld      a, (grid_lead)
        ld      d, a

.node:  ld      e, l
        inc     l
        jp      z, last_square
        dec     l
        check_time
.try:   ld      a, (hl)
        exx
        square_to_cell
        ex      af, af'
        ld      ix, .tried
        flip_discs
.tried: inc     b
        djnz    .legal
        ex      af, af'
        add     iy, bc
        exx
.next:  inc     l
        jp      nz, .try
        ld      a, b
        bit     NOT_MOVED_BIT, e
        ret     z

        ld      a, e
        or      BORROWED_BITS
        ld      l, a
        bit     NOT_PASSED_BIT, e
        jr      nz, .pass
        ld      e, d
        neg
        ld      d, a
        jp      award_empties
.pass:  res     NOT_PASSED_BIT, e
        xor     a
        sub     d
        ld      d, a
        negate_window
        ex      af, af'
        cpl
        ex      af, af'
        call    .try
        ex      af, af'
        cpl
        ex      af, af'
        neg
        ret

.legal: cpl
        ld      (de), a
        ex      af, af'
        push    de
        push    bc
        count_node
        ld      a, b
        add     a, a
        ld      e, a
        add     a, c
        add     a, WORK_QUICK_MOVE
        ld      c, a
        ld      b, 0
        add     iy, bc
        ld      a, e
        exx
        res     NOT_MOVED_BIT, e
        push    de
        push    bc
        add     a, d
        cpl                             ; -(lead + 2 * flips + 1)
        ld      ixl, a
        negate_window

        ; The child's list starts one further on; the first square fills the played one's place.
        ld      a, e
        or      BORROWED_BITS
        ld      e, l
        ld      l, a
        ld      d, (hl)
        ld      l, e
        ld      e, (hl)
        ld      (hl), d
        ld      h, e
        push    hl
        ld      h, high(solve_quick_list)
        ld      l, a
        inc     l
        ld      d, ixl
        call    .node
        neg
        pop     de
        ld      l, e
        ld      (hl), d
        pop     bc
        pop     de

        exx
        pop     bc
        pop     hl
        ld      (hl), CELL_EMPTY
        ex      af, af'
        cpl
.undo:  pop     hl
        ld      (hl), a
        djnz    .undo
        ex      af, af'
        exx
        cp      b
        jp      c, .next
        ld      b, a
        cp      c
        jp      c, .next
        ret

; One square is left, so its flips need only be counted.
; in:   e = the low byte of its place in the list
; out:  a = the mover's score
last_square:
        ld      l, e
        ld      a, (hl)
        exx
        square_to_cell
        ex      af, af'
        call    count_flips
        inc     b
        djnz    .mover_plays
        ld      hl, solve_quick_list + LIST_BYTES - 1
        ld      l, (hl)
        cpl
        call    count_flips
        cpl
        ex      af, af'
        inc     b
        djnz    .opponent_plays
        exx
        ld      e, d
        ld      d, 1
        jp      award_empties

.mover_plays:
        ex      af, af'
        count_node
        ld      a, b
        exx
        add     a, a
        inc     a
        add     a, d
        ret

.opponent_plays:
        count_node
        ld      a, b
        exx
        add     a, a
        cpl
        add     a, d
        ret
