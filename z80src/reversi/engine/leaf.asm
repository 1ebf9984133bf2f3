; Evaluates moves without putting them on the grid. Most of the search's time is spent here.
;
; The walk pushes the address of each flipped cell's update routine. Every such routine ends in
; `ret`, so one `ret` runs them all, and lands on the address below them. The same stack is run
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
        dec     b
        jp      m, evaluate_moves.illegal
        jp      evaluate_moves.legal
        endm

        section leaf, align 256, uncontended

        ray_regions leaf_rays, push_update_routine, keep_colour, while_opposing, evaluate_if_legal

; Evaluate the legal moves of a list, until one leaves the opponent less than a limit. The mover's
; opponent must be the viewer.
; in:   hl = where to go on, in a list of squares within one page; c = the limit; d = a count of moves
; out:  carry clear at the end of the list; else a = the opponent's score, and hl is just past
;       the move's square. d is raised for each legal move
; uses: f, af', bc', de', hl'
evaluate_moves:
        exx
        ld      hl, .updated
        push    hl
        ld      (.legal + 1), sp
        jp      .next

.taken: ld      bc, WORK_SKIP - 256
        dec     a                       ; CELL_BORDER ends the list
        jr      z, .end
.illegal:
        inc     b
        add     iy, bc
.next:  exx
.square:
        ld      a, (hl)
        inc     l
        exx
        square_to_cell
        ld      a, (de)
        or      a
        jr      nz, .taken
.colour:
        ld      a, 0                    ; self-modified: grid_opponent
        ld      bc, WORK_TRY_SQUARE
        walk_rays leaf_rays             ; goes on at .illegal or .legal

.end:   pop     hl
        exx
        ret

.legal: ld      hl, 0                   ; self-modified: sp before the walk
        or      a
        sbc     hl, sp
        ld      a, l                    ; two bytes a flip
        add     a, a
        add     a, a
        add     a, l
        if      WORK_LEAF_FLIP == 11    ; or else 10
        srl     l
        add     a, l
        endif
        add     a, c
        add     a, WORK_LEAF
        ld      c, a
        ld      b, h
        rl      b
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
        ld      de, .taken_back         ; where the second run ends
        push    de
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
        ld      hl, .updated
        push    hl
        ex      af, af'
        exx
        inc     d
        cp      c
        jp      nc, .square
        inc     sp
        inc     sp
        ret

grid_opponent   equ     evaluate_moves.colour + 1       ; the colour that is not to move

; Count as nodes the moves that evaluate_moves has met.
; in:   d = how many
; uses: af, hl
leaf_count_nodes:
        ld      hl, engine_nodes
        ld      a, (hl)
        add     a, d
        ld      (hl), a
        ret     nc
        jp      work_carry_count
