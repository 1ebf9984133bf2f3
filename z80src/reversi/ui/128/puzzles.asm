; Reversi's puzzles: endgames in which one move wins, and no other does.

        include "../game.inc"

        section puzzles, bank DATA_BANK

puzzles:
        incbin  "../../data/puzzles.bin"
puzzles_end:

        section_interface code

puzzle_finish_move      equ     form_no_hook

text_puzzle_task:
        dz      " to play and win"

; uses: af, bc, de, hl
puzzle_show:
        call    rules_update
        ld      a, (setting_marks)
        ld      (view_marks), a
        call    view_board
        jp      view_cards

; uses: af, bc, de, hl
puzzle_show_answer:
        call    cursor_hide
        ld      a, (puzzle_answer)
        ld      (turn_choice), a
        ld      b, a
        call    advice_mark
        call    status_message
        put_call turn_print_choice
        db      " wins, with a score of +"
        put_number puzzle_prize
        db      T_END
        ret
