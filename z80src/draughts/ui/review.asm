; What the shell's review needs to know about Draughts. Its scores are in tenths of a man, and its
; code for a move is the move's place in engine_moves.

        include "game.inc"

REVIEW_LEVEL    equ     4
REVIEW_CHECK_LEVEL      equ     5
REVIEW_DEEP_LEVEL       equ     7
REVIEW_MISTAKE  equ     4
REVIEW_BLUNDER  equ     7
HOPELESS        equ     25              ; further behind than this, the game was lost by an earlier move
TUTOR_LEVEL     equ     4

REVIEW_PLIES    equ     250             ; of a longer game it shows only the last
MOST_LEAD       equ     SCORE_EVEN - 1

review_print_amount     equ     print_tenths
        ifndef  EDITION_128
review_print_lead       equ     print_lead
        endif

; The engine has a stack of its own, so its part of the main one is free.
review_table    equ     STACK_OVERLAY
graph_shown     equ     review_table + 2 * (REVIEW_PLIES + 1)
review_best     equ     graph_shown + GRAPH_WIDTH
        assert  review_best + Ply <= VECTOR_TABLE - STACK_FOR_INTERFACE

        section_interface code

graph_colours:  db      SHADE_RED, SHADE_WHITE

; uses: af, bc, de, hl
review_begin:
        call    hand_clear
        xor     a
        ld      hl, (record_length)
        ld      de, REVIEW_PLIES - 1
        sbc     hl, de
        jr      nc, .first
        ld      h, a
        ld      l, a
.first: ld      de, (record_oldest)
        or      a
        sbc     hl, de
        add     hl, de
        jr      nc, .on_record
        ex      de, hl
.on_record:
        res     0, l
        ld      (review_first), hl
        ld      a, (record_length)
        sub     l
        ld      (review_length), a
        ret

; in:   a = position
; out:  hl = how many moves of the game lead to it
; uses: de
review_number:
        ld      hl, (review_first)
        ld      e, a
        ld      d, 0
        add     hl, de
        ret

; in:   a = position, b = a move to mark on it, or NOTE_SOUND
; uses: everything
review_show:
        call    review_number
        push    hl
        ld      a, b
        sub     NOTE_SOUND
        assert  SHOWING_NOTHING == 0
        jr      z, .show
        push    bc
        dec     hl
        call    record_replay
        call_engine engine_list_moves
        pop     af
        call    ply_listed
        ld      de, turn_move
        ld      bc, Ply.ruling
        ldir
        ld      a, SHOWING_ADVICE
.show:  ld      (turn_showing), a
        pop     hl
        call    record_go_to
        call_128 review_note_ending
        call    turn_find_status
        or      a
        jr      z, .state
        ld      a, STATE_OVER
.state: ld      (rules_state), a
        call    view_scene
        jp      view_list

; uses: af, de, hl
review_print_played:
        ld      hl, (record_played)
        dec     hl
        ld      a, l
        call    record_side
        call    turn_print_side
        call    print
        dz      " played "
        call    record_last
        jp      ply_print_ends

; uses: af, hl
review_print_better:
        ld      hl, turn_move
        jp      ply_print_ends

; in:   a = position, c = level
; out:  a = Red's lead, b = a better move than the one played there, or NOTE_SOUND;
;       a move from the book is always sound, and so is one in a hopeless position
; uses: everything
review_search:
        call    review_number
        only_128 <ld (review_searched), hl>
        push    hl
        push    bc
        call    record_replay
        pop     bc
        ld      a, c
        call    review_evaluate
        pop     hl
        push    af
        push    hl
        call    record_replay
        pop     hl
        ld      de, (record_length)
        or      a
        sbc     hl, de
        add     hl, de
        jr      nc, .sound
        pop     bc
        push    bc
        ld      a, (engine_side)
        dec     a
        ld      a, b
        jr      z, .own_lead
        neg
.own_lead:
        add     a, HOPELESS
        jp      m, .sound
        call    record_ply
        ld      de, review_best
        call    ply_compare
        jr      z, .sound
        ex      de, hl
        call    review_find_move
        jr      nz, .better             ; it left a jump
        call_engine engine_in_book
        jr      c, .sound
.better:
        ld      de, review_best
        call    review_find_move
        jr      .done
.sound: ld      a, NOTE_SOUND
.done:  ld      b, a
        pop     af
        call_128 review_make_exact
        ret

; in:   de = a Ply, in a position that has a move
; out:  z and a = its place among the legal moves, if it is one
; uses: everything
review_find_move:
        push    de
        call_engine engine_list_moves
        pop     de
        ld      c, a
.move:  dec     c
        ret     m
        ld      a, c
        push    de
        call    ply_listed
        pop     de
        call    ply_compare
        jr      nz, .move
        ld      a, c
        ret

; Search the position on the engine's board. Moves that are forced are played first, as the engine
; gives no score for them, so the board is left changed.
; in:   a = level
; out:  a = Red's lead; review_best = the best first move
; uses: everything
review_evaluate:
        ld      hl, 0
        ld      c, l
        ld      de, review_hook
        call    advice_prepare
        call_engine engine_think
        ld      de, review_best
        ld      bc, Ply.ruling
        ldir
.position:
        push    af
        call    turn_find_status
        pop     bc                      ; b = how many moves there are
        or      a
        jr      nz, .over
        djnz    .scored
        ld      hl, engine_move
        call_engine engine_play
        call_engine engine_think
        jr      .position

.over:  cp      STATUS_LOST
        ld      a, 0
        ret     nz
        ld      a, (turn_loser)
        ld      c, a
        ld      a, -MOST_LEAD
        jr      .for_red

.scored:
        ld      a, (engine_side)
        ld      c, a
        ld      hl, (engine_score)
        call    advice_tenths
        ld      b, a
        add     a, MOST_LEAD
        cp      2 * MOST_LEAD + 1
        ld      a, b
        jr      c, .for_red
        rla
        ld      a, MOST_LEAD
        jr      nc, .for_red
        neg
.for_red:
        dec     c                       ; a = the lead of side c
        ret     z
        neg
        ret
