; Thinking on the player's time: ranking the player's moves, and then answering the likeliest.
;
; The game calls engine_ponder while it waits for a key. Each call runs the search for about a
; frame, and leaves it paused on the engine's stack. An answer is kept with all the inputs that it
; was found for, so engine_think gives just what it would have found itself.

        include "engine.inc"

PONDER_MOVES    equ     4
PONDER_LEVEL    equ     3               ; ranks the player's moves
INPUT_BYTES     equ     64 + 6          ; from engine_board to engine_seed
OUTPUT_BYTES    equ     1 + EngineMove + 7      ; from root_count to engine_nodes
ANSWER_BYTES    equ     INPUT_BYTES + OUTPUT_BYTES

        section ponder_variables, uninit

ponder_number:  ds      1               ; of the search in hand: 0 for the ranking
ponder_count:   ds      1               ; the moves to answer
ponder_codes:   ds      PONDER_MOVES
ponder_answers: ds      PONDER_MOVES * ANSWER_BYTES
        assert  $ - ponder_answers >= 4 * MOST_MOVES, "scores.asm borrows this"

; The game's inputs while a search starts. It pauses before it clears this table.
ponder_inputs   equ     tt_entries

        section ponder

; uses: af
engine_ponder_start:
        xor     a
        ld      (ponder_number), a
        ld      (work_paused_sp + 1), a
        ret

engine_ponder:
        ld      hl, (ponder_number)
        ld      a, l
        or      a
        jr      z, .go_on
        ld      a, h
        cp      l
        ret     c
.go_on: ld      hl, (work_paused_sp)
        ld      a, h
        or      a
        push    af
        call    z, ponder_begin
        pop     af
        call    nz, ponder_resume
        ld      a, PAUSE_NEVER
        ld      (work_pause_mask), a
        ld      a, (work_paused_sp + 1)
        or      a
        ret     nz

        ld      hl, ponder_number
        ld      a, (hl)
        inc     (hl)
        or      a
        jr      z, .ranked
        call    ponder_answer
        ld      de, INPUT_BYTES
        add     hl, de
        ex      de, hl
        ld      hl, root_count
        ld      bc, OUTPUT_BYTES
        jr      .keep
.ranked:
        ld      a, (root_count)
        cp      PONDER_MOVES
        jr      c, .few
        ld      a, PONDER_MOVES
.few:   ld      (ponder_count), a
        ld      hl, (root_codes)
        ld      de, ponder_codes
        ld      bc, PONDER_MOVES
.keep:  ldir
        or      a
        ret

ponder_resume:
        ld      a, PAUSE_EACH_FRAME
        ld      (work_pause_mask), a
        jp      work_resume

; Start the search in hand. It has read its inputs by its first pause, and they are then put back.
ponder_begin:
        ld      hl, engine_board
        ld      de, ponder_inputs
        call    ponder_copy_inputs
        ld      a, (ponder_number)
        or      a
        jr      nz, .answer
        ld      hl, PONDER_LEVEL        ; and no options
        ld      (engine_level), hl
        jr      .search
.answer:
        call    ponder_play
        ld      a, (ponder_number)
        call    ponder_answer
        ex      de, hl
        ld      hl, engine_board
        call    ponder_copy_inputs
.search:
        call    grid_load
        ld      a, (engine_quiet)
        or      a
        jr      nz, .placed
        ld      a, (ponder_inputs + 65) ; the game's history must outlast a move that would end it
        ld      (line_root), a
.placed:
        ld      a, PAUSE_EACH_FRAME
        ld      (work_pause_mask), a
        ld      hl, root_search
        call    work_run
        ld      hl, ponder_inputs
        ld      de, engine_board
        ; falls through

; uses: f, bc, de, hl
ponder_copy_inputs:
        ld      bc, INPUT_BYTES
        ldir
        ret

; Play the player's move for the search in hand.
ponder_play:
        call    grid_load
        frame_open
        call    moves_list
        ld      a, (ponder_number)
        ld      c, a
        ld      b, 0
        ld      hl, ponder_codes - 1
        add     hl, bc
        ld      a, (hl)
        call    moves_promote
        ld      c, 0
        call    root_announce
        frame_close
        ld      hl, engine_move
        jp      engine_play

; in:   a = the number of a search, from 1
; out:  hl = its inputs and outputs
; uses: af, de
ponder_answer:
        ld      hl, ponder_answers - ANSWER_BYTES
        ld      de, ANSWER_BYTES
.next:  add     hl, de
        dec     a
        jr      nz, .next
        ret

; For engine_think: take the answer to its inputs if there is one, and forget the pondering.
; out:  z if the outputs hold the answer
; uses: af, bc, de, hl
ponder_claim:
        ld      a, (ponder_number)
        ld      c, a
        call    engine_ponder_start
.answer:
        ld      a, c
        cp      2
        ret     c
        dec     c
        ld      a, c
        call    ponder_answer
        ld      de, engine_board
        ld      b, INPUT_BYTES
.byte:  ld      a, (de)
        cp      (hl)
        jr      nz, .answer
        inc     de
        inc     hl
        djnz    .byte
        ld      de, root_count
        ld      c, OUTPUT_BYTES
        ldir
        ld      hl, engine_reports
        inc     (hl)
        xor     a
        ret
