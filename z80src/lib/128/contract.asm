; What the 128K edition also needs from a game.

        include "lib/lib.inc"

        section contract, keep

        needs   REVIEW_BLUNDER          ; the least loss that the tutor warns of
        needs   TUTOR_LEVEL
        needs   opening_show            ; prints the opening's name in the panel, or nothing
        needs   puzzles                 ; in DATA_BANK, up to puzzles_end
        needs   puzzle_show             ; draws the puzzle on the engine's board
        needs   puzzle_finish_move      ; asks for a move's second square, if it has one, into puzzle_tried + 1
        needs   puzzle_show_answer      ; marks puzzle_answer, and names it and its prize in the message
        needs   text_puzzle_task        ; follows the name of the side to move
