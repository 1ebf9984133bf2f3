; Draughts' puzzles: positions in which one step wins a piece by force, and no other does.

        include "../game.inc"

        section puzzles, bank DATA_BANK

puzzles:
        incbin  "../../data/puzzles.bin"
puzzles_end:

        section_interface code

text_puzzle_task:
        dz      " to play and win a piece"

; uses: everything
puzzle_show:
        call_engine engine_forget
        call    hand_clear
        xor     a
        assert  SHOWING_NOTHING == 0
        ld      (turn_showing), a
puzzle_show_hand:
        call    hand_find_targets
        jp      view_scene

; Pick up the piece that was named, if it is the player's, and ask where it goes.
; in:   a = its square
; uses: everything
puzzle_finish_move:
        ld      b, a
        call    person_owns
        ret     nz
        ld      a, b
        ld      (hand + Ply.from), a
        call    puzzle_show_hand
        ld      hl, .phase
        call    turn_enter_phase
        ld      a, (entry_line)         ; the rest of a move that was typed whole
        or      a
        call    nz, entry_take
        call    nc, puzzle_read_square
        ld      (puzzle_tried + 1), a
        ret
.phase: dw      .prompt, phase_puzzle.hints
.prompt:
        db      "Move"
        put_text text_from_to
        db      T_END

; uses: everything
puzzle_show_answer:
        call    hand_clear
        ld      hl, (puzzle_answer)
        ld      (turn_move + Ply.from), hl
        xor     a
        ld      (turn_move + Ply.jumps), a
        ld      a, SHOWING_ADVICE
        ld      (turn_showing), a
        call    view_scene
        call    status_message
        put_call review_print_better
        db      " wins "
        put_call .prize
        db      T_END
        ret
.prize: ld      a, (puzzle_prize)
        dec     a
        ld      hl, .prizes
        call    nz, text_skip
        jp      print_text
.prizes:
        dz      "a piece"
        dz      "more than one piece"
