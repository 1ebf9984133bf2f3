; The engine's variables and tables.

        include "engine.inc"

; Code moves between neighbouring pages here with inc and dec, so their order matters.
        ifdef   EDITION_128
        section engine_pages, align 256, bank 0, uninit
        else
        section engine_pages, align 256, uncontended, uninit
        endif

grid:           ds      256             ; the cells, and GRID_*
grid_step_to:   ds      256             ; by step code: the cell stepped to
grid_lane_of:   ds      256             ; by piece xor cell: its lane's offset in grid,
grid_bit_of:    ds      256             ; its bit there,
eval_values:    ds      256             ; and what it is worth
hash_scramble:  ds      256             ; a shuffle of the bytes
grid_first:     ds      256             ; by lane: its topmost cell, were it lane 0
order_history:  ds      256             ; by step code: the sum of the depths of its cut-offs
tt_entries:                             ; cleared together with order_history
        ds      256 * TT_PAGES
        ifndef  EDITION_128
eval_home_red:  ds      256             ; by Red's home rows: their worth,
eval_home_white: ds     256             ; and by White's
        endif
list_space:     ds      LIST_ROOM + LONGEST_LIST

grid_lanes      equ     grid + GRID_LANES
grid_draft      equ     grid + GRID_DRAFT

        assert  GRID_MARKS + (LINE_PLACES + 1) / 2 <= GRID_KILLERS
        assert  GRID_KILLERS + MOST_PLY <= GRID_DRAFT
        assert  GRID_DRAFT + LONGEST_RECORD <= GRID_LANES

        ifdef   EDITION_128             ; the game reads the moves with another bank paged in
        section engine_moves, uninit
engine_moves:   ds      MOST_MOVES * EngineMove
        else
engine_moves    equ     tt_entries
        assert  MOST_MOVES * EngineMove <= 256 * TT_PAGES
        endif

        section engine_variables, uncontended, uninit

; ponder.asm copies these inputs as one block, and the outputs as another.
engine_board:   ds      64
engine_side:    ds      1
engine_quiet:   ds      1
engine_level:   ds      1
engine_options: ds      1
engine_seed:    ds      2
engine_hook:    ds      2
engine_huffs:   ds      DARK_SQUARES
engine_huffed:  ds      1
root_count:     ds      1
engine_move:    ds      EngineMove
engine_score:   ds      2
engine_depth:   ds      1
engine_nodes:   ds      4
engine_reports: ds      1

grid_root_side: ds      1

; The lanes of the game's positions that could come again, and then of the line being searched.
line_root:      ds      1               ; the root's place among them
line_lanes:     ds      LANE_BYTES * LINE_PLACES

; A PV node takes the most stack. The rest is for following a jump, calling the hook
; and an interrupt.
SEARCH_PLY_BYTES equ    MoveFrame + 22
SEARCH_SPARE_BYTES equ  160

        section engine_stack, uncontended, uninit

engine_stack_bottom:
        ds      SEARCH_PLY_BYTES * (MOST_PLY + 1) + SEARCH_SPARE_BYTES
engine_stack_top:
