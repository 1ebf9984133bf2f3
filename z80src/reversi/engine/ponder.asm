; Thinking on the player's time: ranking the player's moves, and then answering the likeliest.
;
; The game calls engine_ponder while it waits for a key. Each call runs the search for a tick and
; leaves it paused, on the part of the stack that the game does not reach. An answer is kept under
; all the inputs that it was found for, so engine_think gives just what it would have found itself.

        include "engine.inc"
        include "patterns.inc"

PONDER_MOVES    equ     5
PONDER_LEVEL    equ     1               ; ranks the player's moves
PONDER_STACK    equ     STACK_BOTTOM + STACK_BYTES - 120
PONDER_MARK     equ     0xA55A          ; lies at the top of that stack while a search is paused
KEY_BYTES       equ     64 / 2 + 5
ANSWER_BYTES    equ     9               ; from engine_move to engine_nodes

; Each answer has a column of the spare bytes at the end of the weights' pages: its key, and then
; the outputs. The columns are numbered from 1, since number 0 is the ranking.
COLUMN_0        equ     WEIGHTS_PER_PAGE - 1
        assert  KEY_BYTES + ANSWER_BYTES <= WEIGHT_PAGES

        section ponder_variables, uninit

ponder_number:  ds      1               ; of the search in hand
ponder_moves:   ds      PONDER_MOVES + 1
ponder_has_inputs: ds   1               ; 1 while ponder_inputs holds the game's inputs
ponder_sp:      ds      2
ponder_caller_sp: ds    2

; The game's inputs while a search starts. It pauses long before it needs its last frames.
ponder_inputs   equ     engine_frames + SEARCH_LISTS_END

        section ponder

; Forget what has been pondered. Every other entry point does this too.
; uses: af
engine_ponder_start:
        xor     a
        ; falls through

; Go on to search number a. Clears the carry.
ponder_go_to:
        ld      (ponder_number), a
        xor     a
        ld      (ponder_sp + 1), a
        ret

; Think for about a frame. It is the player's turn in engine_board, and engine_level,
; engine_options and engine_seed are what the engine's answer will be asked with.
; out:  carry set if there is nothing to do; engine_move and the other outputs are overwritten
; uses: all
engine_ponder:
        ld      hl, -(PONDER_STACK + 16)
        add     hl, sp
        ccf
        ret     c                       ; the caller is using that stack itself
        call    ponder_move
        ret     c
        ld      (ponder_caller_sp), sp
        xor     a
        ld      (work_hook_mask), a
        ld      (ponder_has_inputs), a
        call    ponder_is_paused
        jr      z, ponder_resume
        ld      sp, PONDER_STACK
        ld      hl, PONDER_MARK
        push    hl
        ld      hl, ponder_has_inputs
        inc     (hl)
        ld      hl, engine_board
        ld      de, ponder_inputs
        ld      bc, INPUT_BYTES
        ldir
        call    ponder_search
        ld      a, (ponder_number)
        inc     a
        call    ponder_go_to
        jr      ponder_leave

; The hook of a pondered search. It comes back through ponder_resume.
ponder_pause:
        ld      (ponder_sp), sp
ponder_leave:
        ld      sp, (ponder_caller_sp)
        ld      a, HOOK_TICKS - 1
        ld      (work_hook_mask), a
        ld      a, (ponder_has_inputs)
        or      a
        ret     z
        ld      hl, ponder_inputs       ; a search reads them only before its first tick
        ld      de, engine_board
        ld      bc, INPUT_BYTES
        ldir
        ret

ponder_resume:
        ld      sp, (ponder_sp)
        or      a
        ret

; out:  z set if a search is paused, and the game's stack has not grown into it
; uses: af, de, hl
ponder_is_paused:
        ld      a, (ponder_sp + 1)
        cp      1
        ret     c
        ld      hl, (PONDER_STACK - 2)
        ld      de, PONDER_MARK
        sbc     hl, de
        ret

; out:  carry set if the searches are over; else z set for the ranking, or a = the player's move
; uses: f, de, hl
ponder_move:
        ld      a, (ponder_number)
        or      a
        ret     z
        ld      e, a
        ld      d, 0
        ld      hl, ponder_moves - 1
        add     hl, de
        ld      a, (hl)
        cp      LIST_END
        ccf
        ret

; The whole of the search in hand.
ponder_search:
        call    ponder_move
        jr      nz, .answer
        ld      a, LIST_END
        ld      (root_moves), a         ; in case it answers without a search
        ld      (ponder_moves + PONDER_MOVES), a
        ld      a, PONDER_LEVEL
        ld      (engine_level), a
        ld      a, (engine_options)
        and     OPTION_CLASSIC
        or      OPTION_ANALYSE
        call    root_think
        ld      hl, root_moves
        ld      de, ponder_moves
        ld      bc, PONDER_MOVES
        ldir
        ret

.answer:
        push    af
        ld      hl, engine_board
        call    grid_load
        pop     af
        ld      iy, 0                   ; no clock runs, but make_move needs it not to wrap
        call    make_move
        call    c, grid_pass            ; the player must pass, and the moves ranked were ours
        call    grid_store
        ld      sp, PONDER_STACK - 4    ; drops the move's record
        ld      a, (ponder_number)
        call    ponder_stamp
        push    hl
        call    think_afresh
        pop     hl
        ld      de, engine_move
        ld      b, ANSWER_BYTES
.byte:  ld      a, (de)
        inc     de
        ld      (hl), a
        inc     h
        djnz    .byte
        ret

; Write the inputs as the key of a column.
; in:   a = its number
; out:  z set if it had that key already; hl = its answer
; uses: af, bc, de
ponder_stamp:
        add     a, COLUMN_0
        ld      l, a
        ld      h, high(weights)
        ld      de, engine_board
        ld      bc, KEY_BYTES * 256
.byte:  ld      a, b
        cp      INPUT_BYTES - 64 + 1
        ld      a, (de)
        inc     de
        jr      c, .whole
        add     a, a                    ; two squares to a byte
        add     a, a
        ex      de, hl
        or      (hl)
        inc     hl
        ex      de, hl
.whole: cp      (hl)
        ld      (hl), a
        jr      z, .same
        inc     c
.same:  inc     h
        djnz    .byte
        ld      a, c
        or      a
        ret

; For engine_think: if its inputs were pondered, return to its caller with that answer, or go on
; with that search as its own. Else return. Either way the pondering is forgotten.
; uses: all
ponder_claim:
        ld      hl, 2
        add     hl, sp
        ld      (work_exit_sp), hl
        call    ponder_is_paused
        ld      a, (ponder_number)
        jr      nz, .finished
        or      a
        jr      z, .finished
        push    af
        call    ponder_stamp
        pop     bc
        ld      a, b
        jr      nz, .finished
        call    report_change
        ld      hl, (ponder_sp)
        call    engine_ponder_start
        ld      sp, hl
        ret                             ; to work_tick, with the carry clear

.finished:
        cp      2
        jp      c, engine_ponder_start
        dec     a
        push    af
        call    ponder_stamp
        pop     bc
        ld      a, b
        jr      nz, .finished
        ld      de, engine_move
        ld      b, ANSWER_BYTES
.byte:  ld      a, (hl)
        inc     h
        ld      (de), a
        inc     de
        djnz    .byte
        call    engine_ponder_start
        ld      hl, engine_reports
        inc     (hl)
        ld      a, (engine_verdict)
        cp      VERDICT_EXACT
        ret     z                       ; solve it again, since its principal variation was not kept
        jp      work_stop
