; Openings: the name of the one being played, and a start from a balanced random one.

        include "../game.inc"

NAME_Y          equ     8
OPENING_MOVES   equ     8
OPENING_COUNT   equ     256

FIRST_D3        equ     2 * 8 + 3

        section variables

option_random:  db      0
opening_moves:  ds      OPENING_MOVES, 0

        section openings, bank DATA_BANK

opening_list:
        incbin  "../../data/openings.bin"
        assert  $ - opening_list == OPENING_COUNT * OPENING_MOVES

        section_interface code

; out:  z if the game starts from the usual position, with Black to move
; uses: a, b, de, hl
opening_is_usual:
        ld      hl, record_start
        ld      b, SQUARES
        ld      a, (record_first_side)
.square:
        add     a, (hl)
        inc     hl
        djnz    .square
        cp      3 * BLACK + 2 * WHITE
        ret     nz
        ld      hl, (record_start + 3 * 8 + 3)
        ld      de, BLACK << 8 | WHITE
        sbc     hl, de
        ret     nz
        ld      hl, (record_start + 4 * 8 + 3)
        ld      de, WHITE << 8 | BLACK
        sbc     hl, de
        ret

; If the player wants a random opening, and the start is the usual one, play its moves.
; uses: af, bc, de, hl
opening_draw:
        ld      a, (option_random)
        dec     a
        call    z, opening_is_usual
        ret     nz
        call    random_word
        ld      h, 0
        assert  OPENING_COUNT == 256 && OPENING_MOVES == 8
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      de, opening_list
        add     hl, de
        ld      de, opening_moves
        push    de
        ld      bc, OPENING_MOVES
        call    bank_fetch
        pop     hl
        ld      b, OPENING_MOVES
.move:  push    bc
        push    hl
        ld      a, (hl)
        call    record_add
        pop     hl
        pop     bc
        inc     hl
        djnz    .move
        ret

; Print the name of the last opening in the list that the moves on the board begin with.
; uses: af, bc, de, hl
opening_show:
        call    opening_is_usual
        ld      de, text_nothing
        jr      nz, .print
        ld      hl, opening_names
.opening:
        push    de
        call    opening_matches
        pop     de
        push    af
        call    text_skip
        pop     af
        jr      nz, .next
        ld      d, h
        ld      e, l
.next:  call    text_skip
        ld      a, (hl)
        or      a
        jr      nz, .opening
.print: call    print
        dz      T_WINDOW, 0, SCREEN_RIGHT, T_AT, PANEL_X, NAME_Y, T_COLOUR, COLOUR_QUIET, T_TAB, PANEL_X + 4
        ex      de, hl
        call    print_text
        jp      text_clear

; in:   hl = an opening's moves, as text
; out:  z if the game began with them; hl = somewhere in that text
; uses: a, bc, de
opening_matches:
        ld      de, record_moves
        ld      a, (record_played)
        ld      b, a
        inc     b
.move:  ld      a, (hl)
        or      a
        ret     z
        djnz    .compare
        ret
.compare:
        ld      a, (de)
        inc     de
        call    opening_turn
        ld      c, a
        ld      a, (hl)
        inc     hl
        sub     'A'
        xor     c
        and     7
        ret     nz
        ld      a, (hl)
        inc     hl
        sub     '1'
        add     a, a
        add     a, a
        add     a, a
        xor     c
        and     ~7 & 0xFF
        ret     nz
        jr      .move

; Turn a square as the game's first move has to be turned to become C4.
; in:   a = square
; out:  a
; uses: f, c
opening_turn:
        ld      c, a
        ld      a, (record_moves)
        cp      SQUARES / 2
        jr      c, .upright
        xor     SQUARES - 1
        push    af
        ld      a, c
        xor     SQUARES - 1
        ld      c, a
        pop     af
.upright:
        cp      FIRST_D3
        ld      a, c
        ret     nz
        and     7                       ; swap the row and the column
        rlca
        rlca
        rlca
        rept    3
        srl     c
        endr
        or      c
        ret

opening         macro   moves, name
        dz      moves
        dz      name
        endm

; The names that Othello players use. Each comes after the openings that it grows from.
opening_names:
        opening "C4C3", "Diagonal"
        opening "C4C5", "Parallel"
        opening "C4E3", "Perpendicular"
        opening "C4C3E6C5", "Wing"
        opening "C4C3F5C5", "Semi-Wing"
        opening "C4C3D3C5B3", "Snake"
        opening "C4C3D3C5B4", "Heath"
        opening "C4C3D3C5B4E3", "Heath-Chimney"
        opening "C4C3D3C5B5", "Raccoon Dog"
        opening "C4C3D3C5D6", "Cow"
        opening "C4C3D3C5D6E3", "Chimney"
        opening "C4C3D3C5F6", "Buffalo"
        opening "C4C3D3C5F6F5", "Hokuriku Buffalo"
        opening "C4E3F4C5E6", "Horse"
        opening "C4E3F4C5D6E6", "Mimura"
        opening "C4E3F4C5D6F3C6", "Shaman"
        opening "C4E3F4C5D6F3D3", "Inoue"
        opening "C4E3F4C5D6F3D3C3", "Iago"
        opening "C4E3F4C5D6F3E2", "Bhagat"
        opening "C4E3F4C5D6F3E6C6", "Ralle"
        opening "C4E3F4C5D6F3E6C3D3E2", "Rose"
        opening "C4E3F4C5D6F3E6C3D3E2B5", "Flat"
        opening "C4E3F4C5D6F3E6C3D3E2B6F5", "Rose-Birth"
        opening "C4E3F5B4", "No-Cat"
        opening "C4E3F5B4F3", "Swallow"
        opening "C4E3F5E6D3", "Italian"
        opening "C4E3F5E6F4", "Cat"
        opening "C4E3F5E6F4C5D6C6F7F3", "Sakaguchi"
        opening "C4E3F6E6F5", "Tiger"
        opening "C4E3F6E6F5G6", "Aubrey"
        opening "C4E3F6E6F5C5C3", "Stephenson"
        opening "C4E3F6E6F5C5C3B4", "No-Kung"
        opening "C4E3F6E6F5C5C3C6", "Comp'Oth"
        opening "C4E3F6E6F5C5C3G5", "Kung"
        opening "C4E3F6E6F5C5D3", "Leader's Tiger"
        opening "C4E3F6E6F5C5D6", "Brightwell"
        opening "C4E3F6E6F5C5F4G6F7", "Rose-Bill"
        opening "C4E3F6E6F5C5F4G6F7D3", "Tamenori"
        db      0
