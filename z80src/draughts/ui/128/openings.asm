; The three-move ballot: a game's first three moves are drawn from a list of fair ones.

        include "../game.inc"

BALLOT_MOVES    equ     3
BALLOT_BYTES    equ     2 * BALLOT_MOVES ; each move's two squares

opening_show    equ     form_no_hook    ; the openings are not named

        section variables

option_random:  db      0
ballot:         ds      BALLOT_BYTES, 0

        section openings, bank DATA_BANK

ballots:
        incbin  "../../data/ballots.bin"
BALLOT_COUNT    equ     ($ - ballots) / BALLOT_BYTES
        assert  BALLOT_COUNT < 256

        section_interface code

; If the player wants a ballot, and has not set up the board, play its moves.
; uses: everything
opening_draw:
        ld      a, (option_set_up)
        ld      hl, option_random
        cp      (hl)
        ret     nc
.draw:  call    random_word
        ld      a, l
        cp      BALLOT_COUNT
        jr      nc, .draw
        ld      b, a
        inc     b
        ld      hl, ballots - BALLOT_BYTES
        ld      de, BALLOT_BYTES
.find:  add     hl, de
        djnz    .find
        ld      c, e
        ld      de, ballot
        push    de
        call    bank_fetch
        pop     hl
        ld      b, BALLOT_MOVES
.move:  push    bc
        push    hl
        call    hand_clear
        pop     hl
        ld      a, (hl)
        ld      (hand + Ply.from), a
        inc     hl
        ld      a, (hl)
        inc     hl
        push    hl
        call    hand_extend
        call    record_add
        pop     hl
        pop     bc
        djnz    .move
        ret
