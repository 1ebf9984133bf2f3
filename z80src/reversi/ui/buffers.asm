; Buffers that share their place with the overlays, as each is filled again after a page is shown.

        include "game.inc"

MOST_FLIPS      equ     32              ; 19 flips, and a line of 7 that is then given up

        section buffers, uninit, at OVERLAY

saved_buffer:
review_table:   ds      2 * MOST_PLIES
        assert  SAVED_MAX <= $ - saved_buffer
graph_shown:    ds      GRAPH_WIDTH
view_shown:     ds      SQUARES
rules_flipped:  ds      MOST_FLIPS      ; the squares that the move last tried would flip
