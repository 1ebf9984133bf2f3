; Finding the jumps. The lanes show which pieces may be open to one; the cells then follow it.
;
; A seam is the pair of columns that straddles two lanes. All its left-hand neighbours are in
; one lane and all its right-hand neighbours in the next, and the three seams hold every square
; that can be jumped.

        include "engine.inc"

        section engine_variables, uncontended, uninit

jumps_victims:  ds      3               ; a byte for each seam
jumps_count:    ds      1
jumps_most:     ds      1               ; the captures of the first of the longest jumps,
jumps_longest:  ds      2               ; and its record
list_top:       ds      2

; The victims in one seam of forward jumps. The parameters are registers that hold the lanes
; to its left and right.
; in:   h = the left lane's vacant squares, moved two rows back
; out:  a = the victims, h likewise for the right lane
; uses: f, l, left_foe
seam_forward macro back, ahead, left_own, left_foe, right_own, right_foe
        ld      a, left_foe
        xor     right_foe
        and     LANE_EVEN_ROWS
        xor     right_foe
        ld      left_foe, a
        ld      a, h
        and     right_own
        ld      l, a
        lane_vacant back, right_own, right_foe
        and     left_own
        or      l
        ahead
        and     left_foe
        and     LANE_INNER_ROWS         ; drops whatever the rotations wrapped round
        endm

lane_vacant macro back, own, foe
        ld      a, own
        or      foe
        cpl
        back
        back
        ld      h, a
        endm

; Likewise for jumps both ways. With the mover's lane moved two rows up, a backward jump looks
; like a forward one by the vacant square.
; in:   h = the left lane's vacant squares
; out:  a = the victims, h likewise for the right lane
; uses: f, l, left_own, left_foe
seam_both macro left_own, left_foe, right_own, right_foe
        ld      a, left_foe
        xor     right_foe
        and     LANE_EVEN_ROWS
        xor     right_foe
        and     LANE_INNER_ROWS
        ld      left_foe, a
        ld      a, h
        rrca
        rrca
        and     right_own
        ld      l, a
        ld      a, right_own
        rrca
        rrca
        and     h
        or      l
        ld      l, a
        ld      a, right_own
        or      right_foe
        cpl
        ld      h, a
        rrca
        rrca
        and     left_own
        or      l
        ld      l, a
        ld      a, left_own
        rrca
        rrca
        and     h
        or      l
        rlca
        and     left_foe
        endm

; All three seams, for one side. The lanes pass through bc and de in turn, Red in c and e.
victims_forward macro back, ahead, own_bc, foe_bc, own_de, foe_de
        lane_vacant back, own_bc, foe_bc
        seam_forward back, ahead, own_bc, foe_bc, own_de, foe_de
        ld      (jumps_victims), a
        ld      bc, (grid_lanes + 4)
        seam_forward back, ahead, own_de, foe_de, own_bc, foe_bc
        ld      (jumps_victims + 1), a
        ld      de, (grid_lanes + 6)
        seam_forward back, ahead, own_bc, foe_bc, own_de, foe_de
        victims_end
        endm

victims_both macro own_bc, foe_bc, own_de, foe_de
        work_spend WORK_BACKWARD
        ld      a, b
        or      c
        cpl
        ld      h, a
        seam_both own_bc, foe_bc, own_de, foe_de
        ld      (jumps_victims), a
        ld      bc, (grid_lanes + 4)
        seam_both own_de, foe_de, own_bc, foe_bc
        ld      (jumps_victims + 1), a
        ld      de, (grid_lanes + 6)
        seam_both own_bc, foe_bc, own_de, foe_de
        victims_end
        endm

victims_end macro
        ld      c, a
        ld      hl, (jumps_victims)
        or      h
        or      l
        ret
        endm

        section engine_code, uncontended

; Find the pieces that have one of the mover's on one side and a vacant square on the other.
; Backward jumps count only if the mover has been crowned, and then whichever piece it is.
; in:   a = the node's flags
; out:  l, h, c = the victims in each seam; z if there are none
; uses: af, b, de
jumps_find_victims:
        ld      bc, (grid_lanes)
        ld      de, (grid_lanes + 2)
        rrca
        jp      nc, .white
        and     1 << (NODE_RED_CROWNED - 1)
        jr      nz, .red_kings
        victims_forward rrca, rlca, c, b, e, d
.red_kings:
        victims_both c, b, e, d
.white: and     1 << (NODE_WHITE_CROWNED - 1)
        jr      nz, .white_kings
        victims_forward rlca, rrca, b, c, d, e
.white_kings:
        victims_both b, c, d, e

; Append a record to the lists for every jump over the victims.
; in:   l, h, c = from jumps_find_victims
; out:  a = jumps_count, and z if that is 0; jumps_longest
; uses: f, bc, de, hl
jumps_list:
        ld      de, 0
        ld      (jumps_count), de       ; and jumps_most
        push    bc
        push    hl
        ld      a, l
        or      a
        call    nz, jumps_in_seam
        pop     af
        or      a
        ld      d, 1
        call    nz, jumps_in_seam
        pop     bc
        ld      a, c
        or      a
        ld      d, 2
        call    nz, jumps_in_seam
        ld      a, (jumps_count)
        or      a
        ret

; Step l by an amount, as cheaply as may be.
; uses: af
cell_add macro amount
        if      amount == 1
        inc     l
        elseif  amount == -1
        dec     l
        else
        ld      a, l
        add     a, amount
        ld      l, a
        endif
        endm

; Go to the cell at which a jump in some direction would begin, and begin it if it is the mover's.
jump_from macro amount, direction
        cell_add amount
        ld      a, (hl)
        and     c
        ld      a, direction
        call    nz, jumps_begin
        endm

; List the jumps over one seam's victims.
; in:   a = the victims, d = the seam
; uses: af, bc, de, hl
jumps_in_seam:
        ld      e, a
        exx
        ld      a, c
        exx
        and     SIDE_MASK
        ld      c, a
.victim:
        work_spend WORK_VICTIM
        ld      l, e
        ld      h, high(grid_first)
        ld      a, e
        dec     a
        and     e
        ld      e, a                    ; the rest
        xor     l
        and     LANE_ODD_ROWS
        add     a, 255                  ; carry for an odd row, which is in the right-hand lane
        ld      a, (hl)
        adc     a, d
        sub     GO_DOWN_LEFT
        ld      l, a
        ld      h, high(grid)
        ld      a, (hl)
        and     c
        ld      a, GO_DOWN_LEFT
        call    nz, jumps_begin
        jump_from GO_DOWN_LEFT - GO_DOWN_RIGHT, GO_DOWN_RIGHT
        jump_from GO_DOWN_RIGHT - GO_UP_RIGHT, GO_UP_RIGHT
        jump_from GO_UP_RIGHT - GO_UP_LEFT, GO_UP_LEFT
        inc     e
        dec     e
        jr      nz, .victim
        ret

; List the jumps that begin one way from a cell, if its piece can go that way. The piece is
; lifted meanwhile, so that a king may come back to where it began.
; in:   hl = the cell, a = the direction, c = the mover's side
; uses: af, b
jumps_begin:
        ld      b, (hl)
        bit     CELL_KING_BIT, b
        jr      nz, .goes
        xor     b                       ; this bit is set in White's pieces and in upward directions
        bit     CELL_WHITE_BIT, a
        ret     nz
        xor     b
.goes:  push    hl
        push    de
        push    bc
        ld      (hl), 0
        ld      e, l
        ld      d, b
        ld      (grid_draft + MoveRecord.from), de
        ld      d, a
        add     a, l
        ld      l, a
        ld      a, c
        xor     SIDE_MASK
        ld      c, a
        ld      a, d
        ld      de, grid_draft + MoveRecord
        call    jumps_hop
        pop     bc
        pop     de
        pop     hl
        ld      (hl), b
        ret

; Go to a neighbouring cell, and hop over it if it is the opponent's.
jump_over macro amount, direction
        cell_add amount
        ld      a, (hl)
        and     c
        ld      a, direction
        call    nz, jumps_hop
        endm

; Hop over a piece if the cell beyond is vacant, and list every way to finish the jump.
; in:   hl = its cell, a = the direction, b = the jumper, c = the opponent's side,
;       de = the end of the draft
; uses: af
jumps_hop:
        push    hl
        add     a, l
        ld      l, a
        ld      a, (hl)
        or      a
        jr      z, .lands
        pop     hl
        ret
.lands: ld      a, l
        pop     hl
        push    hl
        ex      de, hl
        ld      (hl), e
        ex      de, hl
        inc     e
        ex      af, af'
        ld      a, (hl)
        ld      (de), a
        inc     e
        ld      (hl), 0                 ; so that it is not jumped twice
        work_spend WORK_HOP
        ex      af, af'
        ld      l, a
        ld      a, (jumps_count)
        push    af
        ld      a, b
        cp      CELL_WHITE_MAN
        jr      z, .up
        jump_over GO_DOWN_LEFT, GO_DOWN_LEFT
        jump_over GO_DOWN_RIGHT - GO_DOWN_LEFT, GO_DOWN_RIGHT
        cell_add -GO_DOWN_RIGHT
        bit     CELL_KING_BIT, b
        jr      z, .followed
.up:    jump_over GO_UP_RIGHT, GO_UP_RIGHT
        jump_over GO_UP_LEFT - GO_UP_RIGHT, GO_UP_LEFT
        cell_add -GO_UP_LEFT
.followed:
        ld      a, l
        pop     hl                      ; h = the count before
        ld      l, a
        ld      a, (jumps_count)
        cp      h
        call    z, jumps_record         ; it went no further
        pop     hl
        dec     e
        ld      a, (de)
        ld      (hl), a
        dec     e
        ret

; Append the draft to the lists.
; in:   a = jumps_count, l = the last landing, b = the jumper, de = the end of the draft
; uses: af, hl
jumps_record:
        inc     a
        ld      (jumps_count), a
        ld      h, b
        ld      a, l
        cell_is_inland
        jr      c, .becomes
        set     CELL_KING_BIT, h
.becomes:
        ld      (grid_draft + MoveRecord.to), hl
        push    bc
        push    de
        ld      a, e
        sub     GRID_DRAFT
        ld      c, a
        ld      b, 0
        sub     MoveRecord
        rrca
        ld      de, (list_top)
        ld      hl, jumps_most
        cp      (hl)
        jr      c, .copy
        jr      z, .copy
        ld      (hl), a
        ld      (jumps_longest), de
.copy:  ld      hl, grid_draft
        ld      (hl), a
        ldir
        ld      (list_top), de
        pop     de
        pop     bc
        add     a, WORK_RECORD
        work_spend_a
        ret
