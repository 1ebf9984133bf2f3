; Scoring a game, position by position, to find its mistakes.
;
; review_table has two bytes for the position before each move, and for the last. The first is
; SCORE_EVEN plus the first side's lead. The second is a note: the game's code for a better move than
; the one played, or NOTE_SOUND, and NOTE_CHECKED_BIT. Here a move goes by the number of the position
; that it leads to, so the first is move 1.
;
; A quick search scores every position. Wherever the score then drops, a deeper one checks it.

        include "lib/lib.inc"

LEAST_LOSS      equ     2               ; less than this may be only the search's noise

        section variables

review_first:   dw      0               ; the moves before position 0, an even number
review_length:  db      0               ; the last position
review_scored:  db      0               ; how many positions, from the first, have a score

; Each is a move, or 0, and then by how much.
review_worst:   db      0, 0
review_suspect: db      0, 0            ; the greatest drop that has not been checked

        section_interface code

; in:   a = position
; out:  a = its score, hl = where that is kept
; uses: f, de
review_entry:
        ld      e, a
        ld      d, 0
        ld      hl, review_table
        add     hl, de
        add     hl, de
        ld      a, (hl)
        ret

; Choose the next search.
; out:  carry if there is one, and then a = position, c = level
; uses: f, b, de, hl
review_next_search:
        ld      c, REVIEW_LEVEL
        ld      hl, review_scored
        ld      a, (review_length)
        cp      (hl)
        ld      a, (hl)
        ccf
        ret     c
        ld      hl, (review_suspect)
        ld      a, h
        cp      LEAST_LOSS
        ccf
        ret     nc
        ld      a, (review_worst + 1)   ; a drop of half the worst loss may yet prove worse
        srl     a
        scf
        sbc     a, h
        ret     nc
        ld      c, REVIEW_CHECK_LEVEL
        ld      b, l
        ld      a, l
        call    review_entry
        inc     hl
        bit     NOTE_CHECKED_BIT, (hl)
        ld      a, b
        scf
        ret     z
        dec     a
        ret

; Score a position, unless a key interrupts. Leaves it on the engine's board.
; in:   a = position, no more than review_scored; c = level
; out:  z, or nz and a = the key
; uses: everything
review_score:
        ld      b, a
        push    bc
        call    think_tell_host
        ld      a, b
        call    review_search
        pop     de
        ld      c, a
        ld      hl, entry_pending
        ld      a, (hl)
        ld      (hl), 0
        or      a
        ret     nz
        ld      a, e
        cp      REVIEW_CHECK_LEVEL
        jr      c, .noted
        set     NOTE_CHECKED_BIT, b
.noted: ld      a, d
        ld      hl, review_scored
        cp      (hl)
        jr      nz, .store
        inc     (hl)
.store: call    review_entry
        ld      a, c
        add     a, SCORE_EVEN
        ld      (hl), a
        inc     hl
        ld      (hl), b
        jp      think_read_key          ; a quick search may never have called the hook

; The engine's hook for those searches.
review_hook:
        call    think_read_key
        ret     z
        ld      (entry_pending), a
        scf
        ret

; How far the score fell over a move, for the side that made it.
; in:   c = move
; out:  a = the drop, and z if there is none or it is not known yet;
;       if nz, b = the note before the move, and hl = where the note after it is kept
; uses: de
review_drop:
        ld      a, (review_scored)
        ld      e, a
        ld      a, c
        cp      e
        jr      nc, .none
        sub     1
        jr      c, .none
        call    review_entry
        ld      e, a
        inc     hl
        ld      b, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ld      a, c
        call    record_side             ; the side that moves next
        dec     a
        ld      a, e
        jr      nz, .subtract
        ld      a, d                    ; the second side loses what the first gains
        ld      d, e
.subtract:
        sub     d
        ret     nc
.none:  xor     a
        ret

; What a move threw away: its drop, if there was a better move.
; in:   c = move
; out:  a = the loss, and z if there is none; b = the better move, or NOTE_SOUND
; uses: de, hl
review_loss:
        call    review_drop
        cp      LEAST_LOSS
        jr      c, .none
        ld      e, a
        res     NOTE_CHECKED_BIT, b
        ld      a, b
        cp      NOTE_SOUND
        ld      a, e
        ret     nz
.none:  ld      b, NOTE_SOUND
        xor     a
        ret

; Whether a move is for the review to judge: a person's, or anyone's in a self-played game.
; in:   c = move
; out:  nz if so
; uses: a, hl
review_judges:
        ld      a, c
        dec     a
        jp      record_is_undo_point

; Find review_worst and review_suspect.
; uses: af, bc, de, hl
review_find_worst:
        ld      hl, 0
        ld      (review_worst), hl
        ld      (review_suspect), hl
        ld      a, (review_length)
        ld      c, a
        inc     c
.move:  dec     c
        ret     z
        call    review_judges
        call    nz, review_drop
        jr      z, .move
        ld      e, a
        ld      a, b
        and     (hl)
        rla                             ; carry if both ends have been checked
        assert  NOTE_CHECKED_BIT == 7
        ld      a, e
        ld      hl, review_suspect + 1
        call    nc, .keep
        call    review_loss
        ld      hl, review_worst + 1
        call    nz, .keep
        jr      .move
.keep:  cp      (hl)
        ret     c
        ld      (hl), a
        dec     hl
        ld      (hl), c
        ret
