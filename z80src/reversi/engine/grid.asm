; The board as the search sees it, and the making and taking back of moves on it.
; The cells themselves are in pattern_updates.asm, which shares their pages.

        include "engine.inc"
        include "flips.inc"

        section grid_below, at GRID_BELOW * 256

        ds      GRID_WIDTH, CELL_BORDER

        section grid_pages, align 256, uncontended

; The page of each square's cell. The end of a list leads to a border cell.
grid_pages:
        rept    LIST_UNSORTED + 1, square
        db      GRID_PAGE + square / 8
        endr

        section grid_variables, uninit, uncontended

grid_lead:      ds      1               ; the mover's, in discs, as a score
grid_empties:   ds      1               ; follows grid_lead: the two are saved as a word
grid_saved_ix:  ds      2

        section grid_count_moves, uncontended

; Count the mover's legal moves among some squares, and a corner twice.
; in:   hl = a list of squares
; out:  a = the count, with the flags of `or a`
; uses: bc, de, hl, bc', de', hl'
count_moves:
        ld      c, 0
.square:
        ld      a, (hl)
        inc     hl
        exx
        square_to_cell
        ld      a, (de)
        or      a
        jr      nz, .taken
        ld      a, (grid_opponent)
        call    count_flips
        xor     a
        cp      b
        exx
        jr      nc, .square
        inc     c
        dec     hl
        ld      a, (hl)
        rrca
        xor     (hl)
        inc     hl
        and     %011011                 ; a corner's file and rank are each 000 or 111
        jr      nz, .square
        inc     c
        jr      .square
.taken: exx
        inc     iy
        inc     iy
        dec     a                       ; CELL_BORDER ends the list
        jr      nz, .square
        or      c
        ret

        section grid_moves, uncontended

; Make a move if it is legal. It leaves a MOVE_RECORD on the stack, which undo_move takes off.
; in:   a = square
; out:  carry set if the square is taken or flips nothing; then nothing has changed
; uses: af, bc, de, hl
make_move:
        square_to_cell
        ld      a, (de)
        add     a, 0xFF
        ret     c
        pop     bc
        ld      (finish_move.return + 1), bc    ; the flips go where the return address was
        ld      (grid_saved_ix), ix
        ld      ix, .flipped
        ld      a, (grid_opponent)
        flip_discs
.flipped:
        ld      ix, (grid_saved_ix)
        inc     b
        djnz    finish_move.place
        add     iy, bc
        scf
        jp      finish_move.return

; The rest of make_move, after flip_discs has found flips.
; in:   hl = where to go on; a, bc, de and the stack as flip_discs left them
finish_move:
        ld      (.return + 1), hl
.place: cpl
        ld      (de), a
        ld      (grid_opponent), a
        push    de
        ld      hl, (grid_lead)
        push    hl
        push    bc
        sla     b
        ld      a, l
        add     a, b
        cpl                             ; -(lead + 2 * flips + 1)
        ld      l, a
        dec     h
        ld      (grid_lead), hl
        count_node
        ld      a, c
        add     a, b
        add     a, WORK_MOVE
        ld      c, a
        ld      b, 0
        add     iy, bc                  ; clears the carry: a tick comes long before iy wraps
.return:
        jp      0

; Take back the move whose record is on the stack.
; uses: f, b, c, de, hl
undo_move:
        pop     de
        pop     bc
        ld      c, a
        pop     hl
        ld      (grid_lead), hl
        pop     hl
        ld      a, (hl)
        ld      (hl), CELL_EMPTY
        cpl
        ld      (grid_opponent), a
.disc:  pop     hl
        ld      (hl), a
        djnz    .disc
        ld      a, c
        ex      de, hl
        jp      (hl)

; Give the turn to the other player. A second call takes that back.
; uses: hl
grid_pass:
        push    af
        ld      hl, grid_opponent
        ld      a, (hl)
        cpl
        ld      (hl), a
        ld      hl, grid_lead
        xor     a
        sub     (hl)
        ld      (hl), a
        pop     af
        ret

; The mover's lead if the game ends here.
; out:  a = the score in discs
; uses: f, de
grid_final_lead:
        ld      de, (grid_lead)
        ; falls through

; Give the empty squares to the winner.
; in:   e = the lead, d = empty squares
; out:  a = the score in discs
; uses: f
award_empties:
        ld      a, e
        cp      SCORE_ZERO
        ret     z
        jr      c, .behind
        add     a, d
        ret
.behind:
        sub     d
        ret

        section grid_load

; Set the grid up from the caller's form of a position.
; in:   hl = 64 bytes of EMPTY, BLACK or WHITE, and then the side to move
; uses: af, bc, de, hl
grid_load:
        ld      bc, SCORE_ZERO          ; b counts the empties and c is Black's lead
        ld      de, GRID_PAGE * 256 + 1
.cell:  call    grid_read_colour
        ld      (de), a
        or      a
        jr      nz, .disc
        inc     b
        jr      .next
.disc:  inc     c
        rla
        jr      nc, .next               ; only CELL_WHITE has its top bit set
        dec     c
        dec     c
.next:  call    grid_next_cell
        jr      nz, .cell
        ld      (grid_lead), bc
        ld      a, CELL_WHITE
        ld      (grid_opponent), a
        ld      a, (hl)
        cp      BLACK
        ret     z
        jp      grid_pass

; Write the grid's position into engine_board and engine_side.
; uses: af, de, hl
grid_store:
        ld      hl, engine_board
        ld      de, GRID_PAGE * 256 + 1
.cell:  ld      a, (de)
        call    .colour
        call    grid_next_cell
        jr      nz, .cell
        ld      a, (grid_opponent)
        cpl
.colour:
        assert  CELL_BLACK >> 6 == BLACK && CELL_WHITE >> 6 == WHITE
        rlca
        rlca
        and     3
        ld      (hl), a
        inc     hl
        ret

; Does the grid hold the caller's position?
; out:  z set if so
; uses: af, de, hl
grid_matches:
        ld      hl, engine_board
        ld      de, GRID_PAGE * 256 + 1
.cell:  call    grid_read_colour
        ex      de, hl
        cp      (hl)
        ex      de, hl
        ret     nz
        call    grid_next_cell
        jr      nz, .cell
        call    grid_read_colour
        cpl
        ld      hl, grid_opponent
        cp      (hl)
        ret

; Read EMPTY, BLACK or WHITE as the contents of a cell.
; in:   hl = its address, which is stepped on
; out:  a = the cell's value
; uses: f
grid_read_colour:
        ld      a, (hl)
        inc     hl
        or      a
        ret     z
        dec     a
        ld      a, CELL_BLACK
        ret     z
        cpl
        ret

; Step de through the cells in the order of their squares.
; out:  z set after the last
; uses: af
grid_next_cell:
        inc     e
        ld      a, e
        cp      9
        ret     nz
        ld      e, 1
        inc     d
        ld      a, d
        cp      GRID_BELOW
        ret
