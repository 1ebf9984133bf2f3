; Choosing a move: searching deeper and deeper until the level's time or depth is used up.

        include "engine.inc"

ROOT_VARIETY    equ     3               ; with a seed, any level's moves get a bonus of up to this,
ROOT_OPENING_VARIETY equ 15             ; or this until the first capture
ROOT_OPENING_PIECES equ 24

        section engine_variables, uncontended, uninit

root_codes:     ds      2               ; the address of its list of moves, best first
root_salt:      ds      1

        section engine_code, uncontended

engine_think:
        call    ponder_claim
        jr      z, root_answer
        call    grid_load
        ld      hl, root_search
        ; falls through

; Run the search at hl, and return as engine_think does.
root_run:
        call    work_run
root_answer:
        ld      hl, engine_move
        ld      a, (root_count)
        ret

; List the root's moves, and make the first the best so far. With none, stop the search.
; uses: af, af', bc, de, hl
root_list:
        call    moves_list
        ld      (root_count), a
        jp      z, work_stop
        frame_get h, l, MoveFrame.codes
        ld      (root_codes), hl
        ld      c, 0
        jmp     root_announce

; Get ready to search from the root.
; uses: af, af', bc, de, hl, hl'
root_prepare:
        call    work_pause_if_pondering
        call    tt_clear
        call    work_pause_if_pondering
        call    node_close_null_window
        call    node_store_position
        jp      eval_prepare

; The body of engine_think. Whenever it is stopped, engine_move is the best so far.
root_search:
        frame_open
        call    root_list
        ld      a, (root_count)
        dec     a
        jp      z, work_stop
        call    book_move
        call    root_prepare
        call    node_balance
        ld      a, l
        ld      (root_salt), a
        ld      hl, SCORE_INFINITE
        frame_put MoveFrame.beta, h, l
        ld      (iy + MoveFrame.depth), 0
.deeper:
        inc     (iy + MoveFrame.depth)
        ld      c, 0
        ld      hl, -SCORE_INFINITE
.move:  frame_put MoveFrame.alpha, h, l
        call    pv_try_move
        frame_get d, e, MoveFrame.alpha
        ex      de, hl
        call    node_compare
        call    c, root_adopt
        inc     c
        ld      a, c
        cp      (iy + MoveFrame.count)
        jr      z, .searched
        call    root_alpha
        jr      .move
.searched:
        call    work_may_deepen
        jr      c, .deeper
        jp      work_stop

; Take a move as the best so far.
; in:   c = its place, de = its score
; uses: af, b, de, hl
root_adopt:
        ex      de, hl
        ld      a, (iy + MoveFrame.depth)
        call    work_report
        push    bc
        call    moves_code
        call    moves_promote
        ld      c, 0
        call    root_announce
        pop     bc
        ret

; in:   c = the place of the move to put in engine_move
; uses: af, bc, de, hl
root_announce:
        call    moves_record
        ld      de, engine_move
        jp      grid_export

; The score that a move must beat: the best so far, with the two moves' bonuses set against
; each other unless it is proved.
; in:   c = its place
; out:  hl = the score
; uses: af, b, de
root_alpha:
        ld      hl, (engine_score)
        call    node_is_proved
        ret     nc
        push    bc
        push    hl
        call    root_bonus
        ex      (sp), hl
        push    hl
        ld      c, 0
        call    root_bonus
        pop     de
        add     hl, de
        pop     de
        or      a
        sbc     hl, de
        pop     bc
        ret

; What a move is given on top of its score. One part is random. The other is for a king of the
; side with more pieces, which gets what it gains at once: a deep search can always promise to
; close in later, and would never begin.
; in:   c = its place
; out:  hl = the bonus
; uses: af, bc, de
root_bonus:
        call    moves_code
        ld      c, a
        ld      b, a
        ld      h, high(hash_scramble)
        irp     source, engine_seed, engine_seed + 1, root_salt
        ld      a, (source)
        xor     b
        ld      l, a
        ld      b, (hl)
        endr
        ld      de, (eval_counts)
        ld      a, (grid_root_side)
        rrca
        ld      a, d
        jr      c, .sides
        ld      a, e
        ld      e, d
.sides: cp      e                       ; the other side's pieces against the mover's
        jr      c, .mops_up
        add     a, e
        cp      ROOT_OPENING_PIECES
        ld      e, ROOT_OPENING_VARIETY
        jr      z, .varies
        ld      e, ROOT_VARIETY
.varies:
        ld      hl, (engine_seed)
        ld      a, h
        or      l
        jr      z, .random
        ld      a, e
.random:                                ; a = the variety
        ld      hl, work_limits + LevelLimits.noise
        or      (hl)
        and     b
        ld      l, a
        ld      h, 0
        ret
.mops_up:
        xor     a
        call    .random
        call    moves_are_jumps
        ret     nz
        ld      a, c
        and     CELL_MASK
        ld      e, a
        ld      d, high(grid)
        ld      a, (de)
        or      a
        ret     p                       ; a man
        ld      b, a
        ld      a, e
        call    .value
        sbc     hl, de                  ; .value leaves no carry
        ld      e, c
        ld      d, high(grid_step_to)
        ld      a, (de)
        call    .value
        add     hl, de
        ret
.value: xor     b                       ; of the piece in b on the cell in a, in de
        ld      e, a
        ld      d, high(eval_values)
        ld      a, (de)
        ld      e, a
        ld      d, 0
        ret
