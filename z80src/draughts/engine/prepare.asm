; Setting up the evaluation for a search, from the position at its root.

        include "engine.inc"

TRADE_BONUS     equ     40              ; added to each piece of the side that has fewer
KINGS_TRADE_BONUS equ   80              ; in place of that, as the win is to force a trade,
FEW_KINGS       equ     5               ; with so few pieces and all of them kings
APPROACH_BONUS  equ     6               ; for each step that the other's kings come nearer,
EVAL_NEAR       equ     2               ; until they are this close
EVAL_FAR        equ     7

        section engine_variables, uncontended, uninit

eval_counts:    ds      2               ; Red's pieces and White's
eval_trade_bonus: ds    1

        section engine_code, uncontended

; A search from more pieces than each of these uses the next phase. They allow for the two or so
; that are traded on the way to the leaves.
eval_phase_limits:
        db      9, 14, 19, DARK_SQUARES

; Fill the evaluation's tables, and give the root its margin.
; uses: af, af', bc, de, hl, hl'
eval_prepare:
        push    iy
        call    eval_count
        call    eval_find_phase
        push    hl
        call    eval_fill_values
        pop     hl
        ld      de, PhaseWeights.turn
        add     hl, de
        ld      a, (hl)
        ld      (eval_turn), a
        inc     hl
        call    eval_prepare_formation
        call    eval_root_margin
        ld      hl, (eval_counts)
        ld      a, l
        cp      h
        ld      bc, CELL_RED_MAN << 8 | CELL_WHITE_MAN
        jr      nc, .leader
        ld      bc, CELL_WHITE_MAN << 8 | CELL_RED_MAN
.leader:
        call    nz, eval_mop_up
        pop     iy
        ret

; Count each side's pieces.
; out:  eval_counts, and l and h the same
; uses: af, b, de
eval_count:
        ld      hl, 0
        ld      de, grid
        ld      b, CELL_MASK + 1
.cell:  ld      a, (de)
        inc     e
        rrca
        jr      nc, .not_red
        inc     l
.not_red:
        rrca
        jr      nc, .next
        inc     h
.next:  djnz    .cell
        ld      (eval_counts), hl
        ret

; in:   l, h = the counts
; out:  hl = the PhaseWeights, and eval_has_formation
; uses: af, bc, de
eval_find_phase:
        ld      a, l
        add     a, h
        ld      c, a
        ld      a, (eval_phase_limits)
        cp      c
        sbc     a, a
        ld      (eval_has_formation), a
        ld      hl, eval_weights
        ret     nc
        ld      hl, eval_weights + ENDING_BYTES
        ld      de, eval_phase_limits + 1
.phase: ld      a, (de)
        cp      c
        ret     nc
        inc     de
        push    de
        ld      de, PhaseWeights
        add     hl, de
        pop     de
        jr      .phase

; Fill eval_values. White's are Red's with the board turned round.
; in:   hl = PhaseWeights
; uses: af, bc, de, hl, iy
eval_fill_values:
        ld      d, high(eval_values)
        ld      c, 0
        call    .kind
        ld      c, CELL_KING
.kind:  ld      iy, grid_places
        ld      b, DARK_SQUARES
.place: ld      a, (iy + 1)
        xor     c
        xor     CELL_RED_MAN
        ld      e, a
        ld      a, (hl)
        ld      (de), a
        ld      a, CELL_TURNED
        sub     (iy + 1)
        xor     c
        xor     CELL_WHITE_MAN
        ld      e, a
        ld      a, (hl)
        ld      (de), a
        inc     hl
        inc     iy
        inc     iy
        djnz    .place
        ret

; Add up the pieces' values.
; out:  hl' = the margin, with no null window open
; uses: af, bc, de, hl
eval_root_margin:
        ld      hl, 0
        ld      de, grid + CELL_MASK
.cell:  ld      a, (de)
        and     SIDE_MASK
        jr      z, .next
        ld      a, (de)
        xor     e
        ld      c, a
        ld      b, high(eval_values)
        ld      a, (bc)
        bit     CELL_WHITE_BIT, c
        ld      c, a
        ld      b, 0
        jr      z, .red
        sbc     hl, bc                  ; the xor cleared the carry
        jr      .next
.red:   add     hl, bc
.next:  dec     e
        jr      nz, .cell
        push    hl
        exx
        pop     hl
        bit     0, c
        jr      nz, .done
        call    node_negate
        dec     hl                      ; White's beta is 1
.done:  exx
        ret

; Mop-up terms, which make the side with more pieces want to trade, and to bring its kings up. Only
; changes in value reach the margin, so the root's own score stays as it was.
; in:   b = the leader's man, c = the other's
; uses: af, af', de, hl, iy
eval_mop_up:
        call    eval_choose_trade_bonus
        ld      iy, grid_places
        ld      h, high(eval_values)
        ld      a, DARK_SQUARES
.place: push    af
        and     3
        call    z, work_pause_if_pondering
        ld      a, (iy + 1)
        xor     c
        ld      l, a
        ld      a, (eval_trade_bonus)
        call    .raise
        set     CELL_KING_BIT, l
        ld      a, (eval_trade_bonus)
        call    .raise
        ld      a, (iy + 1)
        xor     b
        or      CELL_KING
        ld      l, a
        call    eval_nearest
        ld      e, a
        ld      a, EVAL_FAR
        sub     e
        ld      e, a
        xor     a
        rept    APPROACH_BONUS
        add     a, e
        endr
        call    .raise
        inc     iy
        inc     iy
        pop     af
        dec     a
        jr      nz, .place
        ret
.raise: add     a, (hl)
        ld      (hl), a
        ret     nc
        ld      (hl), 255
        ret

; uses: af, hl
eval_choose_trade_bonus:
        ld      a, TRADE_BONUS
        ld      (eval_trade_bonus), a
        ld      hl, (eval_counts)
        ld      a, l
        add     a, h
        cp      FEW_KINGS + 1
        ret     nc
        ld      hl, grid + CELL_MASK
.cell:  ld      a, (hl)
        and     CELL_KING | SIDE_MASK
        dec     a
        cp      SIDE_MASK
        ret     c                       ; a man
        dec     l
        jr      nz, .cell
        ld      a, KINGS_TRADE_BONUS
        ld      (eval_trade_bonus), a
        ret

; The steps that a king needs from a square to the nearest of one side's pieces.
; in:   (iy) = the square, c = the side's man
; out:  a = the steps, from EVAL_NEAR to EVAL_FAR
; uses: f, af', de
eval_nearest:
        push    bc
        push    hl
        ld      a, EVAL_FAR
        ex      af, af'
        ld      a, c
        and     SIDE_MASK
        ld      c, a
        ld      b, DARK_SQUARES
        ld      hl, grid_places + 1
.place: ld      e, (hl)
        ld      d, high(grid)
        ld      a, (de)
        and     c
        call    nz, .prey
        inc     hl
        inc     hl
        djnz    .place
        pop     hl
        pop     bc
        ex      af, af'
        cp      EVAL_NEAR
        ret     nc
        ld      a, EVAL_NEAR
        ret
.prey:  dec     hl
        ld      d, SQUARE_ROW
        call    .apart
        rrca
        rrca
        rrca
        push    af
        ld      d, SQUARE_COLUMN
        call    .apart
        inc     hl
        pop     de
        cp      d
        jr      c, .further
        ld      d, a
.further:
        ex      af, af'
        cp      d
        jr      c, .nearest
        ld      a, d
.nearest:
        ex      af, af'
        ret
.apart: ld      a, (hl)                 ; in the field that d masks
        and     d
        ld      e, a
        ld      a, (iy)
        and     d
        sub     e
        ret     nc
        neg
        ret
