; The move in hand: a piece that has been picked up, and the hops that it has made so far.
; The engine's board does not change until the move is whole and any ruling on it has been given.

        include "game.inc"

        section variables

hand:           ds      Ply, 0          ; its `from` is NO_SQUARE while no piece is held
hand_hops:      db      0
hand_insisted:  db      0               ; not zero once the opponent has insisted on a jump
hand_jumper:    db      NO_SQUARE       ; a piece that can jump, if there is one
hand_any_targets:     db      0               ; all of hand_targets, or-ed together

        section buffers, uninit

hand_targets:   ds      SQUARES         ; TARGET_ bits: where the next hop can land

        section_interface code

; Put the piece back.
; uses: af, b, hl
hand_clear:
        ld      hl, hand
        ld      b, Ply + 1
        assert  hand_hops == hand + Ply
        call    hand_zero
        ; falls through

; uses: af, b, hl
hand_clear_targets:
        xor     a
        ld      (hand_any_targets), a
        ld      hl, hand_targets
        ld      b, SQUARES
hand_zero:
        ld      (hl), 0
        inc     hl
        djnz    hand_zero
        ret

; out:  a = the square that the piece has got to, z if no piece is held; hl = where that is kept
hand_square:
        ld      hl, hand + Ply.from
        ld      a, (hand_hops)
        call    table_byte
        or      a
        assert  NO_SQUARE == 0
        ret

; out:  a = the piece held
; uses: f, hl
hand_piece:
        ld      a, (hand + Ply.from)
        jp      board_piece

; out:  nz if a jump may be left untaken, at the risk of a huff
; uses: a
hand_may_skip_jump:
        ld      a, (hand_insisted)
        dec     a
        ret     z
        ld      a, (setting_huffing)
        or      a
        ret

; Add a hop to the move.
; in:   a = the square that it lands on
; out:  c = the square that it left; carry if it is a step, otherwise b = the square jumped
; uses: af, hl
hand_extend:
        ld      b, a
        call    hand_square
        ld      c, a
        inc     hl
        ld      (hl), b
        ld      hl, hand_hops
        inc     (hl)
        xor     b
        rra                             ; only a step goes from an odd column to an even one
        ret     c
        ld      a, (hl)
        ld      (hand + Ply.jumps), a
        ld      a, b
        add     a, c
        rra
        ld      b, a
        ret

; Work out where the piece held can go next; with none held, where any piece can.
; out:  a = hand_any_targets, z if there is nowhere
; uses: everything
hand_find_targets:
        call    hand_clear_targets
        call_engine engine_list_moves
        or      a
        ret     z
        ld      c, TARGET_LEGAL
        call    hand_collect
        ld      hl, (engine_moves)      ; the first move's jumps and from
        ld      a, l
        or      a
        ld      (hand_jumper), a
        jr      z, .done
        ld      a, h
        ld      (hand_jumper), a
        call_engine engine_list_steps
        ld      c, TARGET_OFFENCE
        or      a
        call    nz, hand_collect
.done:  ld      a, (hand_any_targets)
        or      a
        ret

; Find the jump that begins as the move in hand does and ends on a square, as 32x76 names it.
; in:   b = the square
; out:  z and turn_move = the jump, if there is just one; carry if there are more
; uses: everything
hand_find_jump_to:
        push    bc
        call_engine engine_list_moves
        pop     bc
        ld      c, a
        xor     a                       ; how many have been found
.move:  push    af
        push    bc
        ld      a, c
        dec     a
        call    ply_listed
        call    ply_end
        cp      b
        jr      nz, .other
        push    hl
        call    hand_next_landing
        pop     hl
        jr      nz, .other
        ld      de, turn_move
        ld      bc, Ply.ruling
        ldir
        pop     bc
        pop     af
        inc     a
        jr      .next
.other: pop     bc
        pop     af
.next:  dec     c
        jr      nz, .move
        dec     a
        ret     z
        add     a, 1                    ; none makes this carry, which the ccf takes back
        ccf
        inc     a
        ret

; Note the next landing of each listed move that begins as the one in hand does.
; in:   a = how many moves are listed, not 0; c = the TARGET_ bit
; uses: af, b, de, hl
hand_collect:
        ld      b, a
        ld      hl, engine_moves
.move:  push    bc
        push    hl
        call    hand_next_landing
        jr      nz, .next
        ld      hl, hand_targets
        call    table_byte
        or      c                       ; one piece may jump to where another may step
        ld      (hl), a
        ld      hl, hand_any_targets
        ld      a, (hl)
        or      c
        ld      (hl), a
.next:  pop     hl
        ld      de, EngineMove
        add     hl, de
        pop     bc
        djnz    .move
        ret

; in:   hl = EngineMove
; out:  z and a = its next landing, if it begins as the move in hand does and goes further
; uses: f, b, de, hl
hand_next_landing:
        call    ply_hops
        ld      b, a
        ld      a, (hand_hops)
        cp      b
        jr      c, .longer
        or      a                       ; at least 1, so nz
        ret
.longer:
        ld      b, a
        inc     b
        ld      de, hand + Ply.from
.square:
        inc     hl
        ld      a, (de)
        inc     de
        or      a
        jr      z, .same                ; no piece is held, so any will do
        cp      (hl)
        ret     nz
.same:  djnz    .square
        inc     hl
        ld      a, (hl)
        ret
