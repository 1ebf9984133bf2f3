; The search with a null window, where nearly all the time goes. It answers only yes or no:
; does the score reach beta? So it keeps no scores at all, just the margin.
;
; A node returns carry if it falls short, which is just when the move into it causes a cut-off.

        include "engine.inc"
        include "seams.inc"

LAZY_MARGIN     equ     45              ; the formation seldom outweighs a margin of this much
STAND_PAT_MARGIN equ     90             ; nor does a forced jump often lose this much
SCOUT_PICKS     equ     3               ; steps chosen by their history,
SCOUT_PICK_DEPTH equ    2               ; from this depth on
SCOUT_TT_DEPTH  equ     3
        assert  SCOUT_TT_DEPTH <= SHORTEST_CYCLE

; Try the jumps in a seam if the macro before found victims there.
seam_jumps macro seam, routine
        ld      l, seam
        call    nz, routine
        endm

; Try all the jumps of one side. The lanes pass through bc and de in turn, Red in c and e.
jumps_forward macro routine, back, ahead, own_bc, foe_bc, own_de, foe_de
        lane_landings back, own_bc, foe_bc
        seam_forward back, ahead, own_bc, foe_bc, own_de, foe_de
        seam_jumps 0, routine
        ld      bc, (grid_lanes + 4)
        seam_forward back, ahead, own_de, foe_de, own_bc, foe_bc
        seam_jumps 1, routine
        ld      de, (grid_lanes + 6)
        seam_forward back, ahead, own_bc, foe_bc, own_de, foe_de
        seam_jumps 2, routine
        endm

jumps_both macro own_bc, foe_bc, own_de, foe_de
        work_spend WORK_BACKWARD
        seam_both own_bc, foe_bc, own_de, foe_de
        seam_jumps 0, scout_seam_both
        ld      bc, (grid_lanes + 4)
        seam_both own_de, foe_de, own_bc, foe_bc
        seam_jumps 1, scout_seam_both
        ld      de, (grid_lanes + 6)
        seam_both own_bc, foe_bc, own_de, foe_de
        seam_jumps 2, scout_seam_both
        endm

; In scout_find_cutoff, try the step at de unless it has had its turn, and go on to the next.
listed_step macro
        ld      a, (de)
        cp      iyl
        jr      z, .next
        cp      iyh
        jr      z, .next
        push    bc
        push    de
        ld      c, a
        call    scout_step
        pop     de
        pop     bc
        jr      c, .cut
.next:  inc     de
        endm

        section engine_code, uncontended

; Scout the node. Jumps are searched even when no depth is left: that is the quiescence search.
; out:  carry if its score falls short of beta
; uses: af, af', bc, de, hl, b', c', e'
scout:  exx
.swapped:                               ; for callers that have the node's registers to hand
        ld      a, d
        cp      SHORTEST_CYCLE
        jr      nc, .quiet
.open:  ld      a, h
        or      a
        jr      z, .near
        jp      m, .seek
        ld      a, STAND_PAT_MARGIN
.ahead: ex      af, af'                 ; reduce to half the depth, unless proving a win
        ld      a, (node_proving)
        or      a
        jr      nz, .seek
        srl     b
        jr      nz, .seek
        ex      af, af'
        cp      STAND_PAT_MARGIN
        jr      c, .seek
        exx
        ret
.quiet: inc     b                       ; a leaf does not look for repetitions
        dec     b
        jr      z, .open
        exx
        call    node_is_drawn
        exx
        jr      nz, .open
        exx
        ld      hl, 0
        jp      scout_settle
.near:  ld      a, l
        cp      LAZY_MARGIN
        jr      nc, .ahead
.seek:  ld      a, c
        exx
        ld      bc, (grid_lanes)
        ld      de, (grid_lanes + 2)
        rrca
        jp      nc, .white
        and     1 << (NODE_RED_CROWNED - 1)
        jr      nz, .red_kings
        jumps_forward scout_seam_red, rrca, rlca, c, b, e, d
        jp      .sought
.red_kings:
        jumps_both c, b, e, d
        jp      .sought
.white_kings:
        jumps_both b, c, d, e
        jp      .sought
.white: and     1 << (NODE_WHITE_CROWNED - 1)
        jp      nz, .white_kings
        jumps_forward scout_seam_white, rlca, rrca, b, c, d, e
.sought:
        exx
        bit     NODE_JUMPED, c
        jr      nz, .short
        ld      a, b
        or      a
        jr      nz, scout_steps
.leaf:  ld      a, l
        add     a, LAZY_MARGIN
        ld      b, a
        ld      a, h
        adc     a, 0
        jr      nz, .clear
        ld      a, b
        cp      2 * LAZY_MARGIN
        exx
        ret     nc
        eval_formation_if_any
        exx
        ld      b, a                    ; the sign of margin + formation
        add     a, l
        ld      a, h
        adc     a, 0
        rl      b
        sbc     a, 0
.clear: exx
        rla
        ret
.short: exx
        scf
        ret

; Compare a final score with beta.
; in:   hl = the score
; out:  carry if it falls short
; uses: af, de, hl
scout_settle:
        ex      de, hl
        call    node_beta
        ex      de, hl
        jp      node_compare

; Scout the node's steps, with the table's help if it is deep enough.
; in:   the node's registers are to hand
; out:  carry if its score falls short of beta
; uses: af, af', bc, de, hl
scout_steps:
        node_has_room
        jr      nc, scout.leaf
        ld      a, b
        exx
        push    iy
        ld      iyl, 0
        cp      SCOUT_TT_DEPTH
        jr      nc, .deep
        work_spend WORK_BRANCH
        call    scout_find_cutoff
        pop     iy
        jr      c, .cut
        jr      z, .no_move
        scf
        ret
.cut:   call    order_update_history
        or      a
        ret
.deep:  work_spend WORK_BRANCH + WORK_PROBE
        exx                             ; coming back here takes two kings and four half moves
        ld      a, c
        exx
        and     1 << NODE_RED_CROWNED | 1 << NODE_WHITE_CROWNED
        cp      1 << NODE_RED_CROWNED | 1 << NODE_WHITE_CROWNED
        call    z, node_store_position
        call    tt_key
        push    hl
        push    bc
        call    tt_probe
        jr      nz, .search
        ld      iyl, a
        call    tt_cutoff
        jr      z, .settled
.search:
        call    scout_find_cutoff
        jr      c, .reached
        jr      z, .stuck
        ld      a, iyl
        push    af
        jr      .store
.reached:
        push    af
        call    order_update_history
.store: call    node_beta
        call    score_to_tt
        ex      de, hl
        pop     af
        pop     bc
        pop     hl
        push    af
        push    af
        ex      af, af'
        pop     af
        call    tt_store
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

; Try the table's move and the killer before listing anything; then the steps with the best
; history; then the rest.
; in:   iyl = the table's move
; out:  carry and a = its code for a cut-off; else z if there is no step
; uses: af, af', bc, de, hl, iyh
scout_find_cutoff:
        ld      a, (ix + GRID_KILLERS)
        ld      iyh, a
        ld      a, iyl
        or      a
        jr      z, .killer
        call    scout_step_if_legal
        ld      a, iyl
        ret     c
.killer:
        ld      a, iyh
        cp      iyl
        jr      z, .list
        call    scout_step_if_legal
        ld      a, iyh
        ret     c
.list:  call    steps_list
        ret     z
        push    de
        ld      b, a
        exx
        ld      a, b
        exx
        cp      SCOUT_PICK_DEPTH
        jr      c, .step
        ld      c, SCOUT_PICKS
.pick:  call    order_pick
        listed_step
        dec     b
        jr      z, .short
        dec     c
        jr      nz, .pick
.step:  listed_step
        djnz    .step
.short: or      0xFF
.cut:   ld      a, (de)
        pop     hl
        ld      (list_top), hl
        ret
