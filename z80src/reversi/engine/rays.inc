; The walk round an empty cell that finds what a move there outflanks, unrolled. A ray
; needs two squares to outflank anything, so there are nine versions, for the nine regions of the
; board, each with only the directions that are long enough. Each user supplies macros for what
; to do with an outflanked disc, and for how to finish.

; Move hl over the grid. Leaves the carry alone.
grid_step macro across, up
        if      across > 0
        inc     l
        elseif  across < 0
        dec     l
        endif
        if      up > 0
        inc     h
        elseif  up < 0
        dec     h
        endif
        endm

; One direction. hl is on the neighbour before and, unless this is the last, after.
walk_ray macro  across, up, outflank, before, after, is_last
        cp      (hl)
        jp      nz, .done
.run:   grid_step across, up
        inc     c
        cp      (hl)
        jr      z, .run
        jp      po, .back               ; no overflow: the run ends in a gap
        grid_step -(across), -(up)
        before
.disc:  outflank
        grid_step -(across), -(up)
        cp      (hl)
        after   .disc
.back:
        if      !(is_last)
        if      up != 0
        ld      h, d
        endif
        if      across != 0
        ld      l, e
        endif
        grid_step across, up
        endif
.done:
        endm

; Walk `count` directions, anticlockwise from direction `first`, where 0 is along the rank.
walk_region macro first, count, outflank, before, after, finish
        ld      h, d
        ld      l, e
ray_across = 0
ray_up = 0
        rept    count, turn
ray_direction = (first + turn) % 8
ray_next_across = ray_direction % 4 == 2 ? 0 : ray_direction > 2 && ray_direction < 6 ? -1 : 1
ray_next_up = ray_direction % 4 == 0 ? 0 : ray_direction < 4 ? 1 : -1
        grid_step ray_next_across - ray_across, ray_next_up - ray_up
ray_across = ray_next_across
ray_up = ray_next_up
        walk_ray ray_across, ray_up, outflank, before, after, turn == count - 1
        endr
        finish
        endm

; The code for all the regions, and a table of where each square's starts. It must begin a page.
ray_regions macro name, outflank, before, after, finish
name:   rept    64, square
        db      low(name##_jumps + 3 * ((square / 8 + 2) / 4 * 3 + (square % 8 + 2) / 4))
        endr
name##_jumps:
        irp     region, 0, 1, 2, 3, 4, 5, 6, 7, 8
        jp      name##_##region
        endr
name##_0: walk_region 0, 3, outflank, before, after, finish
name##_1: walk_region 0, 5, outflank, before, after, finish
name##_2: walk_region 2, 3, outflank, before, after, finish
name##_3: walk_region 6, 5, outflank, before, after, finish
name##_4: walk_region 0, 8, outflank, before, after, finish
name##_5: walk_region 2, 5, outflank, before, after, finish
name##_6: walk_region 6, 3, outflank, before, after, finish
name##_7: walk_region 4, 5, outflank, before, after, finish
name##_8: walk_region 4, 3, outflank, before, after, finish
        endm

; Jump to the walk for a square, just after square_to_cell.
; in:   a = the opponent's colour, de = the cell, l = the square
; out:  c = raised by one for each opposing disc walked over
; uses: f, hl
walk_rays macro regions
        ld      h, high(regions)
        ld      l, (hl)
        jp      (hl)
        endm

; `before` and `after` for a walk that leaves a alone.
keep_colour macro
        endm
while_opposing macro disc
        jr      z, disc
        endm
