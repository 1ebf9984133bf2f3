; What the shell's review needs to know about Reversi. Its scores are in discs.

        include "game.inc"

REVIEW_LEVEL    equ     2
REVIEW_CHECK_LEVEL      equ     5
REVIEW_DEEP_LEVEL       equ     6
REVIEW_MISTAKE  equ     4
REVIEW_BLUNDER  equ     10
TUTOR_LEVEL     equ     2

EXACT_EMPTIES   equ     12              ; from here on it solves every position,
EXACT_LEVEL     equ     6               ; which this level has the time to do

review_print_played     equ     turn_print_last_move
review_print_lead       equ     print_lead
review_print_amount     equ     print_number
graph_colours   equ     view_colours + BLACK

        section_interface code

; uses: af
review_begin:
        ld      a, (record_length)
        ld      (review_length), a
        xor     a
        ld      (view_marks), a
        ret

; in:   a = position, b = a move to mark on it, or NOTE_SOUND
; uses: af, bc, de, hl
review_show:
        push    bc
        call    record_go_to
        call    rules_update
        call    view_position
        pop     bc
        ld      a, b
        cp      SQUARES
        jp      c, advice_mark
        ret

; in:   b = move
; uses: af
review_print_better:
        ld      a, b
        jp      print_move

; in:   a = position, c = level
; out:  a = Black's lead, b = a better move than the one played there, or NOTE_SOUND;
;       a move from the book is always sound
; uses: everything
review_search:
        ld      b, a
        push    bc
        call    record_replay
        call    rules_update
        pop     de                      ; d = position, e = level
        cp      STATE_OVER
        jr      nz, .search
        call    turn_winner
        ld      c, a
        ld      b, NOTE_SOUND
        ld      a, 0
        call    nz, turn_margin
        jr      .for_black

.search:
        push    de
        ld      a, (rules_counts + EMPTY)
        cp      EXACT_EMPTIES + 1
        ld      a, e
        jr      nc, .level
        ld      a, EXACT_LEVEL
.level: ld      c, OPTION_ANALYSE
        ld      hl, 0
        ld      de, review_hook
        call    advice_prepare
        pop     af
        call    record_move
        push    af
        call_engine engine_in_book
        push    af
        call_engine engine_think
        ld      b, a
        pop     af
        pop     de                      ; d = the move played
        jr      c, .sound
        ld      a, b
        cp      d
        jr      nz, .score
.sound: ld      b, NOTE_SOUND
.score: ld      a, (engine_side)
        ld      c, a
        ld      hl, (engine_score)
        call    advice_discs
.for_black:
        dec     c                       ; a = the lead of side c
        ret     z
        neg
        ret
