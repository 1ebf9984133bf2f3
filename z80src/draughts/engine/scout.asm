; The search with a null window, where nearly all the time goes. It answers only yes or no:
; does the score reach beta? So it keeps no scores at all, just the margin.
;
; A node returns carry if it falls short, which is just when the move into it causes a cut-off.

        include "engine.inc"

SCOUT_MARGIN    equ     45              ; the shape seldom outweighs a margin of this much
SCOUT_PICKS     equ     3               ; steps chosen by merit; the rest are late
SCOUT_LATE_DEPTH equ    3               ; from this depth, late steps are tried less deeply first
SCOUT_HASH_DEPTH equ    2

        section engine_code, uncontended

; Try a step that has not been listed, if it is legal here.
; in:   a = its code
; out:  carry for a cut-off
; uses: af, af', bc, de, hl
scout_guess:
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

; Make a step, scout it one less deep, and take it back. This is node_make without a record:
; what it overwrites goes on the stack, as words of (offset in grid, old byte).
; in:   c = its code
; out:  carry for a cut-off
; uses: af, af', bc, de, hl
scout_step:
        node_count
        work_spend WORK_STEP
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
        ld      e, a
        ex      af, af'
        ld      c, a
        ld      a, (bc)
        sub     e
        exx
        jr      nc, .gains
        dec     h
.gains: add     a, l
        cpl
        ld      l, a
        ld      a, h
        adc     a, 0
        cpl
        ld      h, a
        dec     b
        ld      a, c
        xor     SIDE_MASK
        ld      c, a
        exx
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
        inc     ix
        call    scout
        dec     ix
        ld      h, high(grid)
        rept    2
        pop     de
        ld      l, e
        ld      (hl), d
        endr
        node_restore
        pop     hl
        ld      (hl), 0
        pop     de
        ld      l, e
        ld      (hl), d
        ret
.crown: set     CELL_KING_BIT, d
        call    node_crown
        jp      .lands
.king:  inc     d
        ld      a, e
        exx
        ex      af, af'
        ld      a, l
        xor     d
        ld      e, l
        ld      l, a
        ld      h, high(hash_scramble)
        ex      af, af'
        xor     (hl)
        ld      l, c
        xor     (hl)
        exx
        ld      e, a
        exx
        ld      l, e
        ld      h, high(grid)
        jp      .lands

; Scout the node.
; out:  carry if its score falls short of beta
; uses: af, af', bc, de, hl, b'
scout:  exx
        ld      a, d
        cp      4
        jr      nc, .quiet
.open:  ld      a, c
        exx
        call    jumps_find_victims
        jr      nz, scout_jumps
.calm:  exx
        ld      a, h
        or      a
        jr      nz, .wide
        ld      a, l
        cp      SCOUT_MARGIN
        jr      nc, .ahead
.close: ld      a, b
        exx
        or      a
        jp      nz, scout_steps
        call    eval_shape
        exx
        ld      b, a                    ; the sign of margin + shape
        add     a, l
        ld      a, h
        adc     a, 0
        rl      b
        sbc     a, 0
        exx
        rla
        ret
.wide:  jp      p, .ahead
        inc     a
        jr      nz, .behind
        ld      a, l
        cp      -SCOUT_MARGIN
        jr      nc, .close
.behind:
        ld      a, b
        exx
        cp      1
        ret     c
        jp      scout_steps
.ahead: ld      a, b                    ; well ahead: half the depth will do, but not for a proof
        or      a
        jr      z, .halved
        ld      a, (node_proving)
        or      a
        jr      nz, .halved
        srl     b
.halved:
        ld      a, b
        exx
        or      a
        ret     z
        jp      scout_steps
.quiet: exx
        call    node_is_drawn
        exx
        jr      nz, .open
        exx
        ld      hl, 0
        ; falls through

; Compare a final score with beta.
; in:   hl = the score
; out:  carry if it falls short
; uses: af, de, hl
scout_settle:
        ex      de, hl
        call    node_beta
        ex      de, hl
        jp      node_compare

; Judge the node as a leaf, for want of room to search it.
scout_cramped:
        exx
        ld      b, 0
        exx
        jr      scout.calm

; Scout the node's jumps, even when no depth is left: the longest, and then the rest.
; in:   l, h, c = from jumps_find_victims
; out:  carry if its score falls short of beta
; uses: af, af', bc, de, hl, b'
scout_jumps:
        node_has_room
        jr      nc, scout_cramped
        ld      de, (list_top)
        push    de
        call    jumps_list
        jr      z, .none
        exx
        inc     b
        dec     b
        jr      z, .deepest
        dec     b
.deepest:
        exx
        ld      hl, (jumps_longest)
        dec     a
        jr      nz, .several
        call    scout_jump
.done:  pop     hl
        ld      (list_top), hl
        ccf
        ret
.none:  pop     de
        jp      scout.calm
.several:
        inc     a
        ld      b, a
        push    bc
        push    hl
        call    scout_jump
        pop     de
        pop     bc
        jr      c, .done
        pop     hl
        push    hl
.next:  push    bc
        push    de
        ld      a, l
        xor     e
        ld      c, a
        ld      a, h
        xor     d
        or      c
        jr      nz, .try
        call    moves_next_record       ; it has had its turn
        or      a
        jr      .tried
.try:   call    scout_jump
.tried: pop     de
        pop     bc
        jr      c, .done
        djnz    .next
        jr      .done

; Make a jump, scout it, and take it back.
; in:   hl = MoveRecord
; out:  carry for a cut-off, hl = the next record
; uses: af, af', bc, de
scout_jump:
        node_save
        push    hl
        call    node_make
        call    scout
        pop     hl
        push    af
        call    node_unmake
        pop     af
        node_restore
        ret

; Scout the node's steps, with the table's help if it is deep enough.
; out:  carry if its score falls short of beta
; uses: af, af', bc, de, hl
scout_steps:
        node_has_room
        jp      nc, scout_cramped
        work_spend WORK_BRANCH
        exx
        ld      a, c
        exx
        rrca
        ld      c, 1 << (NODE_RED_CROWNED - 1)
        jr      c, .crown
        ld      c, 1 << (NODE_WHITE_CROWNED - 1)
.crown: and     c
        jr      z, .remembered          ; without a king, the position cannot come again
        work_spend WORK_REMEMBER
        call    node_remember
.remembered:
        push    iy
        ld      iyl, 0
        exx
        ld      a, b
        exx
        cp      SCOUT_HASH_DEPTH
        jr      nc, .deep
        call    scout_find_cut
        pop     iy
        jr      c, .cut
        jr      z, .no_move
        scf
        ret
.cut:   call    order_reward
        or      a
        ret
.deep:  work_spend WORK_PROBE
        call    hash_key
        push    hl
        push    bc
        call    hash_probe
        jr      nz, .search
        ld      iyl, a
        call    hash_settles
        jr      z, .settled
.search:
        call    scout_find_cut
        jr      c, .reached
        jr      z, .stuck
        ld      a, iyl
        push    af
        jr      .store
.reached:
        push    af
        call    order_reward
.store: call    node_beta
        call    hash_from_node
        ex      de, hl
        pop     af
        pop     bc
        pop     hl
        push    af
        push    af
        ex      af, af'
        pop     af
        call    hash_store
        pop     af
        pop     iy
        ccf
        ret
.settled:
        pop     bc
        pop     hl
        pop     iy
        ret
.stuck: pop     bc
        pop     hl
        pop     iy
.no_move:
        call    node_lost
        jp      scout_settle

; Try the table's hint and the killer before listing anything; then the steps of most merit;
; then the rest, less deeply unless they surprise.
; in:   iyl = the hint
; out:  carry and a = its code for a cut-off; else z if there is no step
; uses: af, af', bc, de, hl, iyh
scout_find_cut:
        ld      a, (ix + GRID_KILLERS)
        ld      iyh, a
        ld      a, iyl
        or      a
        jr      z, .killer
        call    scout_guess
        ld      a, iyl
        ret     c
.killer:
        ld      a, iyh
        cp      iyl
        jr      z, .list
        call    scout_guess
        ld      a, iyh
        ret     c
.list:  call    steps_list
        ret     z
        push    de
        ld      b, a
        ld      c, 0                    ; the place in the list
.step:  ld      a, c
        cp      SCOUT_PICKS
        call    c, order_pick
        ld      a, (de)
        cp      iyl
        jr      z, .next
        cp      iyh
        jr      z, .next
        push    bc
        push    de
        ld      b, c
        ld      c, a
        exx
        ld      a, b
        exx
        cp      SCOUT_LATE_DEPTH
        jr      nc, .deep
.full:  call    scout_step
.tried: pop     de
        pop     bc
        jr      c, .cut
.next:  inc     de
        inc     c
        djnz    .step
        or      0xFF
.cut:   ld      a, (de)
        pop     hl
        ld      (list_top), hl
        ret
.deep:  ld      a, b
        cp      SCOUT_PICKS
        jr      c, .full
        push    bc
        exx
        dec     b
        exx
        call    scout_step
        exx
        inc     b
        exx
        pop     bc
        jr      c, .full
        jr      .tried
