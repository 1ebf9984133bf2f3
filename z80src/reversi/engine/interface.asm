; The engine's variables and entry points, with a first-legal-move chooser behind them.

        include "interface.inc"

        section engine_variables, uninit, page
engine_board:   ds      64
engine_side:    ds      1
engine_level:   ds      1
engine_options: ds      1
engine_seed:    ds      2
engine_hook:    ds      2
engine_move:    ds      1
engine_score:   ds      2
engine_depth:   ds      1
engine_verdict: ds      1
engine_nodes:   ds      4
engine_reports: ds      1
engine_scores:  ds      128

        section engine_entries
engine_init:
        ld      hl, engine_new_game
        ld      (engine_hook), hl
engine_new_game:
        or      a
        ret

engine_score_moves:
engine_think:
        ld      hl, 0
        ld      (engine_score), hl
        ld      (engine_depth), hl
        ld      (engine_nodes), hl
        ld      (engine_nodes+2), hl
        ld      a, MOVE_PASS
        ld      (engine_move), a
        ld      c, 63
.square:
        call    .legal
        ld      de, SCORE_NONE
        jr      nz, .store
        ld      d, e
        ld      a, c
        ld      (engine_move), a
.store: ld      hl, engine_scores
        ld      b, 0
        add     hl, bc
        add     hl, bc
        ld      (hl), e
        inc     hl
        ld      (hl), d
        dec     c
        jp      p, .square
        ld      hl, engine_depth
        inc     (hl)
        ld      hl, engine_reports
        inc     (hl)
        call    .hook
        ld      a, (engine_move)
        ret
.hook:  ld      hl, (engine_hook)
        jp      (hl)
.legal: ld      a, c
        call    .cell
        or      a
        ret     nz
        ld      a, (engine_options)
        and     OPTION_CLASSIC
        jr      z, .rays
        ld      hl, (engine_board+27)
        ld      de, (engine_board+35)
        irp     half, h, l, d, e
        ld      a, half
        or      a
        jr      z, .centre
        endr
.rays:  ld      de, 0xFFFF
.ray:   ld      a, c
        and     7
        ld      ixl, a
        ld      a, c
        rrca
        rrca
        rrca
        and     7
        ld      ixh, a
        ld      b, 0
.step:  ld      a, ixl
        add     a, e
        ld      ixl, a
        ld      a, ixh
        add     a, d
        ld      ixh, a
        or      ixl
        and     0xF8
        jr      nz, .turn
        ld      a, ixh
        add     a, a
        add     a, a
        add     a, a
        or      ixl
        call    .cell
        or      a
        jr      z, .turn
        inc     b
        ld      hl, engine_side
        cp      (hl)
        jr      nz, .step
        dec     b
        jr      z, .turn
        xor     a
        ret
.turn:  inc     e
        ld      a, e
        cp      2
        jr      nz, .ray
        ld      e, 0xFF
        inc     d
        ld      a, d
        cp      2
        jr      nz, .ray
        or      a
        ret
.centre:
        ld      a, c
        irp     middle, 27, 28, 35, 36
        cp      middle
        ret     z
        endr
        ret
.cell:  ld      hl, engine_board
        add     a, l
        ld      l, a
        ld      a, (hl)
        ret
