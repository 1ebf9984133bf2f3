; What every kind of node does: making a recorded move, seeing a draw, and keeping its margin.

        include "engine.inc"

        section engine_variables, uncontended, uninit

; What each side must reach. The two always add up to 1, so making a move complements the margin.
; Outside a scout they are 0 and 1.
node_betas:     ds      4
node_proving:   ds      1               ; not 0 if they are a proved win and loss

; Set down or lift the piece of a (cell, piece) pair.
; in:   hl = the pair, d = high(grid)
; out:  hl = the next pair, bc = the piece's entry in grid_bit_of
; uses: af, e
pair_toggle macro
        ld      e, (hl)
        inc     hl
        ld      a, (de)
        xor     (hl)
        ld      (de), a
        ld      a, e
        xor     (hl)
        inc     hl
        ld      c, a
        ld      b, high(grid_lane_of)
        ld      a, (bc)
        ld      e, a
        inc     b
        ld      a, (bc)
        ex      de, hl
        xor     (hl)
        ld      (hl), a
        ex      de, hl
        endm

; After pair_toggle, add the piece's value to the margin.
; uses: af, b, hl'
pair_gain macro
        inc     b
        ld      a, (bc)
        exx
        add     a, l
        ld      l, a
        adc     a, h
        sub     l
        ld      h, a
        exx
        endm

        section engine_code, uncontended

node_count_carry:
        inc     hl
        inc     (hl)
        ret     nz
        jr      node_count_carry

; Make a move, and count the node. The caller keeps the old node, and sets the depth.
; in:   hl = MoveRecord
; uses: af, af', bc, de, hl, and the node
node_make:
        ex      de, hl
        ld      hl, engine_nodes
        inc     (hl)
        call    z, node_count_carry
        ld      a, (de)
        assert  WORK_CAPTURE == 8
        add     a, a
        add     a, a
        add     a, a
        add     a, WORK_MAKE
        work_spend_a
        ex      de, hl
        ld      a, (hl)
        inc     hl
        or      a
        call    z, node_note_step
        ex      af, af'                 ; z, from either, if it is a quiet move
        ld      d, high(grid)
        pair_toggle
        inc     b
        ld      a, (bc)
        exx
        cpl                             ; margin - value = margin + ~value + 1
        scf
        adc     a, l
        ld      l, a
        jr      c, .lifted
        dec     h
.lifted:
        exx
        pair_toggle
        pair_gain
        bit     CELL_KING_BIT, c
        call    nz, node_crown
        ex      af, af'
        jr      z, .turn
        exx
        ld      d, 0
        exx
        or      a
        jr      z, .turn
.capture:
        ex      af, af'
        pair_toggle
        pair_gain
        ex      af, af'
        dec     a
        jr      nz, .capture
.turn:  inc     ixl
        exx
        ld      a, l
        cpl
        ld      l, a
        ld      a, h
        cpl
        ld      h, a
        ld      a, c
        xor     SIDE_MASK
        ld      c, a
        exx
        ret

; If a recorded step is a king's, count it as quiet and change the mark.
; in:   hl = the record's from
; out:  a = 0, and z if it is
; uses: f, bc, de, de'
node_note_step:
        push    hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ld      a, (hl)
        ld      h, high(hash_scramble)
        xor     d
        ld      l, a
        ld      c, (hl)
        ld      a, e
        xor     d
        ld      l, a
        ld      a, (hl)
        xor     c
        pop     hl
        exx
        xor     e
        ld      e, a
        inc     d
        exx
        ld      a, d
        cpl
        and     CELL_KING
        ld      a, 0
        ret

; Note that the side to move has a king.
; uses: af, c'
node_crown:
        exx
        ld      a, c
        and     SIDE_MASK
        assert  SIDE_RED << 2 == 1 << NODE_RED_CROWNED
        add     a, a
        add     a, a
        or      c
        ld      c, a
        exx
        ret

; Take a move back off the grid. The caller restores the node.
; in:   hl = MoveRecord
; out:  hl = the next record
; uses: af, af', bc, de
node_unmake:
        dec     ixl
        ld      a, (hl)
        inc     hl
        add     a, 2
        ld      d, high(grid)
.pair:  ex      af, af'
        pair_toggle
        ex      af, af'
        dec     a
        jp      nz, .pair
        ret

; Lift an opponent's piece and gain its value. A second call puts it back, leaving the caller to
; restore the node.
; in:   hl = a (cell, piece) pair
; uses: af, bc, de, hl, hl', d'
node_huff:
        ld      d, high(grid)
        pair_toggle
        pair_gain
        exx
        ld      d, 0
        exx
        ret

; Keep the position at its place in the line, so that a repetition of it will be seen.
; uses: af, bc, de, hl
node_store_position:
        work_spend WORK_STORE_POSITION
        ld      a, (line_root)
        add     a, ixl
        ld      c, a
        rrca                            ; each side's marks are together, for cpdr
        add     a, GRID_MARKS
        ld      l, a
        ld      h, high(grid)
        exx
        ld      a, e
        exx
        ld      (hl), a
        ld      l, c
        call    node_line_lanes
        ex      de, hl
        rept    LANE_BYTES
        ldi
        endr
        ret

; in:   l = a place in the line
; out:  hl = its lanes, de = the grid's
; uses: f
node_line_lanes:
        sla     l
        ld      h, 0
        add     hl, hl
        add     hl, hl
        ld      de, line_lanes
        add     hl, de
        ld      de, grid_lanes
        ret

; Whether the position is the one at a place in the line. While only kings step, the lanes are
; enough to tell.
; in:   l = the place
; out:  z if it is
; uses: af, b, de, hl
node_matches:
        call    node_line_lanes
        ld      b, LANE_BYTES
.lane:  ld      a, (de)
        cp      (hl)
        ret     nz
        inc     e
        inc     hl
        djnz    .lane
        xor     a
        ret

; Whether the forty moves are up, or the position has stood before: what can be repeated once
; can be repeated twice.
; in:   a = the node's quiet, which is SHORTEST_CYCLE or more
; out:  z if so
; uses: af, bc, de, hl
node_is_drawn:
        cp      QUIET_LIMIT
        jr      c, .recall
        xor     a
        ret
.recall:
        srl     a
        ld      c, a
        dec     c                       ; every second place, from four back
        srl     a
        ld      b, a
        srl     a
        add     a, b
        add     a, WORK_REPETITION
        work_spend_a
        ld      b, 0
        ld      a, (line_root)
        add     a, ixl
        sub     SHORTEST_CYCLE
        rrca
        add     a, GRID_MARKS
        ld      l, a
        ld      h, high(grid)
.seek:  exx
        ld      a, e
        exx
        cpdr
        ret     nz
        push    hl
        ld      a, l
        sub     GRID_MARKS - 1
        rlca
        ld      l, a
        call    node_matches
        pop     hl
        ret     z
        ld      b, 0
        inc     c
        dec     c
        jr      nz, .seek
        inc     c
        ret

; out:  hl = the beta of the side to move
; uses: af
node_beta:
        exx
        ld      a, c
        exx
        ld      hl, (node_betas)
        rrca
        ret     c
        ld      hl, (node_betas + 2)
        ret

; out:  hl = the balance of the side to move
; uses: af, de
node_balance:
        call    node_beta
        exx
        push    hl
        exx
        pop     de
        add     hl, de
        ret

; Give the side to move a beta for a scout.
; in:   hl = beta
; uses: af, bc, de, hl, hl'
node_open_null_window:
        ld      b, h
        ld      c, l
        call    node_balance
        or      a
        sbc     hl, bc
        push    hl
        exx
        pop     hl
        ld      a, c
        exx
        ld      h, b
        ld      l, c
        rrca
        call    nc, node_other_beta
        jr      node_set_betas

; Set the betas back after a scout. The caller restores the margin.
; uses: af, hl
node_close_null_window:
        ld      hl, 0
node_set_betas:
        ld      (node_betas), hl
        call    node_is_proved
        ccf
        sbc     a, a
        ld      (node_proving), a
        call    node_other_beta
        ld      (node_betas + 2), hl
        ret

; hl = 1 - hl, and hl = -hl.
; uses: nothing
node_other_beta:
        dec     hl
node_negate:
        push    af
        xor     a
        sub     l
        ld      l, a
        sbc     a, a
        sub     h
        ld      h, a
        pop     af
        ret

; in:   hl = a score
; out:  no carry if it is a proved win or loss
; uses: af
node_is_proved:
        ld      a, h
        add     a, SCORE_PROVED_PAGE
        cp      2 * SCORE_PROVED_PAGE
        ret

; Compare two scores.
; out:  carry if hl < de
; uses: af
node_compare:
        ld      a, l
        sub     e
        ld      a, h
        sbc     a, d
        rla                             ; scores are too small to overflow
        ret

; out:  hl = the score when the side to move cannot
; uses: af
node_lost:
        ld      a, ixl
        add     a, low(-SCORE_WIN)
        ld      l, a
        adc     a, high(-SCORE_WIN)
        sub     l
        ld      h, a
        ret
