; The solver's last few empties, where nearly all its nodes are. They are sorted once, and the
; state then stays in registers:
;
;   hl = the square being tried, in a list that ends with its page
;   b = alpha (on the 128K, the best score so far), c = beta, d = the mover's lead, a' = the opponent's colour
;   e = the low byte of the list's start, whose two top bits are borrowed as flags
;
; The other register set does the flipping.

        include "engine.inc"
        include "flips.inc"

NOT_MOVED_BIT   equ     7
NOT_PASSED_BIT  equ     6
BORROWED_BITS   equ     1 << NOT_MOVED_BIT | 1 << NOT_PASSED_BIT
LIST_BYTES      equ     8

        section solve_shallow_list, at GRID_BELOW * 256 + 256 - LIST_BYTES, uninit

solve_shallow_list:
        ds      LIST_BYTES

; The window for a child. The 128K's solver has only null windows, so it needs no alpha, and keeps
; the best score there instead. That gives it tighter bounds (fail-soft). Uses af.
hand_down macro
        ifdef   EDITION_128
        ld      a, 1
        sub     c
        ld      c, a
        ld      b, SCORE_LOWEST
        else
        negate_window
        endif
        endm

; Try the squares from hl on, and go to `legal` with each move's discs flipped, in the other
; register set. That comes back at `next`. After the last square, return alpha or pass.
try_squares macro try, next, legal
try:    ld      a, (hl)
        exx
        square_to_cell
        ex      af, af'
        ld      ix, .tried
        flip_discs
.tried: inc     b
        djnz    legal
        ex      af, af'
        add     iy, bc
        exx
next:   inc     l
        jp      nz, try
        ld      a, b
        bit     NOT_MOVED_BIT, e
        ret     z
        ld      ix, try
        jp      solve_pass
        endm

; Finish making the move, and leave a = the mover's lead after it, less one.
place_disc macro price
        cpl
        ld      (de), a
        ex      af, af'
        push    de
        push    bc
        count_node
        ld      a, b
        add     a, a
        ld      e, a
        add     a, c
        add     a, price
        ld      c, a
        ld      b, 0
        add     iy, bc
        ld      a, e
        exx
        res     NOT_MOVED_BIT, e
        add     a, d
        endm

; In the other register set, take the move back. Then raise alpha by its score, in a, and return
; on a cut-off.
take_back macro next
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
        jp      c, next
        ld      b, a
        cp      c
        jp      c, next
        ret
        endm

        section solve_shallow, uncontended

; in:   b = alpha, c = beta
; out:  a = the mover's score
; uses: all
solve_shallow:
        push    bc
        ld      a, (grid_empties)
        cpl
        ld      l, a
        ld      h, high(solve_shallow_list)
        push    hl
        charge  bc, WORK_SHALLOW_START
        call    solve_order_shallow
        pop     hl
        inc     l
        pop     bc
        ld      a, (grid_opponent)
        ex      af, af'
        ld      a, (grid_lead)
        ld      d, a
        ld      a, l
        inc     a
        jr      nz, solve_node
        ld      a, d
        cpl
        ld      ixl, a
        ld      a, (hl)
        call    last_square
        neg
        ret

solve_node:
        ld      e, l
        ld      a, l
        cp      256 - 2
        jp      z, solve_two
        check_time
        try_squares solve_try, solve_next, solve_legal_move

solve_legal_move:
        place_disc WORK_SHALLOW_MOVE
        push    de
        push    bc
        cpl                             ; the opponent's lead
        ld      ixl, a
        hand_down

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
        ld      h, high(solve_shallow_list)
        ld      l, a
        inc     l
        ld      d, ixl
        call    solve_node
        neg
        pop     de
        ld      l, e
        ld      (hl), d
        pop     bc
        pop     de
        exx
        take_back solve_next

; With two squares left there is no window or list to hand down.
solve_two:
        try_squares solve_try_two, solve_next_two, solve_legal_of_two

solve_legal_of_two:
        place_disc WORK_MOVE_OF_TWO
        ld      ixl, a
        ld      a, l
        xor     1
        exx
        ld      l, a
        ld      h, high(solve_shallow_list)
        ld      a, (hl)
        call    last_square
        take_back solve_next_two

; The mover cannot move. Let the opponent try the same squares, or score the finished game.
; in:   ix = the loop that tries them
solve_pass:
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
        hand_down
        call    .swap_colours
        call    .again
        neg
.swap_colours:
        ex      af, af'
        cpl
        ex      af, af'
        ret
.again: jp      (ix)

; One square is left, so its flips need only be counted. This sees it from the side of the
; player who has just moved.
; in:   a = the square, a' = that player's colour, ixl = that player's lead, less one
; out:  a = that player's score
; uses: f, bc, de, hl, ixh
last_square:
        ld      ixh, a
        square_to_cell
        ex      af, af'
        call    count_flips
        inc     b
        djnz    .other_plays
        ld      b, ixh
        ld      l, b
        cpl
        call    count_flips
        cpl
        ex      af, af'
        inc     b
        djnz    .plays_again
        ld      e, ixl
        inc     e
        ld      d, 1
        jp      award_empties

.other_plays:
        ex      af, af'
        count_node
        ld      a, ixl
        sub     b
        sub     b
        ret

.plays_again:
        count_node
        ld      a, ixl
        inc     b
        add     a, b
        add     a, b
        ret
