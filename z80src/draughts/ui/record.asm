; The record of the game: a starting position and every move since, huffs included.
; Any earlier or later position is reached by playing the moves again, so nothing can go stale.
;
; A game of draughts can run to thousands of moves. When the record is full, the oldest are played
; into the starting position, and can no longer be undone.
;
; A move is a byte for each square that the piece stands on, and one for a piece that was huffed.

        include "game.inc"

RECORD_DROPPED  equ     128             ; at a time; even, so that the same side still starts

FIRST_BIT       equ     7               ; set in a move's first byte, and in the byte after the last move
RULING_BIT      equ     6               ; in a first byte, the move was let go; a later byte is the piece huffed

        section buffers, uninit

record_unpacked:        ds      Ply

        section_interface code

; Start a record from the position on the board.
; uses: af, bc, de, hl
record_begin:
        call_engine engine_forget
        call    record_keep_start
        ld      a, (engine_side)
        ld      (record_first_side), a
        xor     a
        ld      (record_ending), a
        ld      h, a
        ld      l, a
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
        call    record_seek
        call    record_pack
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
        push    hl
        call    record_seek
        ex      de, hl
        ld      hl, record_moves + RECORD_BYTES
        sbc     hl, de
        ld      b, h
        ld      c, l
        ld      hl, record_moves
        ex      de, hl
        ldir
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
        call_engine engine_forget
        pop     hl
        ld      de, (record_oldest)
        or      a
        sbc     hl, de
        ld      de, record_moves
.move:  ld      a, h
        or      l
        ret     z
        dec     hl
        push    hl
        ex      de, hl
        call    record_unpack
        push    de
        call    record_play
        pop     de
        pop     hl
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
        call_engine engine_play
        pop     hl
        call    ply_huffed
        ret     nc
        call    board_piece
        ld      (hl), PIECE_NONE
        call_engine engine_forget
        ret

; in:   hl = a move's number, from 0, and no more than record_length
; out:  carry if it is too old to be on record; otherwise hl = its first byte
; uses: af, de
record_seek:
        ld      de, (record_oldest)
        or      a
        sbc     hl, de
        ret     c
        ex      de, hl
        ld      hl, record_moves
.move:  ld      a, d
        or      e
        ret     z
        dec     de
.byte:  inc     hl
        bit     FIRST_BIT, (hl)
        jr      z, .byte
        jr      .move

; Write the move in hand, as the last of the record.
; in:   hl = where
; uses: af, bc, de, hl
record_pack:
        ex      de, hl
        ld      hl, hand
        call    ply_hops
        ld      c, a
        ld      b, 0
        inc     hl
        ld      a, (hand + Ply.ruling)
        and     RULING_LET_GO
        assert  RULING_LET_GO == 1 << RULING_BIT
        or      1 << FIRST_BIT
        or      (hl)
        ld      (de), a
        inc     hl
        inc     de
        ldir
        ld      hl, hand
        call    ply_huffed
        ex      de, hl
        jr      nc, .end
        or      1 << RULING_BIT
        ld      (hl), a
        inc     hl
.end:   ld      (hl), 1 << FIRST_BIT
        ret

; in:   hl = a move's number, from 0
; out:  carry if it is too old to be on record; otherwise hl = its Ply, good until the next call
; uses: af, de
record_ply:
        call    record_seek
        ret     c
        ; falls through

; in:   hl = a move's first byte
; out:  hl = its Ply, de = the next move's first byte; no carry
; uses: af
record_unpack:
        push    bc
        ex      de, hl
        ld      a, (de)
        and     RULING_LET_GO
        ld      (record_unpacked + Ply.ruling), a
        ld      hl, record_unpacked + Ply.from
        ld      b, -1                   ; the landings
.square:
        ld      a, (de)
        and     SQUARES - 1
        ld      (hl), a
        inc     hl
        inc     b
.next:  inc     de
        ld      a, (de)
        cp      1 << RULING_BIT
        jr      c, .square
        xor     1 << RULING_BIT
        jp      m, .counted
        ld      (record_unpacked + Ply.ruling), a
        jr      .next
.counted:
        ld      hl, (record_unpacked + Ply.from)
        ld      a, l
        xor     h
        rra                             ; only a step goes from an odd column to an even one
        sbc     a, a
        cpl
        and     b
        ld      hl, record_unpacked + Ply.jumps
        ld      (hl), a
        pop     bc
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
