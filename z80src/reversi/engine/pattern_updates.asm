; The grid's eight pages. Each holds a rank of cells and, for each cell, a routine that updates
; the indices of the patterns that cover it.
;
; An update routine:
; in:   h = INDEX_PAGE; b, c, d, e = the change in the cell's digit, times 1, 3, 9, 27
; uses: af, l

        include "engine.inc"
        include "patterns.inc"

; Update the index at pattern_index if `square` is among these, and move on to the next index.
update_index macro square, s0, s1, s2, s3, s4, s5, s6, s7
        find_digit square, s0, s1, s2, s3, s4, s5, s6, s7
        if      pattern_digit >= 0
        ld      l, pattern_index + pattern_digit / 5
        ld      a, (hl)
        if      pattern_digit % 5 == 0
        add     a, b
        elseif  pattern_digit % 5 == 1
        add     a, c
        elseif  pattern_digit % 5 == 2
        add     a, d
        else
        rept    pattern_digit == 4 ? 3 : 1      ; no register is left for 81
        add     a, e
        endr
        endif
        ld      (hl), a
        endif
pattern_index = pattern_index + LOOKUP_BYTES
        endm

update_pattern macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
        update_index pattern_square, s0, s1, s2, s3, s4, s5, s6, s7
        if      mirror == MIRROR_NONE
        update_index pattern_transposed, s0, s1, s2, s3, s4, s5, s6, s7
        endif
        endm

update_routine macro square
pattern_square = square
        rept    4, rotation
pattern_rotation = rotation
pattern_transposed = pattern_square % 8 * 8 + pattern_square / 8
        each_pattern update_pattern
pattern_square = pattern_transposed ^ 7         ; a quarter turn
        endr
        ret
        endm

; The routines of the squares nearest to the corners, which flip least, find no room in their rank's page.
        ifdef   EDITION_128
ELSEWHERE_STEPS equ     1
        else
ELSEWHERE_STEPS equ     0
        endif

find_steps macro rank, file
pattern_corner_steps = (rank < 4 ? rank : 7 - rank) + (file < 4 ? file : 7 - file)
        endm

grid_rank macro rank
        section grid_rank_##rank, at (GRID_PAGE + rank) * 256

        db      CELL_BORDER
        ds      8
        db      CELL_BORDER
        ds      (1 << UPDATE_BIT) + 1 - GRID_WIDTH
        irp     file, 0, 1, 2, 3, 4, 5, 6, 7
        db      low(pattern_update_##rank##file)
        endr
        irp     file, 0, 1, 2, 3, 4, 5, 6, 7
pattern_update_##rank##file:
        find_steps rank, file
        if      pattern_corner_steps <= ELSEWHERE_STEPS
        jp      pattern_elsewhere_##rank##file
        else
        update_routine rank * 8 + file
        endif
        endr
        assert  high($ - 1) == GRID_PAGE + rank, "a rank's update routines must fit its page"
        endm

        irp     number, 0, 1, 2, 3, 4, 5, 6, 7
        grid_rank number
        endr

        section pattern_elsewhere, uncontended

        irp     rank, 0, 1, 6, 7
        irp     file, 0, 1, 6, 7
        find_steps rank, file
        if      pattern_corner_steps <= ELSEWHERE_STEPS
pattern_elsewhere_##rank##file:
        update_routine rank * 8 + file
        endif
        endr
        endr
