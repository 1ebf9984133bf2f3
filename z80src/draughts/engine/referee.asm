; Keeping the game for the caller: its position, its history, its moves and its result.
; interface.inc describes the engine_* routines.

        include "engine.inc"

ROW_SQUARES     equ     8
START_ROWS      equ     3

        section engine_variables, uncontended, uninit

referee_leaves: ds      4

        section engine_code, uncontended

engine_init:
        call    grid_init
        call    hash_init
        ld      hl, work_no_hook
        ld      (engine_hook), hl
        ld      hl, 0
        ld      (engine_seed), hl
        xor     a
        ld      (engine_depth), a
        ld      (engine_options), a
        ld      a, LEVEL_LOWEST
        ld      (engine_level), a
        ; falls through

engine_new_game:
        ld      hl, engine_board
        ld      b, 0
.square:
        ld      a, b
        rrca
        rrca
        rrca
        xor     b
        rra                             ; carry on a dark square
        ld      (hl), PIECE_NONE
        jr      nc, .next
        ld      a, b
        cp      ROW_SQUARES * START_ROWS
        jr      nc, .not_red
        ld      (hl), SIDE_RED
.not_red:
        cp      64 - ROW_SQUARES * START_ROWS
        jr      c, .next
        ld      (hl), SIDE_WHITE
.next:  inc     hl
        inc     b
        bit     6, b
        jr      z, .square
        ld      a, SIDE_RED
        ld      (engine_side), a
        ; falls through

engine_forget:
        call    engine_ponder_start
referee_clear_quiet:
        xor     a
        ld      (engine_quiet), a
        ret

engine_play:
        push    hl
        call    referee_count_quiet
        pop     hl
        ld      b, (hl)
        inc     hl
        ld      c, (hl)
        ld      a, c
        call    referee_lift
        push    af
        inc     b
        dec     b
        jr      nz, .jump
        inc     hl
        jr      .lands
.jump:  inc     hl
        ld      a, (hl)
        add     a, c
        rra
        call    referee_lift
        ld      c, (hl)
        djnz    .jump
.lands: ld      a, (hl)
        call    referee_square
        ld      a, (engine_side)
        xor     SIDE_MASK
        ld      (engine_side), a
        ld      a, (hl)
        sub     ROW_SQUARES
        cp      64 - 2 * ROW_SQUARES
        pop     bc
        ld      a, b
        jr      c, .stands
        or      PIECE_KING
.stands:
        ld      (de), a
        ret

; Before a move, add the position to the history if the move is a king's step; else forget it.
; in:   hl = EngineMove
; uses: everything but iy
referee_count_quiet:
        ld      a, (hl)
        or      a
        jr      nz, referee_clear_quiet
        inc     hl
        ld      a, (hl)
        call    referee_square
        ld      a, (de)
        and     PIECE_KING
        jr      z, referee_clear_quiet
        ld      a, (engine_quiet)
        cp      QUIET_LIMIT
        ret     nc
        call    grid_load
        call    node_store_position
        ld      hl, engine_quiet
        inc     (hl)
        ret

; Empty a square of engine_board.
; in:   a = the square
; out:  a = what was there
; uses: f, de
referee_lift:
        call    referee_square
        ex      de, hl
        ld      a, (hl)
        ld      (hl), PIECE_NONE
        ex      de, hl
        ret

; in:   a = a square
; out:  de = its address in engine_board
; uses: af
referee_square:
        add     a, low(engine_board)
        ld      e, a
        adc     a, high(engine_board)
        sub     e
        ld      d, a
        ret

engine_status:
        call    grid_load
        frame_open
        call    moves_list
        frame_close
        or      a
        ld      a, STATUS_LOST
        ret     z
        ld      a, (engine_quiet)
        ld      c, a
        cp      QUIET_LIMIT
        ld      a, STATUS_FORTY
        ret     nc
        call    .seek
        call    nc, .seek
        ld      a, STATUS_REPEATED
        ret     nc
        ld      a, STATUS_PLAYING
        ret
.seek:  ld      a, c                    ; the same position before place c; carry if there is none
        sub     2
        ret     c
        ld      c, a
        ld      l, a
        call    node_matches
        jr      nz, .seek
        or      a
        ret

engine_list_moves:
        call    grid_load
        frame_open
        call    moves_list
        jr      referee_export

engine_list_steps:
        call    grid_load
        frame_open
        call    moves_list_steps
        ; falls through

; Copy the frame's moves to engine_moves, close the frame and return their count.
referee_export:
        ld      c, 0
        ld      hl, engine_moves
        jr      .more
.move:  push    bc
        push    hl
        call    moves_record
        pop     de
        call    grid_export
        ld      hl, EngineMove
        add     hl, de
        pop     bc
        inc     c
.more:  ld      a, c
        cp      (iy + MoveFrame.count)
        jr      c, .move
        frame_close
        ret

; Nothing in the game calls this, but it is checked as it stands on the tape.
        section engine_perft_code, uncontended, keep

engine_perft:
        push    af
        call    grid_load
        ld      hl, 0
        ld      (referee_leaves), hl
        ld      (referee_leaves + 2), hl
        pop     af
        call    referee_perft
        ld      hl, referee_leaves
        ld      de, engine_nodes
        ld      bc, 4
        ldir
        ret

; Add the lines of a length to referee_leaves.
; in:   a = the length
; uses: af, af', bc, de, hl
referee_perft:
        or      a
        jr      nz, .branch
        ld      hl, referee_leaves - 1
        jp      node_count_carry
.branch:
        frame_open
        ld      (iy + MoveFrame.depth), a
        call    moves_list
        ld      c, 0
        jr      .more
.move:  push    bc
        node_save
        call    moves_record
        push    hl
        call    node_make
        ld      a, (iy + MoveFrame.depth)
        dec     a
        call    referee_perft
        pop     hl
        call    node_unmake
        node_restore
        pop     bc
        inc     c
.more:  ld      a, c
        cp      (iy + MoveFrame.count)
        jr      c, .move
        frame_close
        ret
