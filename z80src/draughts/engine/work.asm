; The levels, the clock, and the ways out of a search.

        include "engine.inc"

        section engine_variables, uncontended, uninit

work_limits:    ds      LevelLimits
work_units:     ds      1
work_carries:   ds      1               ; until the next tick
work_ticks:     ds      2               ; left; 0 when no search is running
work_caller_sp: ds      2
work_paused_sp: ds      2               ; 0 unless a pondered search is paused

        section engine_code, uncontended

level macro ticks, depth, noise
        dw      ticks
        db      depth, noise
        endm

work_levels:
        level   6, 2, 127
        level   15, 3, 31
        level   35, 5, 7
        level   90, 28, 0
        level   232, 28, 0
        level   560, 28, 0
        level   1405, 28, 0
        level   2815, 28, 0
        assert  $ - work_levels == (LEVEL_TIMED - LEVEL_LOWEST) * LevelLimits
        level   15, 28, 0
        level   44, 28, 0
        level   90, 28, 0
        level   185, 28, 0

; Run a search on the engine's stack, until it returns, its time is up or the hook stops it.
; in:   hl = the search, and the grid is loaded
; uses: everything
work_run:
        ld      (work_caller_sp), sp
        ld      sp, engine_stack_top
        ld      de, work_stop
        push    de
        push    hl
        xor     a
        ld      (engine_depth), a
        ld      (work_units), a
        ld      h, a
        ld      l, a
        ld      (engine_score), hl
        ld      (engine_nodes), hl
        ld      (engine_nodes + 2), hl
        ld      a, WORK_TICK
        ld      (work_carries), a
        ld      a, (engine_level)
        sub     LEVEL_LOWEST
        adc     a, 0                    ; an unknown level counts as the lowest or highest
        cp      LEVEL_COUNT
        jr      c, .known
        ld      a, LEVEL_HIGHEST - LEVEL_LOWEST
.known: assert  LevelLimits == 4
        add     a, a
        add     a, a
        ld      c, a
        ld      b, 0
        ld      hl, work_levels
        add     hl, bc
        ld      de, work_limits
        ld      c, LevelLimits
        ldir
        call    work_allow_for_crowd
        ld      (work_limits + LevelLimits.ticks), hl
        ld      (work_ticks), hl
        ret                             ; to the search

; On a board more crowded than any game's, every node is a little dearer than its charge.
; out:  hl = the level's ticks, less an eighth on such a board
; uses: af, bc, de
work_allow_for_crowd:
        ld      hl, grid + CELL_MASK
        ld      c, 0
.cell:  ld      a, (hl)
        and     SIDE_MASK
        jr      z, .next
        ld      a, (hl)
        rla                             ; a king counts twice
        ld      a, c
        adc     a, 1
        ld      c, a
.next:  dec     l
        jr      nz, .cell
        ld      hl, (work_limits + LevelLimits.ticks)
        ld      a, WORK_CROWD
        cp      c
        ret     nc
        ld      d, h
        ld      e, l
        rept    3
        srl     d
        rr      e
        endr
        or      a
        sbc     hl, de
        ret

; Leave work_run from any depth. The grid is left as it stands, since every call loads it afresh.
work_stop:
        ld      sp, (work_caller_sp)
        ret

; Count 256 units of work.
; uses: af
work_carry:
        ld      a, (work_carries)
        dec     a
        ld      (work_carries), a
.mask:  and     PAUSE_NEVER             ; self-modified: work_pause_mask
        ret     nz
        call    work_pause_if_pondering
        ld      a, (work_carries)
        or      a
        ret     nz
        ld      a, WORK_TICK
        ld      (work_carries), a
        push    hl
        ld      hl, (work_ticks)
        ld      a, h
        or      l
        call    nz, work_tick
        pop     hl
        ret

work_pause_mask equ     work_carry.mask + 1

; While pondering, return to engine_ponder, and come back when it calls work_resume.
; uses: af
work_pause_if_pondering:
        call    work_is_pondering
        ret     nz
        push    hl
        call    work_call_hook
        pop     hl
        ret

; out:  z if the search is engine_ponder's
; uses: af
work_is_pondering:
        ld      a, (work_pause_mask)
        cp      PAUSE_EACH_FRAME
        ret

; Go on with a paused search, and return when it ends or pauses again.
; in:   hl = work_paused_sp
work_resume:
        ld      (work_caller_sp), sp
        ld      de, 0
        ld      (work_paused_sp), de
        or      a
        jr      work_call_hook.back

; Count a tick and call the hook, on the caller's stack.
; in:   hl = work_ticks
; uses: af, hl
work_tick:
        dec     hl
        ld      (work_ticks), hl
        ld      a, h
        or      l
        jr      z, work_stop
        call    work_is_pondering
        ret     z
        ; falls through

; uses: af, hl
work_call_hook:
        push    bc
        push    de
        push    ix
        push    iy
        node_save
        ex      af, af'
        push    af
        ld      hl, 0
        add     hl, sp
        ld      sp, (work_caller_sp)
        call    work_is_pondering
        jr      z, .pause
        push    hl
        call    .hook
        pop     hl
.back:  ld      sp, hl
        sbc     a, a                    ; "move now" counts once there is a move to make
        ld      hl, engine_depth
        and     (hl)
        jmp     nz, work_stop
        pop     af
        ex      af, af'
        node_restore
        pop     iy
        pop     ix
        pop     de
        pop     bc
        ret
.pause: ld      (work_paused_sp), hl
        ret
.hook:  ld      hl, (engine_hook)
        jp      (hl)

; The hook until the game sets its own.
work_no_hook:
        or      a
        ret

; Tell the game of a new result.
; in:   hl = score, a = depth
; uses: f, hl
work_report:
        ld      (engine_score), hl
        ld      (engine_depth), a
        ld      hl, engine_reports
        inc     (hl)
        ret

; Whether to stop after engine_depth: it is the level's last, the end of the game lies within
; it, or under a quarter of the time is left, too little to finish a deeper first move.
; out:  carry to go on
; uses: af, bc, de, hl
work_may_deepen:
        ld      a, (engine_depth)
        ld      hl, work_limits + LevelLimits.depth
        cp      (hl)
        ret     nc
        ld      hl, (engine_score)
        bit     7, h
        call    nz, node_negate
        ld      c, a
        ld      b, 0
        add     hl, bc
        ld      bc, SCORE_WIN
        sbc     hl, bc                  ; the add left no carry
        ret     nc
        ld      hl, (work_limits + LevelLimits.ticks)
        rept    2
        srl     h
        rr      l
        endr
        ld      de, (work_ticks)
        or      a
        sbc     hl, de
        ret
