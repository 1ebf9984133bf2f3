; How the scout makes its moves. It keeps no records: whatever it overwrites goes on the stack,
; as words of (old byte, offset in grid), and a jump is made hop by hop as it is found.
;
; All of these return carry for a cut-off.

        include "engine.inc"
        include "seams.inc"

; Add a piece to its lane or take it out, leaving an undo word on the stack.
; in:   c = piece xor cell, h = high(grid)
; out:  bc = its entry in eval_values
; uses: af, l
lane_toggle macro
        ld      b, high(grid_lane_of)
        ld      a, (bc)
        ld      l, a
        inc     b
        ld      a, (bc)
        ld      b, (hl)
        xor     b
        ld      (hl), a
        ld      h, b
        push    hl
        ld      h, high(grid)
        ld      b, high(eval_values)
        endm

; Empty a cell and its bit in its lane, leaving two undo words on the stack.
; in:   hl = the cell
; out:  a = the piece's value
; uses: f, bc, l
piece_lift macro
        ld      b, (hl)
        ld      c, l
        push    bc
        ld      (hl), 0
        ld      a, l
        xor     b
        ld      c, a
        lane_toggle
        ld      a, (bc)
        endm

; in:   h = high(grid)
; uses: bc, l
grid_undo macro
        pop     bc
        ld      l, c
        ld      (hl), b
        endm

; With the node's registers to hand, add a gain to the margin and hand it to the other side.
; in:   a and carry = the gain, as sub leaves them
; uses: af, hl
margin_pass macro
        jr      nc, .gains
        dec     h
.gains: add     a, l
        cpl
        ld      l, a
        ld      a, h
        adc     a, 0
        cpl
        ld      h, a
        endm

        section engine_code, uncontended

; Try a step that has not been listed, if it is legal here.
; in:   a = its code
; uses: af, af', bc, de, hl
scout_step_if_legal:
        ld      c, a
        and     CELL_MASK
        ld      l, a
        ld      h, high(grid)
        ld      a, (hl)
        exx
        and     c
        exx
        and     SIDE_MASK
        ret     z
        ld      a, (hl)
        add     a, a                    ; carry for a king; the top bit for White, as for up
        jr      c, .goes
        xor     c
        ret     m
.goes:  ld      b, high(grid_step_to)
        ld      a, (bc)
        ld      l, a
        ld      a, (hl)
        or      a
        ret     nz
        ; falls through

; Make a step, scout it one less deep, and take it back.
; in:   c = its code
; uses: af, af', bc, de, hl
scout_step:
        node_count_spend WORK_STEP
        ld      a, c
        and     CELL_MASK
        ld      l, a
        ld      e, a
        ld      h, high(grid)
        ld      d, (hl)
        ld      (hl), 0
        push    de
        ld      b, high(grid_step_to)
        ld      a, (bc)
        ld      l, a
        push    hl
        ld      a, e
        xor     d
        ld      c, a                    ; where it was, for the tables
        exx
        push    hl
        push    de
        push    bc
        jp      m, .king
        ld      d, 0
        exx
        ld      a, l
        cell_is_inland
        jr      nc, .crown
.lands: ld      (hl), d
        ld      a, l
        xor     d
        ex      af, af'                 ; where it is
        inc     b                       ; grid_lane_of
        ld      a, (bc)
        ld      l, a
        ld      e, a
        ld      d, (hl)
        push    de
        inc     b                       ; grid_bit_of
        ld      a, (bc)
        xor     d
        ld      (hl), a
        inc     b                       ; eval_values
        ld      a, (bc)
        ex      af, af'
        ld      c, a
        ld      b, high(grid_lane_of)
        ld      a, (bc)
        ld      l, a
        ld      e, a
        ld      d, (hl)
        push    de
        inc     b
        ld      a, (bc)
        xor     d
        ld      (hl), a
        inc     b
        ex      af, af'
        ld      e, a
        ld      a, (bc)
        sub     e
        exx
        margin_pass
        dec     b
        ld      a, c
        xor     SIDE_MASK
        ld      c, a
        inc     ix
        call    scout.swapped
        dec     ix
        ld      h, high(grid)
        grid_undo
        grid_undo
        node_restore
        pop     hl
        ld      (hl), 0
        grid_undo
        ret
.crown: set     CELL_KING_BIT, d
        call    node_crown
        jp      .lands
.king:  inc     d
        djnz    .mark
        inc     b                       ; a leaf has no use for its mark
        exx
        jp      .lands
.mark:  inc     b
        ld      a, e
        exx
        ld      e, l
        ld      h, high(hash_scramble)
        ld      l, c
        xor     (hl)
        ex      af, af'
        ld      a, e
        xor     d
        ld      l, a
        ex      af, af'
        xor     (hl)
        exx
        ld      e, a
        exx
        ld      l, e
        ld      h, high(grid)
        jp      .lands

; Try the jump over a victim in one direction, if there is one.
; in:   b = the victim's cell, d and h = high(grid), own = the mover's side or c
victim_try macro direction, own, jump
        ld      a, b
        sub     direction
        ld      l, a
        ld      a, (hl)
        and     own
        jr      z, .none
        ld      a, b
        add     a, direction
        ld      e, a
        ld      a, (de)
        or      a
        call    z, jump
        jmp     c, scout_seam_cutoff
.none:
        endm

; A routine that tries the jumps over a seam's victims, in two directions or all four. It keeps
; the registers in which the scout holds the lanes, and after a cut-off returns for the scout.
; in:   a = the victims, l = the seam
; uses: af, af', e'
seam_routine macro side, first, second
        push    bc
        push    de
        push    hl
        ld      d, l
.victim:
        seam_take e
        ld      b, a
        ld      a, ixl
        cp      MOST_PLY
        jr      nc, .done
        push    de
        ld      h, high(grid)
        ld      d, h
        if      side == SIDE_MASK
        exx
        ld      a, c
        exx
        and     SIDE_MASK
        ld      c, a
        irp     direction, GO_DOWN_LEFT, GO_DOWN_RIGHT, GO_UP_RIGHT, GO_UP_LEFT
        victim_try direction, c, scout_jump_if_able
        endr
        else
        victim_try first, side, scout_jump
        victim_try second, side, scout_jump
        endif
        pop     de
        ld      a, e
        or      a
        jmp     nz, .victim
.done:  pop     hl
        pop     de
        pop     bc
        ret
        endm

scout_seam_red:
        seam_routine SIDE_RED, GO_DOWN_LEFT, GO_DOWN_RIGHT

scout_seam_white:
        seam_routine SIDE_WHITE, GO_UP_RIGHT, GO_UP_LEFT

; Drop a seam routine's four words and its way back, and tell the scout's caller "reached".
scout_seam_cutoff:
        ld      hl, 2 * 5
        add     hl, sp                  ; no carry
        ld      sp, hl
        ret

scout_seam_both:
        seam_routine SIDE_MASK, 0, 0

; As scout_jump, unless the piece is a man and the way is backward.
scout_jump_if_able:
        ld      a, e
        sub     l                       ; this bit is set in upward directions and White's pieces
        xor     (hl)
        and     1 << CELL_WHITE_BIT
        jr      z, scout_jump
        bit     CELL_KING_BIT, (hl)
        jr      nz, scout_jump
        work_spend WORK_REFUSED
        or      a
        ret

; Try every way to finish a jump. The piece is lifted meanwhile, so that a king may come back to
; where it began. A node that jumps has no use for its mark, so e' holds the piece's old value.
; in:   hl = the piece's cell, b = the first victim's, e = the first landing
; out:  d and h = high(grid)
; uses: af, af', e, l, e'; sets NODE_JUMPED
scout_jump:
        push    bc
        ld      d, (hl)
        ld      a, b
        ex      af, af'
        piece_lift
        exx
        ld      e, a
        set     NODE_JUMPED, c
        exx
        ex      af, af'
        ld      l, a
        call    scout_hop
        grid_undo
        grid_undo
        pop     bc
        ld      d, h
        ret

; See whether the jump goes on over the cell in l.
hop_over macro
        ld      a, (hl)
        and     c
        call    nz, scout_hop_again
        endm

; Take a piece; then jump on if that is possible, and else land and scout the result.
; in:   hl = its cell, d = the jumper, e = the landing
; uses: af, af', bc, de, l
scout_hop:
        piece_lift
        exx
        push    hl
        add     a, l
        ld      l, a
        jr      nc, .taken
        inc     h
.taken: exx
        ld      a, d
        cpl
        and     SIDE_MASK
        ld      c, a                    ; the opponent's side
        ld      b, a                    ; until the jump has gone on
        ld      a, d
        cp      CELL_WHITE_MAN
        jr      z, .up
        ld      a, e
        add     a, GO_DOWN_LEFT
        ld      l, a
        hop_over
        inc     l
        hop_over
        bit     CELL_KING_BIT, d
        jr      z, .followed
.up:    ld      a, e
        add     a, GO_UP_RIGHT
        ld      l, a
        hop_over
        dec     l
        hop_over
.followed:
        ld      a, b
        or      a
        jr      z, .undo
        node_count_spend WORK_JUMP
        ld      h, high(grid)
        ld      l, e
        push    hl
        exx
        push    de
        push    bc
        exx
        ld      a, e
        cell_is_inland
        jr      nc, .crown
.lands: ld      (hl), d
        ld      a, e
        xor     d
        ld      c, a
        lane_toggle
        ld      a, (bc)
        exx
        sub     e
        margin_pass
        ld      a, b
        sub     1
        adc     a, 0                    ; jumps go on at depth 0
        ld      b, a
        ld      a, c
        xor     SIDE_MASK | 1 << NODE_JUMPED
        ld      c, a
        ld      d, 0
        inc     ix
        call    scout.swapped
        dec     ix
        ld      h, high(grid)
        grid_undo
        exx
        pop     bc
        pop     de
        exx
        pop     hl
        ld      (hl), 0
.undo:  exx
        pop     hl
        exx
        grid_undo
        grid_undo
        ret
.crown: set     CELL_KING_BIT, d
        call    node_crown
        jr      .lands

; Jump on over an opponent's piece, if the cell beyond is vacant. After a cut-off it goes
; straight to the end of the scout_hop that called it.
; in:   hl = its cell, d = the jumper, e = where that stands
; out:  b = 0 if it jumped
; uses: af, af'
scout_hop_again:
        push    de
        ld      a, l
        add     a, a
        sub     e
        ld      e, a
        ld      d, h
        ld      a, (de)
        or      a
        ld      a, e
        pop     de
        ret     nz
        push    de
        push    hl
        ld      e, a
        work_spend WORK_HOP_AGAIN
        call    scout_hop
        pop     hl
        pop     de
        jr      c, .cut
        ld      a, d
        cpl
        and     SIDE_MASK
        ld      c, a
        ld      b, 0
        ret
.cut:   pop     bc
        jr      scout_hop.undo
