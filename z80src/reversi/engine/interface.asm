; The engine's variables, and its entry points. interface.inc has the constants.
;
; Every routine here uses all the registers, and needs interrupts on and 900 bytes of stack, or 1,060
; on the 128K.
; About thirteen times a second it calls the routine in engine_hook, which may use every register
; and 100 bytes of stack. That returns carry to say "move now", or need not return at all.
;
; ponder.asm has the entry points for thinking on the player's time, and book.asm has engine_in_book.

        include "engine.inc"

        section engine_inputs, uninit, page

engine_board:   ds      64              ; a1, b1 ... h8; never changed by the engine
engine_side:    ds      1               ; must follow engine_board
engine_level:   ds      1               ; 0 to LEVEL_COUNT - 1
engine_options: ds      1
engine_seed:    ds      2               ; picks among nearly equal moves; 0 for no variety
engine_hook:    ds      2

        section engine_outputs, uninit, uncontended

; Valid during the hook too, once engine_depth is not zero.
engine_move:    ds      1
engine_score:   ds      2               ; signed, for the side to move
engine_depth:   ds      1
engine_verdict: ds      1
engine_nodes:   ds      4
engine_reports: ds      1               ; changes whenever the first four do

; From engine_score_moves: a word for each square. It borrows the game's overlay buffer.
engine_scores   equ     OVERLAY

        section engine_entries

; Unpack the tables. Call it once, after loading.
engine_init:
        ld      hl, weights_packed
        call    weights_unpack
        call_128 weights_unpack_banks
        ld      hl, .carry_on
        ld      (engine_hook), hl
        jr      engine_new_game
.carry_on:
        or      a
        ret

; Forget the solved ending, which is all that carries from move to move.
engine_new_game:
        ld      a, LIST_END
        ld      (solved_pv), a
        jp      engine_ponder_start

; Choose a move.
; out:  a = engine_move: a square, MOVE_PASS or MOVE_NONE
engine_think:
        call    ponder_claim
think_afresh:
        ld      a, (engine_options)
        and     OPTION_CLASSIC | OPTION_BOOK | OPTION_ANALYSE
        jp      root_think

; Score every legal move in engine_scores, deeper and deeper until the level's time is up.
; out:  a = engine_move, the best of them
engine_score_moves:
        call    engine_ponder_start
        ld      a, (engine_options)
        and     OPTION_CLASSIC
        or      OPTION_ANALYSE | TASK_SCORE_MOVES
        jp      root_think

        section engine_checks, keep

; Solve exactly, however long it takes. Beyond SOLVE_MAX_EMPTIES it thinks at level 10 instead.
; out:  a = engine_move
engine_solve:
        call    engine_ponder_start
        ld      a, (engine_options)
        and     OPTION_CLASSIC
        or      OPTION_ANALYSE | TASK_SOLVE
        jp      root_think

; Count move sequences into engine_nodes. A pass is a ply; a finished game is one leaf.
; in:   a = depth
engine_perft:
        ld      (.depth), a
        call    engine_ponder_start
        ld      hl, engine_board
        call    grid_load
        call    order_load
        ld      hl, 0
        ld      (.leaves), hl
        ld      (.leaves + 2), hl
        call    .node
        ld      hl, .leaves
        ld      de, engine_nodes
        ld      bc, 4
        ldir
        ret

.node:  ld      iy, 0                   ; no clock runs, but make_move needs it not to wrap
        ld      hl, .depth
        ld      a, (hl)
        or      a
        jr      z, .leaf
        dec     (hl)
        ld      hl, order_empties
        ld      c, 0                    ; whether a move has been found
.square:
        ld      a, (hl)
        cp      LIST_END
        jr      z, .listed
        inc     l
        push    hl
        push    bc
        call    make_move
        jr      c, .illegal
        call    .node
        call    undo_move
        or      a
.illegal:
        pop     bc
        pop     hl
        jr      c, .square
        inc     c
        jr      .square
.listed:
        inc     c
        dec     c
        call    z, .pass
        ld      hl, .depth
        inc     (hl)
        ret

.pass:  call    grid_pass
        ld      hl, order_empties
        call    count_moves
        push    af
        call    nz, .node
        pop     af
        call    grid_pass
        ret     nz
.leaf:  ld      hl, .leaves
        inc     (hl)
        ret     nz
        jp      work_carry_count

.depth  equ     engine_frames           ; no search is running, so its frames lend the room
.leaves equ     engine_frames + 1
