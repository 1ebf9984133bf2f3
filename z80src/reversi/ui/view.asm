; Drawing the game: the board, the panel, and a move as it is made.

        include "game.inc"

FLIP_STAGES     equ     5
DARK_COLOURS    equ     INK_RED         ; on a board darker than this, the grid is white
CURSOR_COLOUR   equ     INK_RED

        section variables

; The attributes of an empty square, of Black's discs and of White's.
view_colours:   db      PAPER_GREEN | INK_BLACK, PAPER_GREEN | INK_BLACK, PAPER_GREEN | INK_WHITE
view_marks:     db      0               ; not zero while the legal moves are to be marked
view_tick:      tone    1000, 4         ; rises with each disc that flips
                db      0

        section_interface code

; Clear the screen and draw its fixed parts. The squares are left for view_board.
; uses: af, bc, de, hl
view_frame:
        call    page_clear
        ld      a, 'A'
        call    board_frame
        ld      a, LIST_ROWS
        ld      (list_rows), a
        jp      view_invalidate

; out:  z if two of the chosen colours are the same; c, l and h = the three
; uses: a
view_colours_clash:
        ld      hl, (setup_choices + BLACK)
        ld      a, (setup_choices)
        ld      c, a
        cp      l
        ret     z
        cp      h
        ret     z
        ld      a, l
        cp      h
        ret

; Make view_colours follow setup_choices, if all three differ. The cursor's square gets the first
; colour, from CURSOR_COLOUR on, that is not one of them.
; uses: af, bc, de, hl
view_apply_colours:
        call    view_colours_clash
        ret     z
        ld      a, c
        add     a, a
        add     a, a
        add     a, a
        ld      b, a
        or      l
        ld      l, a
        ld      a, b
        or      h
        ld      h, a
        ld      de, (view_colours + BLACK)
        ld      (view_colours + BLACK), hl
        ld      a, c
        cp      DARK_COLOURS
        sbc     a, a
        and     INK_WHITE
        or      b
        ld      (view_colours), a
        sbc     hl, de                  ; both hold the board's colour too
        call    nz, view_invalidate
        ld      a, CURSOR_COLOUR - 1
.tint:  inc     a
        ld      hl, setup_choices
        ld      bc, 3
        cpir
        jr      z, .tint
        ld      hl, setup_choices + EMPTY
        xor     (hl)
        add     a, a
        add     a, a
        add     a, a
        or      BRIGHT
        ld      (cursor_tint), a
        ret

; Bring the squares, the cards and the list up to date, after rules_update.
; uses: af, bc, de, hl
view_position:
        call    view_board
        call    view_cards
        jp      view_list

; in:   b = square
; out:  c = the tile that it should show
; uses: af, de, hl
view_tile_for:
        ld      a, b
        call    rules_at
        ld      c, a
        jr      z, .empty
        call    record_last_move
        cp      b
        ret     nz
.mark:  set     4, c
        assert  TILE_MARKED == 1 << 4 && TILE_LEFT_LINE == 1 << 5 && TILE_TOP_LINE == 1 << 6
        ret

.empty: ld      a, b
        and     7
        jr      z, .left_line
        dec     hl
        ld      a, (hl)
        or      a
        jr      z, .above
.left_line:
        set     5, c
.above: ld      a, b
        sub     8
        jr      c, .top_line
        call    rules_at
        jr      z, .legal
.top_line:
        set     6, c
.legal: ld      hl, rules_legal
        ld      a, b
        call    table_byte
        ld      hl, view_marks
        and     (hl)
        ret     z
        jr      .mark

; in:   a = tile, de = place
; uses: af, hl
view_tile_at:
        push    bc
        ld      b, a
        and     TILE_COLOUR
        ld      hl, view_colours
        call    table_byte
        ld      c, a
        ld      a, b
        and     TILE_SHAPE
        rrca
        rrca
        jr      z, .at_rest
        add     a, (tile_turning - tile_empty) / TILE_BYTES - 1
        jr      .sprite
.at_rest:
        ld      a, b
        and     TILE_COLOUR
.sprite:
        rrca                            ; times TILE_BYTES
        rrca
        rrca
        ld      hl, tile_empty
        call    table_byte
        call    sprite_draw
        ld      hl, tile_mark
        bit     4, b
        call    nz, sprite_invert
        ld      hl, tile_left_line
        bit     5, b
        call    nz, sprite_invert
        ld      hl, tile_top_line
        bit     6, b
        call    nz, sprite_invert
        pop     bc
        ret

; Show a legal move being made, while the board still holds the position before it: the new disc
; as a square for the display delay, then the flips, each starting a moment after the last.
; in:   a = square
; uses: af, bc, de, hl
view_move:
        push    af
        xor     a
        ld      (view_marks), a
        call    view_board
        pop     bc
        push    bc
        ld      a, (engine_side)
        or      TILE_SQUARE
        ld      c, a
        call    view_tile
        call    sound_place
        call    wait_display_delay
        pop     bc
        ld      a, (engine_side)
        ld      c, a
        call    view_tile
        ld      a, b
        call    rules_try

        ld      c, 0                    ; the time, in steps
.step:  ld      hl, rules_flipped
        ld      a, (rules_flip_count)
        or      a
        ret     z
        ld      b, a
        add     a, FLIP_STAGES - 1
        cp      c
        ret     z
        push    bc
.disc:  ld      a, c
        cp      FLIP_STAGES
        call    c, view_flip_stage
        inc     hl
        dec     c                       ; each disc is a step behind the one before
        djnz    .disc
        ld      b, 2
        call    wait_frames
        pop     bc
        inc     c
        jr      .step

; Draw one disc part of the way through its flip.
; in:   hl = where its square is kept, a = stage, b = how many discs are left, with this one
; uses: af, de
view_flip_stage:
        push    bc
        push    hl
        ld      e, b
        ld      b, (hl)
        ld      hl, .stages
        call    table_byte
        cp      TILE_ON_EDGE
        jr      nz, .draw
        ld      a, e
        add     a, a
        add     a, a
        add     a, 50
        ld      hl, view_tick
        ld      (hl), a
        call    sound_play
        ld      a, TILE_ON_EDGE
.draw:  ld      hl, engine_side
        xor     (hl)
        ld      c, a
        call    view_tile
        pop     hl
        pop     bc
        ret
.stages:                                ; to xor with the side that moves
        db      TILE_TURNING | OTHER_SIDE, TILE_ON_EDGE | OTHER_SIDE, TILE_ON_EDGE, TILE_TURNING, 0
