; The scene: the tile that each square should show. It is the engine's board, overlaid with the move
; in hand or the trail of the last one, the marks, and whatever is being pointed out.
; None of this calls the engine, so it can be done in the middle of a search.

        include "game.inc"

        section variables

rules_counts:   db      0, 0, 0         ; the squares with no piece, Red's pieces and White's

        section buffers, uninit

scene:          ds      SQUARES
view_shown:     ds      SQUARES

        section_interface code

; in:   a = square
; out:  a = its tile, hl = where that is kept
; uses: f
scene_at:
        ld      hl, scene
        jp      table_byte

; in:   b = square
; out:  c = the tile that it should show
; uses: af, hl
view_tile_for:
        ld      a, b
        call    scene_at
        ld      c, a
        ret

; Work the whole scene out, and count its pieces.
; uses: af, bc, de, hl
scene_compose:
        call    scene_lay_board
        call    scene_lay_move
        call    scene_highlight
        ld      hl, 0
        ld      (rules_counts + SIDE_RED), hl
        ld      b, SQUARES
        ld      de, scene
.square:
        ld      a, (de)
        inc     de
        and     SIDE_MASK
        call    scene_count
        inc     (hl)
        djnz    .square
        ret

; in:   a = side
; out:  a = how many pieces it has in the scene, z if none; hl = where that is kept
scene_count:
        ld      hl, rules_counts
        call    table_byte
        or      a
        ret

; uses: af, bc, de, hl
scene_lay_board:
        ld      b, SQUARES - 1
.square:
        ld      c, TILE_LIGHT
        ld      a, b
        call    board_is_dark
        jr      nc, .store
        ld      a, b
        call    board_piece
        ld      c, a
.store: ld      a, b
        call    scene_at
        ld      (hl), c
        dec     b
        jp      p, .square
        ret

; Lay down the move in hand if it has begun, or else the last one and the piece held. Then the marks.
; uses: af, bc, de, hl
scene_lay_move:
        ld      a, (hand_hops)
        or      a
        call    z, scene_lay_last_move
        call    hand_square
        jr      z, .marks
        call    hand_piece
        or      TILE_CHOSEN
        ld      c, a
        ld      a, (hand_hops)
        ld      hl, hand
        call    scene_lay_trail
.marks: ld      a, (setting_marks)
        or      a
        ret     z
        ld      hl, scene
        ld      de, hand_targets
        ld      b, SQUARES
.square:
        ld      a, (de)
        and     TARGET_LEGAL
        or      (hl)
        ld      (hl), a
        inc     hl
        inc     de
        djnz    .square
        ret

; uses: af, bc, de, hl
scene_lay_last_move:
        call    record_last
        ret     c
        push    hl
        call    ply_end
        call    board_piece
        or      TILE_MARKED
        ld      c, a
        pop     hl
        push    hl
        call    ply_hops
        call    scene_lay_trail
        pop     hl
        call    ply_huffed
        ret     nc
        call    scene_at
        ld      (hl), TILE_TAKEN
        ret

; Show the squares that a move has left and the pieces that it has taken.
; in:   hl = Ply, a = its hops so far, c = the tile for the square that it has reached
; uses: af, b, de, hl
scene_lay_trail:
        ld      b, a
        inc     b
        ex      de, hl
        jr      .land
.hop:   ld      (hl), TILE_LEFT
        ld      a, (de)
        ld      l, a
        inc     de
        ld      a, (de)
        dec     de
        add     a, l
        rra                             ; the sum for a step is odd, and for a jump twice its middle
        jr      c, .land
        call    scene_at
        ld      (hl), TILE_TAKEN
.land:  inc     de
        ld      a, (de)
        call    scene_at
        djnz    .hop
        ld      (hl), c
        ret

; Flash the squares of a move that is announced or recommended, or the pieces that may be huffed.
; uses: af, b, de, hl
scene_highlight:
        ld      a, (turn_showing)
        assert  SHOWING_NOTHING == 0
        or      a
        ret     z
        cp      SHOWING_OFFENCE
        jr      nz, .move
        ld      de, ruling_squares
        ld      a, (ruling_count)
        or      a
        ret     z
        jr      .flash
.move:  call    hand_square
        ret     nz
        ld      hl, turn_move
        call    ply_hops
        inc     a
        ld      de, turn_move + Ply.from
.flash: ld      b, a
.square:
        ld      a, (de)
        inc     de
        call    scene_at
        or      TILE_FLASHING
        ld      (hl), a
        djnz    .square
        ret
