; Setting up the grid and its tables, and converting between cells and the game's squares.

        include "engine.inc"

        section engine_code, uncontended

; The square and the cell of each dark square: lane by lane, and down each lane.
grid_places:
        rept    4, lane
        rept    8, row
        db      8 * row + 2 * lane + 1 - (row & 1)
        db      (9 * row + 2 * lane - (row & 1)) / 2 + 5
        endr
        endr

; Build the tables that never change.
; uses: af, bc, de, hl
grid_init:
        ld      hl, grid_step_to
        irp     direction, GO_DOWN_LEFT, GO_DOWN_RIGHT, GO_UP_RIGHT, GO_UP_LEFT
        ld      a, direction
        call    .steps
        endr
        ld      l, 1
.first: ld      de, grid_places - 1
        ld      a, l
.row:   inc     de
        inc     de
        rrca
        jr      nc, .row
        ld      a, (de)
        ld      h, high(grid_first)
        ld      (hl), a
        inc     l
        jr      nz, .first
        ld      de, grid_places + 1
        ld      bc, GRID_LANES << 8 | 1 ; b = the lane, c = the bit
.place: ld      a, CELL_RED_MAN
        call    .pieces
        inc     b
        ld      a, CELL_WHITE_MAN
        call    .pieces
        inc     de
        inc     de
        dec     b
        rlc     c
        jr      nc, .place
        inc     b
        inc     b
        ld      a, b
        cp      GRID_LANES + LANE_BYTES
        jr      nz, .place
        ret
.steps: ld      b, CELL_MASK + 1
.step:  ld      (hl), a
        inc     a
        inc     l
        djnz    .step
        ret
.pieces:                                ; the man in a, and then its king
        ex      de, hl
        xor     (hl)
        ex      de, hl
        ld      l, a
        call    .piece
        set     CELL_KING_BIT, l
.piece: ld      h, high(grid_lane_of)
        ld      (hl), b
        inc     h
        ld      (hl), c
        ret

; Copy the game's position to the grid, and make it the root node, with a margin of 0. The
; clock is stopped, a paused search is dropped and the lists are emptied.
; uses: everything but iy
grid_load:
        ld      hl, grid
        ld      de, grid + 1
        ld      bc, CELL_MASK
        ld      (hl), CELL_BORDER
        ldir
        ld      h, b
        ld      l, b
        ld      (work_ticks), hl
        ld      (work_paused_sp), hl
        rept    4, lane
        ld      (grid_lanes + 2 * lane), hl
        endr
        ld      hl, list_space
        ld      (list_top), hl
        ld      ix, grid
        exx
        ld      hl, 0
        ld      e, l
        ld      a, (engine_quiet)
        ld      (line_root), a
        ld      d, a
        ld      a, (engine_side)
        ld      (grid_root_side), a
        ld      c, a
        exx
        ld      hl, grid_places
        ld      b, DARK_SQUARES
.place: ld      a, (hl)
        inc     hl
        add     a, low(engine_board)
        ld      e, a
        adc     a, high(engine_board)
        sub     e
        ld      d, a
        ld      a, (de)
        ld      c, a
        ld      e, (hl)
        inc     hl
        ld      d, high(grid)
        and     SIDE_MASK
        ld      (de), a
        call    nz, grid_set_down
        djnz    .place
        ret

; Put a piece on the grid.
; in:   c = the game's piece, a = its side, de = the cell's address
; uses: af, de, c', e'
grid_set_down:
        push    hl
        rrca
        ld      hl, CELL_RED_MAN << 8 | 1 << NODE_RED_CROWNED
        jr      c, .side
        ld      hl, CELL_WHITE_MAN << 8 | 1 << NODE_WHITE_CROWNED
.side:  ld      a, c
        and     PIECE_KING
        jr      z, .crowned
        set     CELL_KING_BIT, h
        ld      a, l
        exx
        or      c
        ld      c, a
        exx
.crowned:
        ld      a, h
        ld      (de), a
        xor     e
        ld      l, a
        ld      h, high(grid_lane_of)
        ld      e, (hl)
        inc     h
        ld      a, (de)
        or      (hl)
        ld      (de), a
        ld      h, high(hash_scramble)
        ld      a, (hl)
        exx
        xor     e
        ld      e, a
        exx
        pop     hl
        ret

; The cell of a square: (9 * row + column + 9) / 2.
; in:   a = square
; out:  a = cell
; uses: f
grid_cell_of:
        push    bc
        ld      c, a
        rept    3
        srl     a
        endr
        add     a, c
        add     a, 9
        rra
        pop     bc
        ret

; The square of a cell.
; in:   a = cell
; out:  a = square
; uses: f
grid_square_of:
        push    bc
        add     a, a
        sub     9                       ; 9 * row + column, from which to take the row
        ld      c, a
        inc     c
.row:   dec     c
        sub     9
        jr      nc, .row
        ld      a, c
        pop     bc
        ret

; Turn a record into the game's form of a move.
; in:   hl = MoveRecord, de = EngineMove
; uses: af, bc, hl
grid_export:
        push    ix
        push    de
        pop     ix
        ld      b, (hl)
        ld      (ix + EngineMove.jumps), b
        call    .square
        ld      (ix + EngineMove.from), a
        ld      c, a
        call    .square
        ld      (ix + EngineMove.landings), a
        inc     b
        jr      .more
.jump:  call    .square
        ld      (ix + EngineMove.captures), a
        add     a, a                    ; it lands as far again
        sub     c
        ld      c, a
        ld      (ix + EngineMove.landings), a
        inc     ix
.more:  djnz    .jump
        pop     ix
        ret
.square:                                ; of the next (cell, piece) pair
        inc     hl
        ld      a, (hl)
        inc     hl
        jr      grid_square_of

; Turn the game's form of a move into a record, in grid_draft.
; in:   hl = EngineMove
; uses: af, bc, de, hl
grid_import:
        ld      a, (hl)
        ld      (grid_draft + MoveRecord.jumps), a
        ld      b, a
        inc     hl
        ld      a, (hl)
        call    grid_cell_of
        ld      (grid_draft + MoveRecord.from), a
        ld      c, a
        ld      de, grid_draft + MoveRecord
        inc     b
        djnz    .jump
        inc     b                       ; a step has one landing; its "capture" is never read
.jump:  inc     hl
        ld      a, (hl)
        call    grid_cell_of
        push    hl
        ld      l, c
        ld      c, a
        add     a, l
        rra
        ld      (de), a
        inc     e
        ld      l, a
        ld      h, high(grid)
        ld      a, (hl)
        ld      (de), a
        inc     e
        pop     hl
        djnz    .jump
        ld      a, c
        ld      (grid_draft + MoveRecord.to), a
        ld      hl, grid_draft + MoveRecord.from
        ; falls through

; Fill in the piece of a record whose cells are known.
; in:   hl = the record's from
; uses: af, de, hl
grid_complete:
        ld      e, (hl)
        ld      d, high(grid)
        ld      a, (de)
        inc     hl
        ld      (hl), a
        ld      e, a
        inc     hl
        ld      a, (hl)
        inc     hl
        ld      (hl), e
        cell_is_inland
        ret     c
        set     CELL_KING_BIT, (hl)
        ret
