; What the engine's files share. The reference engine in crates/draughts takes the same steps
; under the same names.
;
; The grid
;   The board is kept twice. As cells, it has a border, and a diagonal is +-4 or +-5:
;
;          5   6   7   8        Red
;        9  10  11  12
;         14  15  16  17
;       18  19  20  21          13, 22 and 31 are border too
;         23  24  25  26
;       27  28  29  30
;         32  33  34  35
;       36  37  38  39          White
;
;   As lanes, each side has a byte for each pair of columns, with a bit for each row. Lanes
;   answer questions about the whole board at once; cells say which pieces are kings.
;
; The node
;   While searching, these registers always describe the position on the grid:
;     hl' margin  the balance of the side to move, less the beta that it must reach
;     b'  depth   half moves still to search
;     c'  flags   the side to move, and the NODE_* bits
;     d'  quiet   half moves since a capture or a man's move
;     e'  mark    a hash of where the kings stand, to find repetitions quickly
;     ix          grid + the half moves from the root
;   A routine that does not list them under "uses" leaves them alone, and iy as well.

        include "interface.inc"
        include "work.inc"

; A piece in a cell. Its top two bits pick a quarter of a page, so that a table with an entry
; for every piece on every cell is indexed by piece xor cell.
CELL_WHITE_BIT  equ     6
CELL_KING_BIT   equ     7
CELL_KING       equ     1 << CELL_KING_BIT
CELL_RED_MAN    equ     SIDE_RED
CELL_WHITE_MAN  equ     SIDE_WHITE | (1 << CELL_WHITE_BIT)
CELL_BORDER     equ     4               ; neither vacant nor either side's
CELL_MASK       equ     63
CELL_ROW_1      equ     9
CELL_ROW_7      equ     36
CELL_TURNED     equ     44              ; less a cell: the same square as the other side sees it

SQUARE_ROW      equ     %111000
SQUARE_COLUMN   equ     %000111

GO_DOWN_LEFT    equ     4
GO_DOWN_RIGHT   equ     5
GO_UP_RIGHT     equ     -4
GO_UP_LEFT      equ     -5

; A step's code is one of these plus its cell; 0 is no step. A jump's is its place in the list.
CODE_DOWN_LEFT  equ     0x00
CODE_DOWN_RIGHT equ     0x40
CODE_UP_RIGHT   equ     0x80
CODE_UP_LEFT    equ     0xC0

LANE_EVEN_ROWS  equ     %01010101       ; these are in the right-hand column of a lane
LANE_ODD_ROWS   equ     %10101010
LANE_INNER_ROWS equ     %01111110
LANE_BYTES      equ     8               ; red then white, for each of the four lanes
DARK_SQUARES    equ     32

NODE_RED_CROWNED   equ  2               ; bits: the side has had a king since the root
NODE_WHITE_CROWNED equ  3
NODE_JUMPED     equ     4               ; the scout has found a jump here

MOST_PLY        equ     32
SHORTEST_CYCLE  equ     4               ; half moves before a position can come again
LINE_PLACES     equ     QUIET_LIMIT + MOST_PLY + 1
LIST_ROOM       equ     512             ; with more in use, the longest list might not fit
LONGEST_LIST    equ     1128            ; a test of the reference rules derives this bound
SCORE_INFINITE  equ     SCORE_WIN + 1
SCORE_PROVED_PAGE equ   high(SCORE_DECISIVE)    ; no score lies between this page and a win

; Offsets in the grid's page. (ix + GRID_KILLERS) is the killer step of the present ply.
GRID_MARKS      equ     64              ; the marks of even places; odd ones are 128 further on
GRID_KILLERS    equ     124
GRID_DRAFT      equ     160             ; the record of the jump being followed
GRID_LANES      equ     184

; A move as the pieces that it lifts and sets down. A (cell, piece) pair for each capture follows.
        struct  MoveRecord
jumps           db
from            db
piece           db
to              db
becomes         db
        ends
LONGEST_RECORD  equ     MoveRecord + 2 * MOST_JUMPS

; The variables of a node with a full list of moves. They are on the stack, at iy.
        struct  MoveFrame
records         dw                      ; its jumps
codes           dw                      ; follow them; so for steps this equals records
count           db
step            ds      MoveRecord      ; the record of the step being tried
alpha           dw
beta            dw
depth           db
best            db
reached         db
        ends

; One phase of the weights, as Red sees the board.
        struct  PhaseWeights
man             ds      DARK_SQUARES
king            ds      DARK_SQUARES
turn            db
        ifndef  EDITION_128
home            ds      256
        endif
        ends
ENDING_BYTES    equ     PhaseWeights.turn + 1   ; the first phase has no formation

; The transposition table holds each field of its entries in a page of its own.
TT_ENTRY_PAGES  equ     6
        ifdef   EDITION_128
TT_GROUPS       equ     4               ; of 256 pairs of entries
        else
TT_GROUPS       equ     2
        endif
TT_GROUP_PAGES  equ     2 * TT_ENTRY_PAGES
TT_PAGES        equ     TT_GROUPS * TT_GROUP_PAGES

; Keep the node on the stack, and get it back. Neither touches the flags.
node_save macro
        exx
        push    hl
        push    de
        push    bc
        exx
        endm

node_restore macro
        exx
        pop     bc
        pop     de
        pop     hl
        exx
        endm

; Count a node, and then its work.
; uses: af, hl
node_count_spend macro units
        ld      hl, engine_nodes
        inc     (hl)
        call    z, node_count_carry
        work_spend units
        endm

; out:  a = the formation's worth to the side to move, if this phase has one
; uses: f, bc, de, hl
eval_formation_if_any macro
        ld      a, (eval_has_formation)
        or      a
        call    nz, eval_formation
        endm

; Carry if there is room to search on from this node.
; uses: af
node_has_room macro
        ld      a, (list_top + 1)
        cp      high(list_space + LIST_ROOM)
        jr      nc, .known
        ld      a, ixl
        cp      MOST_PLY
.known:
        endm

; Carry unless the cell in a is on the top or the bottom row, where a man that arrives is crowned.
; uses: af
cell_is_inland macro
        sub     CELL_ROW_1
        cp      CELL_ROW_7 - CELL_ROW_1
        endm

; Make a MoveFrame at iy.
; uses: f
frame_open macro
        push    iy
        ld      iy, -MoveFrame
        add     iy, sp
        ld      sp, iy
        endm

; Give back a MoveFrame and its list.
; uses: f, de
frame_close macro
        frame_get d, e, MoveFrame.records
        ld      (list_top), de
        ld      de, MoveFrame
        add     iy, de
        ld      sp, iy
        pop     iy
        endm

frame_get macro upper, lower, field
        ld      lower, (iy + field)
        ld      upper, (iy + field + 1)
        endm

frame_put macro field, upper, lower
        ld      (iy + field), lower
        ld      (iy + field + 1), upper
        endm
