; Listing the steps, from the lanes, and choosing the order in which to try them.

        include "engine.inc"

        section engine_variables, uncontended, uninit

; The vacant squares of each seam, with the outermost column at either end. A lane's pieces
; step left into one of these and right into the next.
steps_seams:    ds      5

; Append the steps of one lane's pieces, in c, one way.
; in:   h = high(grid_first), de = the end of the list
lane_steps macro shift, seam, code, retreat
        ld      a, (steps_seams + seam)
        shift   a
        and     c
        if      retreat
        jr      z, .none
        ld      l, a
        ld      a, code
        call    steps_of_kings
        else
        jr      z, .none
        ld      l, a
.step:  ld      a, (hl)
        add     a, code
        ld      (de), a
        inc     de
        ld      a, l
        dec     a
        and     l
        ld      l, a
        jr      nz, .step
        endif
.none:
        endm

; Append one side's steps down the board, or up it. `white` is 0 or 1.
side_steps macro white, shift, left, right, retreat
        rept    4, lane
        ld      a, (grid_lanes + 2 * lane + white)
        ld      c, a
        lane_steps shift, lane, left + lane, retreat
        lane_steps shift, lane + 1, right + lane, retreat
        endr
        endm

        section engine_code, uncontended

; Append the code of every step to the lists: the forward ones, and then the kings' retreats.
; out:  de = the first, a = the count, and z if that is 0
; uses: f, bc, hl
steps_list:
        ld      c, 0                    ; beyond the edge, nothing is vacant
        rept    4, lane
        ld      hl, (grid_lanes + 2 * lane)
        ld      a, l
        or      h
        cpl
        ld      b, a
        xor     c
        and     LANE_ODD_ROWS
        xor     c
        ld      (steps_seams + lane), a
        ld      c, b
        endr
        ld      a, c
        and     LANE_EVEN_ROWS
        ld      (steps_seams + 4), a
        ld      de, (list_top)
        ld      h, high(grid_first)
        ld      b, WORK_STEPS / 2
        exx
        ld      a, c
        exx
        rrca
        push    af
        jp      nc, .white
        side_steps 0, srl, CODE_DOWN_LEFT, CODE_DOWN_RIGHT, 0
        pop     af
        and     1 << (NODE_RED_CROWNED - 1)
        jp      z, .listed
        ld      b, (WORK_STEPS + WORK_RETREATS) / 2
        side_steps 0, sla, CODE_UP_LEFT, CODE_UP_RIGHT, 1
        jp      .listed
.white: side_steps 1, sla, CODE_UP_LEFT, CODE_UP_RIGHT, 0
        pop     af
        and     1 << (NODE_WHITE_CROWNED - 1)
        jp      z, .listed
        ld      b, (WORK_STEPS + WORK_RETREATS) / 2
        side_steps 1, srl, CODE_DOWN_LEFT, CODE_DOWN_RIGHT, 1
.listed:
        ld      hl, (list_top)
        ld      (list_top), de
        ex      de, hl
        ld      a, l
        sub     e
        ld      c, a
        add     a, b                    ; at most 49 steps and 49 retreats: it fits a byte doubled
        add     a, a
        work_spend_a
        ld      a, c
        or      a
        ret

; Append the steps of those of some pieces that are kings.
; in:   l = the pieces, in one lane; a = the direction's code plus the lane;
;       h = high(grid_first), de = the end of the list
; out:  b is increased by the number of pieces
; uses: af, l
steps_of_kings:
        push    bc
        ld      c, a
.piece: inc     b
        ld      a, (hl)
        add     a, c
        ld      (de), a
        push    hl
        and     CELL_MASK
        ld      l, a
        ld      h, high(grid)
        bit     CELL_KING_BIT, (hl)
        pop     hl
        jr      z, .next
        inc     de
.next:  ld      a, l
        dec     a
        and     l
        ld      l, a
        jr      nz, .piece
        ld      a, b
        pop     bc
        ld      b, a
        ret

; Exchange the first of some steps with the earliest of those that have the best history.
; in:   de = their codes, b = how many
; uses: af, hl
order_pick:
        ld      a, b
        add     a, a
        add     a, WORK_PICK
        work_spend_a
        push    bc
        push    de
        ld      h, high(order_history)
        ld      a, (de)
        ld      l, a
        push    de                      ; the top of the stack is the best so far
        jr      .best
.step:  inc     de
        ld      a, (de)
        ld      l, a
        ld      a, c
        cp      (hl)
        jr      c, .better
        djnz    .step
        jr      .found
.better:
        pop     af
        push    de
.best:  ld      c, (hl)
        djnz    .step
.found: pop     hl
        pop     de
        ld      c, (hl)
        ld      a, (de)
        ld      (hl), a
        ld      a, c
        ld      (de), a
        pop     bc
        ret

; Remember a step that caused a cut-off.
; in:   a = its code
; uses: af, hl
order_update_history:
        ld      (ix + GRID_KILLERS), a
        ld      l, a
        ld      h, high(order_history)
.add:   exx
        ld      a, b
        exx
        add     a, (hl)
        jr      c, .halve
        ld      (hl), a
        ret
.halve: work_spend WORK_HALVE
        ld      a, l
.entry: srl     (hl)
        inc     l
        cp      l
        jr      nz, .entry
        jr      .add
