; The record of the game: a starting position and every move since, huffs included.
; Any earlier or later position is reached by playing the moves again, so nothing can go stale.
;
; A game of draughts can run to thousands of moves, so they are kept in a ring. When it is full, the
; oldest are played into the starting position, and can no longer be undone.

        include "game.inc"

RECORD_PLIES    equ 512
RECORD_DROPPED  equ 128                 ; at a time; even, so that the same side still starts

record_length   equ list_length         ; moves recorded, with those that have been undone
record_played   equ list_played         ; moves on the board

        section variables

record_oldest:  dw      0               ; the number of the move that follows record_start

        section record, uninit

record_start:   ds      SQUARES
record_plies:   ds      RECORD_PLIES * Ply

        section code

; Start a record from the position on the board.
; uses: af, bc, de, hl
record_begin:
        call    engine_forget
        call    record_keep_start
        ld      a, (engine_side)
        ld      (record_first_side), a
        dec     a
        ld      (list_skip), a
        ld      hl, 0
        ld      (record_oldest), hl
        jr      record_end_at

; Play the move in hand and record it, in place of any that had been undone.
; uses: everything
record_add:
        ld      hl, (record_played)
        ld      de, (record_oldest)
        or      a
        sbc     hl, de
        ld      a, h
        cp      high(RECORD_PLIES)
        call    z, record_drop_oldest
        ld      hl, (record_played)
        push    hl
        call    record_ply
        ex      de, hl
        ld      hl, hand
        ld      bc, Ply
        ldir
        ld      hl, hand
        call    record_play
        pop     hl
        inc     hl
record_end_at:
        ld      (record_length), hl
record_set_played:
        ld      (record_played), hl
        xor     a
        ld      (hand_insisted), a
        ret

; uses: everything
record_drop_oldest:
        ld      hl, RECORD_DROPPED
        ld      de, (record_oldest)
        add     hl, de
        push    hl
        call    record_replay
        call    record_keep_start
        pop     hl
        ld      (record_oldest), hl
        ld      hl, (record_played)
        ; falls through

; Step to a point in the record.
; in:   hl = how many moves are to be on the board, no fewer than record_oldest
; uses: everything
record_go_to:
        call    record_set_played
        ; falls through

; Put a position from the record on the board, without counting it as the one played.
; in:   hl = how many moves lead to it
; uses: everything
record_replay:
        push    hl
        ld      hl, record_start
        ld      de, engine_board
        ld      bc, SQUARES
        ldir
        ld      a, (record_first_side)
        ld      (engine_side), a
        call    engine_forget
        ld      de, (record_oldest)
.move:  pop     hl
        or      a
        sbc     hl, de
        ret     z
        add     hl, de
        push    hl
        push    de
        ex      de, hl
        call    record_ply
        call    record_play
        pop     de
        inc     de
        jr      .move

; uses: bc, de, hl
record_keep_start:
        ld      hl, engine_board
        ld      de, record_start
        ld      bc, SQUARES
        ldir
        ret

; Make a move on the engine's board, and take off the piece that was huffed for it, if any.
; in:   hl = Ply
; uses: everything
record_play:
        push    hl
        call    engine_play
        pop     hl
        call    ply_huffed
        ret     nc
        call    board_piece
        ld      (hl), PIECE_NONE
        jp      engine_forget

; in:   hl = a move's number, from 0
; out:  carry if it is too old to be on record; otherwise hl = its Ply
; uses: af, de
record_ply:
        ld      de, (record_oldest)
        or      a
        sbc     hl, de
        ret     c
        add     hl, de
        ld      a, h
        and     high(RECORD_PLIES - 1)
        ld      h, a
        ld      d, h
        ld      e, l
        add     hl, hl
        add     hl, de
        add     hl, hl
        add     hl, hl
        assert  Ply == 12
        ld      de, record_plies
        add     hl, de
        ret

; out:  carry if there is none; otherwise hl = the Ply of the last move on the board
; uses: af, de
record_last:
        ld      hl, (record_played)
        ld      a, h
        or      l
        scf
        ret     z
        dec     hl
        jr      record_ply

; Print a recorded move for the list, with h if it was huffed and ? if it was let go.
; in:   hl = its number
; uses: af, de, hl
record_print_move:
        call    record_ply
        jr      c, .too_old
        call    ply_print_ends
        call    ply_huffed
        ld      a, 'h'
        jp      c, print_char
        ld      a, '?'
        jp      nz, print_char
        ret
.too_old:
        call    print
        dz      "..."
        ret
