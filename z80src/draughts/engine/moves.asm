; A node's whole list of moves, as codes in a MoveFrame, for everything but the scout.

        include "engine.inc"

        section engine_code, uncontended

; List the legal moves.
; out:  a = the count, and z if that is 0
; uses: f, af', bc, de, hl
moves_list:
        ld      hl, (list_top)
        frame_put MoveFrame.records, h, l
        call    jumps_list
        jr      z, moves_list_steps
        ld      hl, (list_top)
        frame_put MoveFrame.codes, h, l
        ld      (iy + MoveFrame.count), a
        ld      b, a
        xor     a
.code:  ld      (hl), a
        inc     hl
        inc     a
        djnz    .code
        ld      (list_top), hl
        ret

; List the steps, whether or not a jump is due.
; out:  a = the count, and z if that is 0
; uses: f, bc, de, hl
moves_list_steps:
        call    steps_list
        frame_put MoveFrame.records, d, e
        frame_put MoveFrame.codes, d, e
        ld      (iy + MoveFrame.count), a
        ret

; out:  nz if the moves are jumps
; uses: af
moves_are_jumps:
        ld      a, (iy + MoveFrame.codes)
        cp      (iy + MoveFrame.records)
        ret     nz
        ld      a, (iy + MoveFrame.codes + 1)
        cp      (iy + MoveFrame.records + 1)
        ret

; in:   c = a place in the list
; out:  a = the code there, hl = its address
; uses: f
moves_code:
        ld      a, (iy + MoveFrame.codes)
        add     a, c
        ld      l, a
        adc     a, (iy + MoveFrame.codes + 1)
        sub     l
        ld      h, a
        ld      a, (hl)
        ret

; in:   c = a place in the list
; out:  hl = the MoveRecord of the move there
; uses: af, b, de
moves_record:
        call    moves_code
        ld      b, a
        call    moves_are_jumps
        jr      z, .step
        frame_get h, l, MoveFrame.records
        inc     b
        jr      .seek
.skip:  call    moves_next_record
.seek:  djnz    .skip
        ret
.step:  ld      (iy + MoveFrame.step + MoveRecord.jumps), 0
        ld      a, b
        and     CELL_MASK
        ld      (iy + MoveFrame.step + MoveRecord.from), a
        ld      l, b
        ld      h, high(grid_step_to)
        ld      a, (hl)
        ld      (iy + MoveFrame.step + MoveRecord.to), a
        push    iy
        pop     hl
        ld      de, MoveFrame.step
        add     hl, de
        push    hl
        inc     hl
        call    grid_complete
        pop     hl
        ret

; in:   hl = a MoveRecord
; out:  hl = the next
; uses: af
moves_next_record:
        ld      a, (hl)
        add     a, a
        add     a, MoveRecord
        add     a, l
        ld      l, a
        ret     nc
        inc     h
        ret

; Bring a move to the front, if it is listed, keeping the order of the others.
; in:   a = its code
; uses: f, bc, de, hl
moves_promote:
        frame_get h, l, MoveFrame.codes
        ld      c, (iy + MoveFrame.count)
        ld      b, 0
        cpir
        ret     nz
        dec     hl
        ld      e, a
        ld      a, (iy + MoveFrame.count)
        sub     c
        ld      b, a
        ld      a, e
        jr      .more
.shift: dec     hl
        ld      e, (hl)
        inc     hl
        ld      (hl), e
        dec     hl
.more:  djnz    .shift
        ld      (hl), a
        ret
