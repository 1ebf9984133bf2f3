; The walk round an empty cell that finds what a move there outflanks, unrolled for all eight
; directions. Each user supplies a macro for what to do with an outflanked disc.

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

; One direction. hl is on the neighbour before and after.
walk_ray macro  across, up, outflank, before, after
        cp      (hl)
        jp      nz, .done
.run:   grid_step across, up
        inc     c
        cp      (hl)
        jr      z, .run
        jp      po, .back               ; no overflow: the run ends in a gap
        grid_step -across, -up
        before
.disc:  outflank
        grid_step -across, -up
        cp      (hl)
        after   .disc
.back:
        if      up != 0
        ld      h, d
        endif
        if      across != 0
        ld      l, e
        endif
        grid_step across, up
.done:
        endm

; in:   a = the opponent's colour, de = the cell
; out:  c = raised by one for each opposing disc walked over
; uses: f, hl
walk_rays macro outflank, before, after
        ld      h, d
        ld      l, e
        inc     l
        walk_ray 1, 0, outflank, before, after
        inc     h
        walk_ray 1, 1, outflank, before, after
        dec     l
        walk_ray 0, 1, outflank, before, after
        dec     l
        walk_ray -1, 1, outflank, before, after
        dec     h
        walk_ray -1, 0, outflank, before, after
        dec     h
        walk_ray -1, -1, outflank, before, after
        inc     l
        walk_ray 0, -1, outflank, before, after
        inc     l
        walk_ray 1, -1, outflank, before, after
        endm

; `before` and `after` for a walk that leaves a alone.
keep_colour macro
        endm
while_opposing macro disc
        jr      z, disc
        endm
