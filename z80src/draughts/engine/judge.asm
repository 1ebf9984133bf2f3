; Huffing: what can be done about a jump left untaken or unfinished, and which is best.
;
; Every ruling leads to a position with the judge to move, so they can be searched side by side.

        include "engine.inc"

        section engine_variables, uncontended, uninit

judge_offence:  ds      LONGEST_RECORD
judge_huffs:    ds      1               ; how many there are in engine_huffs
judge_pair:     ds      2               ; the cell and piece being huffed
judge_choice:   ds      1               ; of the last depth that was finished
judge_leading:  ds      2               ; the choice and square that lead at this depth,
judge_best:     ds      2               ; and their score

        section engine_code, uncontended

engine_list_huffs:
        push    hl
        call    grid_load
        pop     hl
        call    grid_import
        ld      hl, grid_draft
        ld      de, judge_offence
        ld      bc, LONGEST_RECORD
        ldir
        xor     a
        ld      (judge_huffs), a
        frame_open
        call    moves_list
        ld      hl, judge_note_huff
        call    judge_each_due
        frame_close
        ld      a, (judge_huffs)
        ret

; Call a routine for each of the frame's jumps that the offender could be made to play: all of
; them after a step, and else those that begin as the offence did.
; in:   hl = the routine, which gets the record in hl and must keep iy
; uses: af, bc, de, hl, and what the routine does
judge_each_due:
        call    moves_are_jumps
        ret     z
        ld      c, 0
.move:  push    bc
        push    hl
        call    moves_record
        call    judge_is_due
        pop     de
        push    de
        call    z, .visit
        pop     hl
        pop     bc
        inc     c
        ld      a, c
        cp      (iy + MoveFrame.count)
        jr      c, .move
        ret
.visit: push    de
        ret

; in:   hl = a jump's MoveRecord
; out:  z if it is due
; uses: af, b, de
judge_is_due:
        ld      de, judge_offence
        ld      a, (de)
        or      a
        ret     z
        ld      b, a
        ld      a, (hl)
        cp      b
        ret     c
        push    hl
        inc     de
        inc     hl
        ld      a, (de)
        cp      (hl)
        jr      nz, .known
        call    .next_pair              ; the last landings may differ
.capture:
        call    .next_pair
        ld      a, (de)
        cp      (hl)
        jr      nz, .known
        djnz    .capture
.known: pop     hl
        ret
.next_pair:
        inc     de
        inc     de
        inc     hl
        inc     hl
        ret

; Add to engine_huffs, unless it is there, the square on which a jump's piece will stand.
; in:   hl = MoveRecord
; uses: af, bc, hl
judge_note_huff:
        inc     hl
        ld      a, (judge_offence + MoveRecord.from)
        cp      (hl)
        ld      a, (hl)
        jr      nz, .stands
        ld      a, (judge_offence + MoveRecord.to)
.stands:
        call    grid_square_of
        ld      c, a
        ld      a, (judge_huffs)
        ld      b, a
        inc     b
        ld      hl, engine_huffs
        ld      a, c
        jr      .more
.seek:  cp      (hl)
        ret     z
        inc     hl
.more:  djnz    .seek
        ld      (hl), a
        ld      hl, judge_huffs
        inc     (hl)
        ret

engine_judge:
        call    engine_list_huffs
        ld      a, CHOICE_INSIST
        ld      (judge_choice), a
        ld      hl, judge_search
        call    work_run
        ld      a, (judge_choice)
        ret

; The body of engine_judge. Of equal rulings, insisting comes first and letting go last.
judge_search:
        ld      a, (judge_huffs)
        or      a
        ret     z
        frame_open
        call    moves_list
        call    root_prepare
        ld      (iy + MoveFrame.depth), 0
.deeper:
        inc     (iy + MoveFrame.depth)
        ld      hl, SCORE_INFINITE
        ld      (judge_best), hl
        ld      a, CHOICE_INSIST
        ld      (judge_leading), a
        ld      hl, judge_try_due
        call    judge_each_due
        ld      a, (judge_huffs)
        ld      b, a
        ld      hl, engine_huffs
.huff:  push    bc
        push    hl
        ld      b, (hl)
        ld      c, CHOICE_HUFF
        call    judge_try_offence
        pop     hl
        pop     bc
        inc     hl
        djnz    .huff
        ld      c, CHOICE_LET_GO
        call    judge_try_offence
        ld      hl, (judge_leading)
        ld      a, l
        ld      (judge_choice), a
        ld      a, h
        ld      (engine_huffed), a
        ld      hl, (judge_best)
        ld      a, (iy + MoveFrame.depth)
        call    work_report
        call    work_may_deepen
        jr      c, .deeper
        jp      work_stop

; Lower judge_best to the score of a jump that is due, since the offender has the choice.
; in:   hl = MoveRecord
; uses: af, af', bc, de, hl
judge_try_due:
        node_save
        push    hl
        call    node_make
        ld      de, -SCORE_INFINITE
        ld      hl, (judge_best)
        call    pv_depth
        call    pv_search
        ld      de, (judge_best)
        call    node_compare
        jr      nc, .undo
        ld      (judge_best), hl
.undo:  pop     hl
        call    node_unmake
        node_restore
        ret

; Let the offence stand, perhaps with a huff, and take that ruling if it is better.
; in:   c = CHOICE_LET_GO, or CHOICE_HUFF and b = the square
; uses: af, af', bc, de, hl
judge_try_offence:
        node_save
        push    bc
        ld      hl, judge_offence
        call    node_make
        pop     bc
        push    bc
        ld      a, b
        call    grid_cell_of
        ld      l, a
        ld      h, high(grid)
        ld      h, (hl)
        ld      (judge_pair), hl
        call    .toggle
        ld      de, (judge_best)
        ld      hl, SCORE_INFINITE
        call    pv_depth
        call    pv_search
        pop     bc
        ex      de, hl
        ld      hl, (judge_best)
        call    node_compare
        jr      nc, .undo
        ld      (judge_best), de
        ld      (judge_leading), bc
.undo:  call    .toggle
        ld      hl, judge_offence
        call    node_unmake
        node_restore
        ret
.toggle:
        ld      a, c
        cp      CHOICE_HUFF
        ld      hl, judge_pair
        jp      z, node_huff
        ret
