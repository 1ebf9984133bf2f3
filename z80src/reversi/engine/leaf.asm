; Evaluates moves without putting them on the grid. Most of the search's time is spent here.
;
; The walk pushes the address of each flipped cell's update routine. Every such routine ends in
; `ret`, so one `ret` runs them all, and lands on .updated below them. The same stack is run
; twice, to make the move and to take it back; an interrupt would overwrite it during the first
; run, so that one has interrupts off.

        include "engine.inc"
        include "patterns.inc"
        include "rays.inc"

push_update_routine macro
        ld      b, l                    ; never zero, so b also says that something flipped
        set     UPDATE_BIT, l
        ld      l, (hl)
        push    hl
        ld      l, b
        endm

evaluate_if_legal macro
        inc     b
        dec     b
        jp      nz, evaluate_next_move.legal
        add     iy, bc
        jp      evaluate_next_move.square
        endm

        section leaf, align 256, uncontended

        ray_regions leaf_rays, push_update_routine, keep_colour, while_opposing, evaluate_if_legal

; Evaluate the next legal move of a list. The mover's opponent must be the viewer.
; in:   leaf_cursor = where to go on, in a list of squares within one page
; out:  carry set at the end of the list; else a = the opponent's score after the move,
;       and leaf_cursor is just past its square
; uses: f, bc, de, hl, af'
evaluate_next_move:
        ld      hl, .updated
        push    hl
.square:
        ld      hl, 0                   ; self-modified: leaf_cursor
        ld      a, (hl)
        inc     l
        ld      (leaf_cursor), hl
        square_to_cell
        ld      a, (de)
        or      a
        jp      nz, .taken
        ld      a, (grid_opponent)
        ld      bc, WORK_TRY_SQUARE
        walk_rays leaf_rays             ; goes on at .square or .legal

.taken: rept    3
        inc     iy
        endr
        dec     a                       ; CELL_BORDER ends the list
        jp      nz, .square
        pop     hl
        scf
        ret

.legal: ld      b, 0
        add     iy, bc
        ex      de, hl
        set     UPDATE_BIT, l
        ld      l, (hl)
        ld      (.place + 1), hl
        ld      (.remove + 1), hl
        ld      h, INDEX_PAGE
        load_steps -2
        ld      (.rewind + 1), sp
        di
        ret

.updated:
        bit     7, b                    ; the steps' sign tells which run has ended
        jr      z, .taken_back
.rewind:
        ld      sp, 0                   ; self-modified
        ei
        load_steps -1
.place: call    0                       ; self-modified: the played cell's routine
        call    evaluate
        ex      af, af'
        ld      h, INDEX_PAGE
        load_steps 1
.remove:
        call    0                       ; self-modified likewise
        load_steps 2
        ret

.taken_back:
        count_node
        ld      hl, -2                  ; do not count the word for .updated
        add     hl, sp
        ld      a, l
        ld      hl, .rewind + 1
        sub     (hl)                    ; two bytes a flip
        ld      c, a
        add     a, a
        add     a, a
        add     a, c
        add     a, WORK_LEAF
        ld      c, a
        ld      b, 0
        add     iy, bc
        ex      af, af'
        or      a
        ret

leaf_cursor     equ     evaluate_next_move.square + 1
