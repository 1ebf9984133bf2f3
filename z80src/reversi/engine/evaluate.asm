; The evaluation, and the pattern indices that it reads.

        include "engine.inc"
        include "patterns.inc"

ESTIMATE_LIMIT  equ     120             ; no estimate reaches the score of a certain wipe-out
EMPTY_LOW_INDEX equ     WEIGHTS_PER_PAGE / 2

        ifdef   EDITION_128
        include "128/lookups.inc"
        else
        include "48/lookups.inc"
        endif

        section evaluate, at INDEX_PAGE * 256

        ds      GRID_WIDTH, CELL_BORDER

; The viewer's expected lead, if it is the viewer's turn.
; out:  a = the score in half discs
; uses: f, bc, de, hl
evaluate:
        sum_weights

        section pattern_variables, uninit, uncontended

pattern_viewer: ds      1               ; the colour whose discs are the digit 2

        section pattern_view_as, uncontended

; The mover's expected lead.
; out:  a = the score in half discs
; uses: f, bc, de, hl, bc', de', hl'
evaluate_for_mover:
        ld      a, (grid_opponent)
        cpl
        call    pattern_view_as
        charge  bc, WORK_EVALUATE
        jp      evaluate

; Make the mover's opponent the viewer, as evaluate_moves needs.
; uses: af, hl, bc', de', hl'
pattern_view_as_opponent:
        ld      a, (grid_opponent)
        ; falls through

; Switch the indices to a viewer, unless they already have it.
; in:   a = the colour that is to be the viewer
; uses: af, hl, bc', de', hl'
pattern_view_as:
        ld      hl, pattern_viewer
        cp      (hl)
        ret     z
        ld      (hl), a
        exx
        charge  bc, WORK_SWITCH_SIDES
        reflect_indices
        exx
        ret

        section pattern_make_move, uncontended

; Update the indices for the move whose record lies just above the return address.
; uses: af, bc, de, hl
pattern_make_move:
        ld      a, (grid_opponent)      ; who made it
        jp      pattern_add_move

; Undo that, with the record still in place.
; uses: af, bc, de, hl
pattern_undo_move:
        ld      a, (grid_opponent)
        cpl
        ; falls through

; Read a cell's address through hl, and push that of its update routine.
push_cell_routine macro
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        set     UPDATE_BIT, e
        ld      a, (de)
        ld      e, a
        push    de
        endm

; The update routines are stacked and run by one `ret`, as in leaf.asm. The last returns to the caller.
; in:   a = the colour to add
pattern_add_move:
        ld      c, a
        ld      hl, 2 + MOVE_RECORD.flips
        add     hl, sp
        ld      b, (hl)
        ld      a, b
        add     a, a
        add     a, b
        add     a, a
        if      WORK_PATTERN_FLIP == 7  ; or else 6
        add     a, b
        endif
        add     a, WORK_PATTERN_MOVE
        ld      e, a
        ld      d, 0
        add     iy, de
        rept    MOVE_RECORD.cells - MOVE_RECORD.flips - 1
        inc     hl
        endr
        push_cell_routine
        ld      de, .halve
        push    de
.flip:  push_cell_routine
        djnz    .flip
        ld      a, (pattern_viewer)
        cp      c
        ld      h, INDEX_PAGE
        load_steps 2
        ret     z
        load_steps -2
        ret

.halve: irp     step, b, c, d, e
        sra     step                    ; the played cell's digit moves by only one
        endr
        ret

        section pattern_load

; Set the indices up from the grid, with the mover as the viewer.
; uses: af, bc, de, hl
pattern_load:
        empty_indices
        ld      a, (grid_opponent)
        cpl
        ld      (pattern_viewer), a
        ld      de, GRID_PAGE * 256 + 1
.cell:  push    de
        ex      de, hl
        load_steps 1
        ld      a, (pattern_viewer)
        cp      (hl)
        jr      z, .disc
        load_steps -1
        jp      po, .next               ; empty
.disc:  call    .update
.next:  pop     de
        call    grid_next_cell
        jr      nz, .cell
        ret

.update:
        set     UPDATE_BIT, l
        ld      l, (hl)
        push    hl
        ld      h, INDEX_PAGE
        ret
