; The record of the game: a starting position and every move since, passes included.
; Any earlier or later position is reached by playing the moves again, so nothing can go stale.

        include "game.inc"

; record_length and record_played are words, whose high bytes stay zero.

        section_interface code

; Start a record from the position on the board.
; uses: af, bc, de, hl
record_begin:
        ld      hl, engine_board
        ld      de, record_start
        ld      bc, SQUARES
        ldir
        ld      a, (engine_side)
        ld      (record_first_side), a
        ld      a, (option_classic)
        ld      (record_classic), a
        xor     a
        ld      (record_ending), a
        jr      record_end_at

; Play a move and record it, in place of any that had been undone.
; in:   a = a legal move, or MOVE_PASS
; uses: af, bc, de, hl
record_add:
        ld      c, a
        ld      a, (record_played)
        call    record_move
        ld      (hl), c
        ld      a, c
        call    rules_play
        ld      a, (record_played)
        inc     a
record_end_at:
        ld      (record_played), a
        ld      (record_length), a
        ret

; Step to a point in the record.
; in:   a = how many moves are to be on the board
; uses: af, bc, de, hl
record_go_to:
        ld      (record_played), a
        ; falls through

; Put a position from the record on the board, without counting it as the one played.
; in:   a = how many moves lead to it
; uses: af, bc, de, hl
record_replay:
        ld      hl, record_start
        ld      de, engine_board
        ld      bc, SQUARES
        ldir
        ld      b, a
        ld      a, (record_first_side)
        ld      (engine_side), a
        ld      hl, record_moves
        inc     b
        jr      .count
.move:  push    bc
        push    hl
        ld      a, (hl)
        call    rules_play
        pop     hl
        pop     bc
        inc     hl
.count: djnz    .move
        ret

; in:   a = a move's number, from 0
; out:  a = the move, z if it is a pass; hl = its address
record_move:
        ld      hl, record_moves
        call    table_byte
        cp      MOVE_PASS
        ret

; out:  a = the last move on the board, or MOVE_NONE
; uses: f, hl
record_last_move:
        ld      a, (record_played)
        sub     1
        jr      nc, record_move
        ld      a, MOVE_NONE
        ret

; Whether undo and redo stop before a move: they do if a person chose it, or nobody is playing.
; in:   c = the move's number
; out:  nz if they stop there
; uses: a, hl
record_move_is_undo_point:
        ld      a, c
        call    record_move
        ret     z
        ld      a, c
        jp      record_is_undo_point

; Print a recorded move, for the list.
; in:   l = its number
; uses: af, hl
record_print_move:
        ld      a, l
        call    record_move
        ; falls through

; Print a move: C5, or pass.
; in:   a = move
; uses: af
print_move:
        cp      MOVE_PASS
        jr      c, .square
        call    print
        dz      "pass"
        ret
.square:
        push    af
        and     7
        add     a, 'A'
        call    print_char
        pop     af
        rrca
        rrca
        rrca
        and     7
        add     a, '1'
        jp      print_char
