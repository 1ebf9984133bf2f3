; Unpacking overlays: see the macros in memory.inc.

        include "lib/lib.inc"
        include "lib/loader/unpack.asm"

interface_hook  equ     engine_hook     ; the engine calls the interface directly

        section code

; in:   hl = NAME.packed
; uses: af, bc, de, hl, ix
overlay_run:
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
