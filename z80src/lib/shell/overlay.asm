; Unpacking overlays: see the macros in memory.inc.

        include "lib/lib.inc"
        include "lib/loader/unpack.asm"

        section code

; in:   hl = NAME.packed
; uses: af, bc, de, hl, ix
overlay_run:
        xor     a                       ; the review's scores may share this place
        ld      (review_scored), a
        ld      de, OVERLAY
        jr      overlay_unpack

; in:   hl = NAME.packed
overlay_enter:
        ld      sp, stack_top
        ld      de, STACK_OVERLAY
overlay_unpack:
        push    de                      ; the ret jumps there
        push    af
        call    unpack
        pop     af
        ret
