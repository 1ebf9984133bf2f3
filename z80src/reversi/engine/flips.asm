; Flipping the discs that a move outflanks, or only counting them.

        include "engine.inc"
        include "rays.inc"

take_colour macro
        cpl
        endm
flip_and_push macro
        ld      (hl), a
        push    hl
        inc     b
        endm
while_flipping macro disc
        jp      pe, disc                ; a is the mover's colour here, so an opposing disc overflows
        cpl
        endm
return_through_ix macro
        jp      (ix)
        endm

        section flip_rays, align 256, uncontended

        ray_regions flip_rays, flip_and_push, take_colour, while_flipping, return_through_ix

count_disc macro
        inc     b
        endm
charge_and_return macro
        ld      l, b
        ld      b, 0
        add     iy, bc
        ld      b, l
        ret
        endm

        section count_rays, align 256, uncontended

        ray_regions count_rays, count_disc, keep_colour, while_opposing, charge_and_return

; Count what a move would flip.
; in:   a = the opponent's colour; de, l = an empty cell and its square, from square_to_cell
; out:  b = flips
; uses: f, c, hl
count_flips:
        ld      bc, WORK_COUNT_FLIPS
        walk_rays count_rays
