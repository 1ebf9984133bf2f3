; What the parts of the engine share. crates/reversi/src/engine is the same engine in Rust,
; with the same names; docs/reversi-engine.md describes both.

        include "../../lib/memory.inc"
        include "interface.inc"
        include "work.inc"

; A square is a number from 0 to 63, named AT_a1 to AT_h8.
engine_file = 0
        irp     file, AT_a, AT_b, AT_c, AT_d, AT_e, AT_f, AT_g, AT_h
        irp     rank, 1, 2, 3, 4, 5, 6, 7, 8
file##rank      equ     (rank - 1) * 8 + engine_file
        endr
engine_file = engine_file + 1
        endr
SQUARE_MASK     equ     63
LIST_END        equ     64              ; ends a list of squares, and stands for no square
LIST_UNSORTED   equ     65              ; ends one whose other squares have yet to be sorted
NO_SQUARE_BIT   equ     6               ; is set in both

; The grid has a page of memory for each rank, so that a step in any direction is one or two
; increments of h and l. Bytes 1 to 8 of a page are its cells, with a border all round.
GRID_PAGE       equ     0x81
GRID_ABOVE      equ     GRID_PAGE - 1
GRID_BELOW      equ     GRID_PAGE + 8
GRID_WIDTH      equ     10
FIRST_CELL_NUMBER equ   GRID_PAGE * 8 + 1

; `cpl` swaps the two colours. Comparing one with the other overflows, and comparing either
; with anything else does not, so a single `cp` tells an opposing disc from an own disc from a gap.
CELL_EMPTY      equ     0
CELL_BORDER     equ     1
CELL_BLACK      equ     0x60
CELL_WHITE      equ     0x9F

; A score is one byte, 128 more than its value, so `cp` orders scores and `neg` negates one.
; The search counts half discs and the solver whole ones.
SCORE_ZERO      equ     128
SCORE_LOWEST    equ     SCORE_ZERO - 127
SCORE_HIGHEST   equ     SCORE_ZERO + 127
WIPE_OUT        equ     64

SEARCH_MAX_DEPTH equ    24
SORTED_DEPTH    equ     3               ; from here up, the search sorts moves, and the 48K keeps hash moves
SORTED_BIT      equ     6               ; of an address: leads from a key in order_keys to its square
SOLVE_MAX_EMPTIES equ   24
EVALUATED_EMPTIES equ   11              ; from here up, the evaluation helps the solver to sort
SHALLOW_EMPTIES equ     7               ; from here down, solve_shallow takes over
SOLVER_HEAD_START equ   8               ; before solving n empties, search n - 8 deep

; From a square in a to its cell in de. Uses af, hl.
square_to_cell macro
        ld      l, a
        ld      h, high(grid_pages)
        ld      d, (hl)
        and     7
        inc     a
        ld      e, a
        endm

; Read a cell's address through hl, and give in a its square plus FIRST_CELL_NUMBER. Uses f, e.
read_cell_number macro
        ld      e, (hl)
        inc     hl
        ld      a, (hl)
        inc     hl
        rept    3
        add     a, a
        endr
        add     a, e
        endm

; The window in b (alpha) and c (beta) as the other player sees it. Uses af.
negate_window macro
        xor     a
        sub     c
        ld      c, b
        ld      b, a
        xor     a
        sub     c
        ld      c, a
        endm

; Multiply hl by 37, for hashing. Uses f, de.
times_37 macro
        ld      e, l
        ld      d, h
        rept    3
        add     hl, hl
        endr
        add     hl, de
        add     hl, hl
        add     hl, hl
        add     hl, de
        endm

; Uses f, hl.
count_node macro
        ld      hl, engine_nodes
        inc     (hl)
        call    z, work_carry_count
        endm

        struct  LEVEL
ticks_per_step  dw
steps           db
depth           db                      ; of a level that holds back; else SEARCH_MAX_DEPTH
noise           db                      ; a mask for the random bonus on each move, in half discs
solve_empties   db                      ; the most at which to try for win, draw or loss
        ends

; What make_move leaves on the stack, from the top down.
        struct  MOVE_RECORD
work            db
flips           db
lead            dw                      ; grid_lead and grid_empties before the move
cells           dw                      ; the cell played, then each one flipped
        ends

; The room in engine_frames for the solver's frames, which grow up from its start, and for the 48K
; search's lists, which grow down from SEARCH_LISTS_END. Pondering has the rest.
FRAME_BYTES     equ     544
INPUT_BYTES     equ     64 + 5          ; from engine_board to engine_seed
SEARCH_LISTS_END equ    FRAME_BYTES - INPUT_BYTES
SEARCH_LIST_BYTES equ   16

; The 128K's lists lie in the engine's bank instead. Setting this bit of a square's page leads to its key.
SEARCH_KEY_BIT  equ     1

; The 128K has room for one table, which the search and then the solver use.
TABLE_PAGES     equ     24

; The flags of a book's entry.
CHILDREN_BIT    equ     6
SIBLING_BIT     equ     7
START_EMPTIES   equ     60

; Masks for root_task, beside those for engine_options.
TASK_SCORE_MOVES equ    8
TASK_SOLVE      equ     16
