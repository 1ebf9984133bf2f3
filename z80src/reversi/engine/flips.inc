; Entering the walks of flips.asm.

        include "rays.inc"

; Flip what a move outflanks, and leave each flipped cell's address on the stack.
; That is why it is not called, and comes back through ix.
; in:   a = the opponent's colour; de, l = an empty cell and its square, from square_to_cell
; out:  b = flips, c = work
; uses: f, hl
flip_discs macro
        ld      bc, WORK_TRY_SQUARE
        walk_rays flip_rays
        endm
