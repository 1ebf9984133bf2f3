; Squares and moves: looking them up and writing them down.

        include "game.inc"

        section_interface code

; in:   a = square
; out:  a = what stands there on the engine's board, hl = where that is kept
; uses: f
board_piece:
        ld      hl, engine_board
        jp      table_byte

; in:   a = square
; out:  carry if it is a dark one
; uses: a, e
board_is_dark:
        ld      e, a
        rrca
        rrca
        rrca
        xor     e
        rra
        ret

; in:   hl = Ply
; out:  a = how many squares it lands on
; uses: f
ply_hops:
        ld      a, (hl)
        or      a
        ret     nz
        inc     a
        ret

; in:   hl = Ply
; out:  a = the square on which it ends
; uses: f
ply_end:
        push    hl
        call    ply_hops
        inc     hl
        call    table_byte
        pop     hl
        ret

; in:   hl = Ply
; out:  carry and a = the square, if a piece was huffed for it; otherwise nz if it was let go
; uses: af
ply_huffed:
        push    hl
        ld      a, Ply.ruling
        call    table_byte
        pop     hl
        or      a
        assert  RULING_NONE == 0
        ret     z
        cp      RULING_LET_GO
        ret     c
        or      a
        ret

; in:   hl, de = Ply or EngineMove
; out:  z if they are the same move
; uses: a, b
ply_compare:
        push    de
        push    hl
        call    ply_hops
        add     a, Ply.landings
        ld      b, a
.byte:  ld      a, (de)
        cp      (hl)
        jr      nz, .done
        inc     de
        inc     hl
        djnz    .byte
.done:  pop     hl
        pop     de
        ret

; in:   a = index
; out:  hl = that EngineMove in engine_moves
; uses: af, de
ply_listed:
        ld      hl, engine_moves
        ld      de, EngineMove
.skip:  sub     1
        ret     c
        add     hl, de
        jr      .skip

; Print a move with every landing: 32-43, or 32x54x76.
; in:   hl = Ply or EngineMove
; uses: af, bc, hl
ply_print:
        call    ply_hops
        ld      b, a
        call    ply_print_start
        inc     hl
.landing:
        inc     hl
        ld      a, (hl)
        call    print_square
        dec     b
        ret     z
        ld      a, 'x'
        call    print_char
        jr      .landing

; Print where a move starts and ends: 32-43, or 32x76.
; in:   hl = Ply or EngineMove
; uses: af
ply_print_ends:
        call    ply_print_start
        call    ply_end
        jp      print_square

; Print a move's first square and the sign after it.
; in:   hl = Ply
; uses: af
ply_print_start:
        inc     hl
        ld      a, (hl)
        dec     hl
        call    print_square
        ld      a, (hl)
        or      a
        ld      a, '-'
        jp      z, print_char
        ld      a, 'x'
        jp      print_char
