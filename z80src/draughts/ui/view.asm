; Drawing the game: the board, the panel, and a piece as it moves or is taken.

        include "game.inc"

HALF_TILE       equ TILE_SIZE / 2
GLIDE_FRAMES    equ 4                   ; for each half of a square
BURST_FRAMES    equ 4

PAPER_LIGHT     equ PAPER_GREEN
CURSOR_TINT     equ PAPER_BLUE

        section_interface code

; Clear the screen and draw its fixed parts. The squares are left for view_board.
; uses: af, bc, de, hl
view_frame:
        call    view_orientation
        ld      (board_turned), a
        ld      a, LIST_ROWS
        ld      (list_rows), a
        call    page_clear
        ld      a, '1'
        call    board_frame
        ld      a, CURSOR_TINT
        ld      (cursor_tint), a
        jp      view_invalidate

; Red starts at the top, so the board is turned for a person who plays Red against the Spectrum.
; out:  a = what board_turned should be
; uses: f, hl
view_orientation:
        ld      hl, (game_seats)
        ld      a, h
        or      a
        ld      a, 0
        ret     nz
        or      l
        ret     z
        ld      a, (setting_turn_board)
        neg
        and     SQUARES - 1
        ret

; Bring the squares and the cards up to date.
; uses: af, bc, de, hl
view_scene:
        call    scene_compose
        call    view_board
        call    notation_number_board
        ld      a, (turn_showing)
        cp      SHOWING_OFFENCE
        jp      nz, view_cards
        call    turn_change_side        ; the card to light is that of the side that gives the ruling
        call    view_cards
        jp      turn_change_side

; in:   a = tile, de = place, on a cell's corner
; uses: af, hl
view_tile_at:
        push    bc
        ld      b, a
        and     TILE_LOOK
        add     a, a
        add     a, a
        ld      hl, view_looks
        call    table_byte
        call    .tint
        push    af                      ; the upper cells' attribute
        inc     hl
        ld      a, (hl)
        call    .tint
        ld      c, a
        inc     hl
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        call    sprite_draw
        call    screen_address
        call    screen_to_colours
        pop     af
        ld      (hl), a
        inc     l
        ld      (hl), a
        ld      hl, tile_dot
        ld      a, b
        and     SIDE_MASK
        jr      z, .mark
        ld      hl, tile_underline
.mark:  bit     4, b
        call    nz, sprite_invert
        pop     bc
        ret
.tint:  bit     4, b
        jr      z, .chosen
        cp      SHADE_TRAIL             ; a dot is yellow even on the last move's trail
        jr      nz, .chosen
        ld      a, SHADE_GOLD
.chosen:
        bit     5, b
        jr      z, .flash
        ld      a, SHADE_CHOSEN
.flash: bit     6, b
        ret     z
        or      FLASH
        ret
        assert  TILE_MARKED == 1 << 4 && TILE_CHOSEN == 1 << 5 && TILE_FLASHING == 1 << 6

; One look: the attributes of its upper and lower cells, and its picture.
look    macro upper, lower, picture
        db      upper, lower
        dw      picture
        endm

SHADE_RED       equ BRIGHT | INK_RED
SHADE_WHITE     equ BRIGHT | INK_WHITE
SHADE_GOLD      equ BRIGHT | INK_YELLOW
SHADE_CHOSEN    equ BRIGHT | INK_CYAN
SHADE_TRAIL     equ INK_CYAN
SHADE_LIGHT     equ     PAPER_LIGHT | INK_BLACK ; the ink is for the cursor and the numbers

view_looks:
        look    SHADE_GOLD, SHADE_GOLD, tile_blank
        look    SHADE_RED, SHADE_RED, tile_red
        look    SHADE_WHITE, SHADE_WHITE, tile_white
        ds      4                       ; no side is 3
        look    SHADE_LIGHT, SHADE_LIGHT, tile_blank
        look    SHADE_GOLD, SHADE_RED, tile_red_king
        look    SHADE_GOLD, SHADE_WHITE, tile_white_king
        ds      4
        look    SHADE_TRAIL, SHADE_TRAIL, tile_left
        look    SHADE_RED, SHADE_RED, tile_cracking
        look    SHADE_WHITE, SHADE_WHITE, tile_cracking
        ds      4
        look    SHADE_TRAIL, SHADE_TRAIL, tile_taken
        look    SHADE_RED, SHADE_RED, tile_bursting
        look    SHADE_WHITE, SHADE_WHITE, tile_bursting

; Add a hop to the move in hand, and show it: the piece glides across, and what it jumps bursts.
; in:   a = the square that it lands on
; uses: af, bc, de, hl
view_hop:
        push    af
        call    hand_clear_targets
        call    scene_compose
        call    view_board
        pop     af
        call    hand_extend
        push    af
        push    bc
        ld      a, c
        call    scene_at
        ld      (hl), TILE_LEFT
        call    view_glide
        call    hand_square
        ld      b, a
        call    hand_piece
        ld      c, a
        call    view_tile
        call    sound_place
        pop     bc
        pop     af
        jmp     nc, view_burst
        ret

; Carry the piece in hand up to its latest landing. It goes half a square at a time, so that it
; always has whole cells to itself.
; in:   c = the square that it leaves
; uses: af, bc, de, hl
view_glide:
        call    hand_square
        call    board_place
        ex      de, hl
        ld      a, c
        call    board_place
.stage: push    hl
        ld      hl, view_restore_cell
        call    view_each_cell
        pop     hl
        ld      a, e
        cp      l
        call    .towards
        ld      e, a
        ld      a, d
        cp      h
        call    .towards
        ld      d, a
        cp      h
        ret     z
        push    hl
        call    hand_piece
        call    view_tile_at
        ld      hl, view_keep_paper
        call    view_each_cell
        ld      b, GLIDE_FRAMES
        call    wait_frames
        pop     hl
        jr      .stage
.towards:
        jr      c, .onwards
        sub     2 * HALF_TILE
.onwards:
        add     a, HALF_TILE
        ret

; Call a routine for each of the four cells under a tile.
; in:   de = the tile's place; hl = the routine, which gets de = a cell's place and b = its square
; uses: af, bc
view_each_cell:
        push    de
        call    .row
        ld      a, d
        add     a, HALF_TILE
        ld      d, a
        call    .row
        pop     de
        ret
.row:   call    .cell
        ld      a, e
        add     a, HALF_TILE
        ld      e, a
        call    .cell
        ld      a, e
        sub     HALF_TILE
        ld      e, a
        ret
.cell:  push    de
        push    hl
        ld      a, e
        sub     BOARD_X
        rrca
        rrca
        rrca
        ld      b, a
        ld      a, d
        sub     BOARD_Y
        xor     b
        and     %01110000
        xor     b
        and     %01111110               ; the row and the column, side by side
        rrca
        ld      b, a
        ld      a, (board_turned)
        xor     b
        ld      b, a
        call    call_hl
        pop     hl
        pop     de
        ret

view_restore_cell:
        call    view_tile_for
        jp      view_tile

; A gliding piece crosses the corners of two light squares, which must stay light.
view_keep_paper:
        call    view_tile_for
        cp      TILE_LIGHT
        ret     nz
        call    screen_address
        call    screen_to_colours
        ld      a, (hl)
        xor     BRIGHT | PAPER_LIGHT
        ld      (hl), a
        ret

; Show a piece being taken.
; in:   b = its square
; uses: af, c, de, hl
view_burst:
        call    view_tile_for
        and     SIDE_MASK
        or      TILE_CRACKING
        ld      c, a
        ld      hl, tune_crack
        call    .stage
        ld      a, c
        xor     TILE_CRACKING ^ TILE_BURSTING
        ld      c, a
        ld      hl, tune_burst
.stage: push    hl
        call    view_tile
        pop     hl
        call    sound_play
        push    bc
        ld      b, BURST_FRAMES
        call    wait_frames
        pop     bc
        ret

tune_crack:
        tone    1568, 6
        tone    1175, 8
        db      0
tune_burst:
        tone    784, 10
        tone    523, 14
        db      0
