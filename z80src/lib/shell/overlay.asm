; Pages that stay packed until they are read: `section NAME, compressed, at OVERLAY`.

        include "lib/lib.inc"
        include "lib/loader/unpack.asm"

        section code

; Show a page that is not the last, and wait for a key.
; in:   hl = NAME.packed
; out:  z if the key was Q
; uses: a, bc, de, hl, ix
pages_show:
        call    pages_unpack
        call    page_start
        call    print_text
        jp      page_turn

; in:   hl = NAME.packed
; out:  hl = the page
; uses: af, bc, de, ix
pages_unpack:
        ld      de, OVERLAY
        push    de
        call    unpack
        pop     hl
        ret
