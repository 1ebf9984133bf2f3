; The clock: turns work into ticks, calls the hook, and ends a search whose time is up.

        include "engine.inc"

        section work_variables, uninit

work_ticks:     ds      2               ; left in this step
work_steps:     ds      1               ; gone
work_exit_sp:   ds      2               ; where the return address of the engine's caller is

        section work

; Start the clock and the node count.
; uses: af, hl, iy
work_start:
        ld      hl, (root_level + LEVEL.ticks_per_step)
        ld      (work_ticks), hl
        xor     a
        ld      (work_steps), a
        ld      h, a
        ld      l, a
        ld      (engine_nodes), hl
        ld      (engine_nodes + 2), hl
        ld      iy, 0
        ret

; Carry into the upper bytes of a 32-bit count whose low byte has wrapped.
; in:   hl = the count
; uses: f, hl
work_carry_count:
        rept    2
        inc     hl
        inc     (hl)
        ret     nz
        endr
        inc     hl
        inc     (hl)
        ret

; A tick's worth of work is done. Does not return if the search is to stop.
; in:   a = iyh
; uses: af
work_tick:
        sub     high(WORK_PER_TICK)
        ld      iyh, a
        push    hl
        ld      hl, (work_ticks)
        dec     hl
        ld      a, h
        or      l
        call    z, .step
        ld      (work_ticks), hl
        ld      a, l
        pop     hl
.mask:  and     HOOK_TICKS - 1          ; self-modified: work_hook_mask
        ret     nz
        irp     pair, ix, iy, bc, de, hl
        push    pair
        endr
        exx
        ex      af, af'
        irp     pair, af, bc, de, hl
        push    pair
        endr
        call    work_call_hook
        jr      c, work_stop
        irp     pair, hl, de, bc, af
        pop     pair
        endr
        ex      af, af'
        exx
        irp     pair, hl, de, bc, iy, ix
        pop     pair
        endr
        ret

.step:  ld      a, (root_level + LEVEL.steps)
        or      a
        ret     z                       ; no limit
        ld      hl, work_steps
        inc     (hl)
        cp      (hl)
        ld      hl, (root_level + LEVEL.ticks_per_step)
        ret     nz
        ; falls through

; Return to the engine's caller from any depth, with the best move so far.
; out:  a = engine_move
work_stop:
        ld      sp, (work_exit_sp)
        ld      a, (engine_move)
        ret

work_call_hook:
        call    work_is_pondering
        jp      z, ponder_pause
        ld      hl, (engine_hook)
        jp      (hl)

; out:  z set while engine_ponder runs, which pauses at every tick
; uses: af
work_is_pondering:
        ld      a, (work_hook_mask)
        or      a
        ret

work_hook_mask  equ     work_tick.mask + 1

; Have b quarters of the allowance been used?
; out:  carry set if not
; uses: af, b, c
work_has_used:
        ld      a, (root_level + LEVEL.steps)
        cp      1
        ret     c                       ; no limit
        srl     a
        srl     a
        ld      c, a
        xor     a
.add:   add     a, c
        djnz    .add
        ld      c, a
        ld      a, (work_steps)
        cp      c
        ret
