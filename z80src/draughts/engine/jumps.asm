; Listing the jumps as records, for the nodes that need a whole list of moves.

        include "engine.inc"
        include "seams.inc"

        section engine_variables, uncontended, uninit

jumps_count:    ds      1
list_top:       ds      2

        section engine_code, uncontended

; Append a record to the lists for every jump, in the order in which the scout finds them.
; out:  a = the count, and z if that is 0
; uses: f, af', bc, de, hl
jumps_list:
        xor     a
        ld      (jumps_count), a
        ld      d, a
        exx
        ld      a, c
        exx
        and     SIDE_MASK
        ld      c, a
        assert  SIDE_RED == 1
        and     1                       ; the opponent's byte of each lane
        add     a, GRID_LANES
.seam:  push    af
        ld      l, a
        ld      h, high(grid)
        ld      b, (hl)
        inc     l
        inc     l
        seam_pieces b, (hl)
        and     LANE_INNER_ROWS
        call    nz, jumps_in_seam
        pop     af
        inc     d
        add     a, 2
        cp      GRID_LANES + LANE_BYTES - 2
        jr      c, .seam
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

; List the jumps over one seam's pieces.
; in:   a = the pieces, d = the seam, c = the mover's side
; uses: af, af', b, e, hl
jumps_in_seam:
        ld      e, a
.victim:
        work_spend WORK_VICTIM
        ld      a, e
        seam_take e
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
        ld      hl, grid_draft
        ld      (hl), a
        ldir
        ld      (list_top), de
        pop     de
        pop     bc
        add     a, WORK_RECORD
        work_spend_a
        ret
