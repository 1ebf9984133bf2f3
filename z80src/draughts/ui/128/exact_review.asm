; Making the review exact in the endings whose outcomes are known.

        include "../game.inc"

LEAST_WIN       equ     10              ; a won ending scores no less than a man

        section variables

review_searched: dw     0               ; how many moves lead to the position being scored
review_is_unknown: db   0               ; zero if the position shown is such an ending

        section_interface code

; Correct what review_search has found for the position on the engine's board. In such an ending,
; a move is sound if it keeps the outcome.
; in and out: a = Red's lead, b = a better move than the one played there, or NOTE_SOUND
; uses: everything
review_make_exact:
        ld      c, a
        push    bc
        call    turn_find_status
        or      a
        call    z, outcomes_are_known
        pop     bc
        ld      a, c
        ret     nz

        push    bc
        call    outcomes_search
        ld      c, a
        push    bc
        ld      hl, (record_length)
        ld      de, (review_searched)
        scf
        sbc     hl, de
        jr      c, .judged              ; no move was played, so the note is NOTE_SOUND
        ex      de, hl
        inc     hl
        call    record_replay
        call    turn_find_status
        or      a
        jr      nz, .judged             ; only the search knows the rules that end a game
        call    outcomes_look_up
        pop     bc
        pop     de
        ld      d, NOTE_SOUND
        add     a, c
        cp      OUTCOME_WIN + 1         ; less if the reply's outcome is no more than its due
        jr      c, .noted
        ld      d, b
.noted: push    de
        push    bc
.judged:
        ld      hl, (review_searched)
        call    record_replay
        pop     de                      ; e = the outcome
        pop     bc
        ld      a, e
        sub     OUTCOME_DRAW
        ret     z
        ld      a, (engine_side)
        dec     a
        add     a, a
        xor     e
        ld      a, c
        jr      nz, .at_least           ; Red wins
        neg
        call    .at_least
        neg
        ret
.at_least:
        cp      LEAST_WIN
        ret     p
        ld      a, LEAST_WIN
        ret

; Call this with the position to show on the engine's board.
; uses: af, bc, de, hl, ix
review_note_ending:
        call    outcomes_are_known
        ld      a, 0
        jr      z, .note
        inc     a
.note:  ld      (review_is_unknown), a
        ret

; print_lead, or in such an ending its outcome.
review_print_lead:
        ld      hl, review_is_unknown
        bit     0, (hl)
        jp      nz, print_lead
        ld      hl, .drawn
        or      a
        jp      z, print_text
        rla
        ld      a, SIDE_RED
        adc     a, 0
        call    turn_print_side
        ld      hl, .wins
        jp      print_text
.drawn: dz      "Best play draws"
.wins:  dz      " can force a win"
