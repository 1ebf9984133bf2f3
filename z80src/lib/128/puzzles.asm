; Puzzles: find the one move that wins. They leave the record of the last game alone.
;
; The game's `puzzles` has PUZZLE_GRADES times GRADE_PUZZLES of them, the easiest first.

        include "lib/lib.inc"

PUZZLE_GRADES   equ     4
GRADE_PUZZLES   equ     30
PUZZLE_COUNT    equ     PUZZLE_GRADES * GRADE_PUZZLES

        struct  Puzzle
board           ds      BOARD_SQUARES
side            db
squares         ds      2               ; the answer; a game whose moves are one square uses the first
prize           db                      ; what the answer wins
        ends

        assert  puzzles_end - puzzles == PUZZLE_COUNT * Puzzle
        assert  engine_side == engine_board + Puzzle.side

        section variables

puzzle_index:   db      0
puzzle_answer:  ds      2, 0
puzzle_prize:   db      0               ; must follow puzzle_answer
puzzle_tried:   ds      2, 0

        section_interface code

puzzle_key      macro   key, meaning
        db      T_YELLOW, key, T_TAB, PANEL_X + 16, T_WHITE, meaning, T_LINE
        endm

puzzles_run:
        ld      sp, stack_top
        ld      a, (puzzle_index)
        ld      b, a
        inc     b
        ld      hl, puzzles - Puzzle
        ld      de, Puzzle
.find:  add     hl, de
        djnz    .find
        ld      de, engine_board
        ld      c, Puzzle.squares
        call    bank_fetch
        ld      de, puzzle_answer
        ld      c, Puzzle - Puzzle.squares
        call    bank_fetch

        ld      hl, SEAT_COMPUTER << 8 | SEAT_ONE
        ld      (game_seats), hl
        ld      a, (engine_side)
        cp      SIDE_ONE
        call    nz, game_swap_seats
        ld      hl, 0
        ld      (record_played), hl
        xor     a
        ld      (turn_waiting), a
        ld      (rules_state), a
        call    view_frame
        call    print
        db      T_WINDOW, PANEL_X, SCREEN_RIGHT, T_PITCH, 16, T_AT, PANEL_X, 56, T_COLOUR, COLOUR_QUIET, "Puzzle "
        put_call puzzle_print_number
        db      T_LINE, T_COLOUR, COLOUR_TEXT
        puzzle_key "N", "next puzzle"
        puzzle_key "P", "previous one"
        puzzle_key "M", "next grade"
        puzzle_key "R", "the answer"
        db      T_END
        call    status_message
        put_choice engine_side, text_sides
        put_text text_puzzle_task
        db      T_END
        call    status_report
        db      T_END

.attempt:
        call    entry_clear
        call    puzzle_show
        ld      hl, phase_puzzle
        call    turn_enter_phase
        call    puzzle_read_square
        ld      (puzzle_tried), a
        ld      (puzzle_tried + 1), a
        call    puzzle_finish_move
        ld      hl, (puzzle_tried)
        ld      de, (puzzle_answer)
        or      a
        sbc     hl, de
        jr      z, .right
        call    status_report
        dz      "No, that does not win. Try another"
        call    sound_refuse
        jr      .attempt

.right: call    status_report
        dz      "Right!"
        call    sound_notice
.answer:
        call    puzzle_show_answer
        ld      hl, phase_solved
        call    turn_enter_phase
.wait:  call    key_wait_steered
        ld      hl, .go_on
        call    key_dispatch
        jr      .wait
.go_on: on_key  KEY_ENTER, puzzle_next
        on_key  KEY_FIRE, puzzle_next
        on_key  KEY_MENU, title
        on_other_keys puzzle_obey

; out:  a = a square that the player names
; uses: everything
puzzle_read_square:
        call    entry_read
        ret     c
        call    puzzle_obey
        jr      puzzle_read_square

; in:   a = key
puzzle_obey:
        ld      hl, .keys
        jp      key_dispatch
.keys:  on_key  'N', puzzle_next
        on_key  'P', .previous
        on_key  'M', .grade
        on_key  'R', .reveal
        on_key  KEY_MENU, .reveal
        on_key  'Q', title
        on_key  KEY_ESCAPE, title
        on_other_keys form_no_hook

.reveal:
        ld      sp, stack_top
        call    status_report
        db      T_END
        jp      puzzles_run.answer
.previous:
        ld      c, PUZZLE_COUNT - 1
        jr      puzzle_step
.grade: ld      c, GRADE_PUZZLES
        jr      puzzle_step

puzzle_next:
        ld      c, 1
        ; falls through

; in:   c = how many puzzles to go on by, and round from the last to the first
puzzle_step:
        ld      a, (puzzle_index)
        add     a, c
        cp      PUZZLE_COUNT
        jr      c, .store
        sub     PUZZLE_COUNT
.store: ld      (puzzle_index), a
        jp      puzzles_run

; uses: af, b
puzzle_print_number:
        ld      a, (puzzle_index)
        inc     a
        call    print_number
        call    print
        dz      T_LINE, "Grade "
        ld      a, (puzzle_index)
        ld      b, 0
.grade: inc     b
        sub     GRADE_PUZZLES
        jr      nc, .grade
        ld      a, b
        call    print_number
        call    print
        dz      " of ", '0' + PUZZLE_GRADES
        ret

phase_puzzle:
        dw      .prompt, .hints
.prompt:
        db      "Your move? "
        put_text text_entry
        db      T_END
.hints: hint    "N", " next  "
        hint    "R", " answer (or hold fire)  "
        hint    "Q", " leave"
        db      T_END

phase_solved:
        dw      text_nothing, .hints
.hints: hint    "ENTER", "next  "
        hint    "Q", " leave (or hold fire)"
        db      T_END
