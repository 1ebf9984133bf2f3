; Who wins each ending of one piece against up to three. Nearly always it is the side with more pieces,
; and one against one is drawn. outcomes.bin, which outcomes.rs describes, lists the exceptions.

        include "../game.inc"

OUTCOMES_BANK   equ     3
ENDING_PIECES   equ     4
POSITION_BYTES  equ     SQUARES + 1     ; engine_board and engine_side

        section outcomes, bank OUTCOMES_BANK

outcomes_exceptions:
        incbin  "../../data/outcomes.bin"

        section variables

outcomes_key:   ds      ENDING_PIECES, 0 ; the position, as an entry of the lists
outcomes_saved: dw      outcomes_positions

; A position for the first move of a line, and for each jump that follows it.
outcomes_positions:
        ds      ENDING_PIECES * POSITION_BYTES, 0

        section outcomes_find           ; out of reach of paging

; Look for outcomes_key among the exceptions.
; out:  carry clear and c = its OUTCOME_x, if it is one
; uses: af, b, de, hl
outcomes_find:
        ld      a, OUTCOMES_BANK
        call    bank_select
        ld      hl, far(outcomes_exceptions)
        ld      c, OUTCOME_LOSS
.entry: ld      a, (hl)
        or      a
        jr      nz, .compare
        inc     hl
        inc     c
        ld      a, OUTCOME_WIN
        cp      c
        jr      nc, .entry
        jr      .done
.compare:
        ld      de, outcomes_key
        ld      b, ENDING_PIECES
.piece: ld      a, (de)
        cp      (hl)
        jr      nz, .skip
        inc     de
        inc     hl
        djnz    .piece
.done:  jp      bank_select_interface
.skip:  inc     hl
        djnz    .skip
        jr      .entry

        section_interface code

; Whether the engine's board has one of those endings.
; out:  z if so, and then outcomes_key is set, d = the mover's pieces and e = the other side's
; uses: af, bc, hl, ix
outcomes_are_known:
        ld      de, 0
        ld      (outcomes_key + 2), de
        ld      ix, outcomes_key
        ld      c, 0                    ; the square, with the board turned if White is to move
.square:
        ld      a, (engine_side)
        sub     SIDE_WHITE
        cpl
        ld      b, a                    ; all ones for White
        and     SQUARES - 1
        xor     c
        call    board_piece
        or      a
        jr      z, .next
        ld      a, b
        and     SIDE_MASK
        xor     (hl)
        ld      b, a
        inc     e
        rra
        assert  SIDE_RED == 1
        jr      nc, .counted
        dec     e
        inc     d
.counted:
        ld      a, d
        add     a, e
        cp      ENDING_PIECES + 1
        jr      z, .too_many
        ld      a, c
        and     SQUARES - 2
        add     a, a
        add     a, a
        or      b
        ld      (ix + 0), a
        inc     ix
.next:  inc     c
        bit     6, c
        jr      z, .square
        ld      a, 1
        cp      d
        ret     z
        cp      e
        ret
.too_many:
        or      a
        ret

; How such an ending goes for the side to move. The history of the game is lost.
; out:  a = OUTCOME_x
; uses: everything
outcomes_look_up:
        call_engine engine_list_moves
        or      a
        assert  OUTCOME_LOSS == 0
        ret     z
        ld      a, (engine_moves + EngineMove.jumps)
        or      a
        jr      nz, outcomes_search
        call    outcomes_are_known
        push    de
        call    outcomes_find
        pop     de
        ld      a, c
        ret     nc
        ld      a, d
        cp      e
        ld      a, OUTCOME_DRAW
        ret     z
        sbc     a, 0
        add     a, a                    ; OUTCOME_LOSS with fewer pieces, or else OUTCOME_WIN
        ret

; The same, by trying each move. There must be one.
; out:  a = OUTCOME_x, b = the place of a move that keeps it
; uses: everything
outcomes_search:
        ld      hl, engine_board
        ld      de, (outcomes_saved)
        ld      bc, POSITION_BYTES
        ldir
        ld      (outcomes_saved), de
        call_engine engine_list_moves
        ld      bc, OUTCOME_LOSS        ; c = the best so far
.move:  dec     a
        push    af
        push    bc
        call    ply_listed
        call_engine engine_play
        call    outcomes_look_up
        push    af
        ld      hl, (outcomes_saved)
        dec     hl
        ld      de, engine_side
        ld      bc, POSITION_BYTES
        lddr
        call_engine engine_forget
        call_engine engine_list_moves
        pop     hl
        pop     bc
        pop     de                      ; d = the move
        ld      a, OUTCOME_WIN
        sub     h
        cp      c
        jr      c, .worse
        ld      b, d
        ld      c, a
.worse: ld      a, d
        or      a
        jr      nz, .move
        ld      hl, (outcomes_saved)
        ld      de, -POSITION_BYTES
        add     hl, de
        ld      (outcomes_saved), hl
        ld      a, c
        ret
