; The referee: legal moves, flips and counts, on engine_board for engine_side.
; It is written to be small. The engine has its own, written to be fast.

        include "game.inc"

OFF_BOARD       equ 0x88                ; in row * 16 + column, a step off the board sets one of these

        section variables

rules_flip_count: db    0
rules_state:    db      STATE_MOVE
rules_counts:   db      0, 0, 0         ; empty squares, Black's discs, White's discs

        section buffers, uninit

rules_legal:    ds      SQUARES         ; not zero where the side to move may play

        section_interface code

; in:   a = square
; out:  a = what is on it, z if nothing; hl = its address
rules_at:
        ld      hl, engine_board
        call    table_byte
        or      a
        ret

; Empty the board.
; uses: bc, de, hl
rules_wipe:
        ld      hl, engine_board
        ld      de, engine_board + 1
        ld      bc, SQUARES - 1
        ld      (hl), EMPTY
        ldir
        ret

; out:  carry if this is a classic opening whose centre is not yet full
; uses: af, hl
rules_filling_centre:
        ld      a, (record_classic)
        or      a
        ret     z
        ld      hl, (engine_board + 3 * 8 + 3)
        call    .either_empty
        ret     c
        ld      hl, (engine_board + 4 * 8 + 3)
.either_empty:
        ld      a, l
        cp      BLACK
        ret     c
        ld      a, h
        cp      BLACK
        ret

; Try a move, leaving the board as it is.
; in:   a = square
; out:  carry if it is legal; rules_flipped and rules_flip_count
; uses: af, bc, de, hl
rules_try:
        ld      c, a
        xor     a
        ld      (rules_flip_count), a
        ld      a, c
        call    rules_at
        ret     nz
        call    rules_filling_centre
        ld      a, c
        jr      nc, .outflank
        sub     3 * 8 + 3               ; the centre is 0, 1, 8 and 9 from d4
        and     0xFF - 9
        ret     nz
        scf
        ret

.outflank:
        and     %111000
        add     a, c
        ld      c, a                    ; row * 16 + column
        ld      hl, .steps
.direction:
        ld      d, (hl)
        inc     hl
        push    hl
        ld      e, c
        ld      a, (rules_flip_count)
        ld      b, a
.step:  ld      a, e
        add     a, d
        ld      e, a
        and     OFF_BOARD
        jr      nz, .line_ends
        ld      a, e
        and     7
        add     a, e
        rra                             ; back to row * 8 + column
        push    af
        ld      hl, rules_flipped
        ld      a, b
        call    table_byte
        pop     af
        ld      (hl), a                 ; counted only once a disc of ours closes the line
        call    rules_at
        jr      z, .line_ends
        inc     b
        ld      hl, engine_side
        cp      (hl)
        jr      nz, .step
        ld      a, b
        dec     a
        ld      (rules_flip_count), a
.line_ends:
        pop     hl
        ld      a, (hl)
        or      a
        jr      nz, .direction
        ld      a, (rules_flip_count)
        add     a, 0xFF
        ret
.steps: db      -16, -15, 1, 17, 16, 15, -1, -17, 0

; Make a legal move, or pass.
; in:   a = move
; uses: af, bc, de, hl
rules_play:
        cp      MOVE_PASS
        jr      z, rules_change_side
        push    af
        call    rules_try
        ld      a, (engine_side)
        ld      c, a
        ld      a, (rules_flip_count)
        ld      b, a
        inc     b
        ld      de, rules_flipped
        pop     af
.disc:  call    rules_at
        ld      (hl), c
        ld      a, (de)
        inc     de
        djnz    .disc
        ; falls through

; uses: af
rules_change_side:
        ld      a, (engine_side)
        xor     OTHER_SIDE
        ld      (engine_side), a
        ret

; Fill in rules_counts.
; uses: af, b, de, hl
rules_count:
        ld      hl, 0
        ld      (rules_counts), hl
        ld      (rules_counts + 1), hl
        ld      de, engine_board
        ld      b, SQUARES
.count: ld      a, (de)
        inc     de
        ld      hl, rules_counts
        call    table_byte
        inc     (hl)
        djnz    .count
        ret

; Work out all that follows from the position: rules_counts, rules_legal and rules_state.
; out:  a = rules_state
; uses: f, bc, de, hl
rules_update:
        call    rules_count
        call    rules_find_moves
        ld      a, STATE_MOVE
        jr      nz, .known
        call    rules_change_side
        call    rules_find_moves
        push    af
        call    rules_change_side
        call    rules_find_moves        ; rules_legal is for the side to move
        pop     af
        ld      a, STATE_PASS
        jr      nz, .known
        inc     a
.known: ld      (rules_state), a
        ret

; Fill in rules_legal.
; out:  nz if there is a move
; uses: af, bc, de, hl
rules_find_moves:
        ld      hl, rules_legal
        ld      bc, 0                   ; b = square, c = any found
.square:
        push    bc
        push    hl
        ld      a, b
        call    rules_try
        pop     hl
        pop     bc
        sbc     a, a
        ld      (hl), a
        inc     hl
        or      c
        ld      c, a
        inc     b
        bit     6, b
        jr      z, .square
        or      a
        ret
