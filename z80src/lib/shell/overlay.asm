; Pages that stay packed until they are read: `section NAME, compressed, at OVERLAY`.

        include "lib/lib.inc"
        include "lib/loader/unpack.asm"

        section code

; in:   hl = NAME.packed
; out:  hl = the page
; uses: af, bc, de, ix
pages_unpack:
        ld      de, OVERLAY
        push    de
        call    unpack
        pop     hl
        ret
