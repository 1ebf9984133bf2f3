; Asking the engine: its report while it thinks, a recommended move, and a score on every move.

        include "game.inc"

        section variables

advice_square:  db      0               ; the square being written on

        section_interface code

; Set the engine up for a search of the position on the board.
; in:   a = level, c = options (OPTION_CLASSIC is added here), hl = seed, de = hook
; uses: af
advice_prepare:
        ld      (engine_level), a
        ld      (engine_seed), hl
        ld      (interface_hook), de
        ld      a, (record_classic)
        assert  OPTION_CLASSIC == 1
        or      c
        ld      (engine_options), a
        ret

; Get ready for a search on the player's behalf, at the game's level or ADVICE_LEVEL if that is more.
; uses: af, bc, de, hl
advice_begin:
        xor     a
        ld      (entry_steered), a
        call    view_board              ; takes any earlier advice off the board
        call    advice_enter
        ld      c, OPTION_ANALYSE
        ld      hl, 0
        ld      de, advice_hook
        call    advice_prepare
        ; falls through

; Show the engine's reports from now on.
; uses: af, de, hl
advice_start_report:
        ld      hl, text_report
advice_start_report_text:
        ld      de, engine_reports
        jp      think_start

; R: recommend a move, and flash its square.
advice_recommend:
        call    advice_begin
        call_engine engine_think
        ld      (turn_choice), a
        ld      (cursor_square), a
        call    think_report
        ld      a, (turn_choice)
        ld      b, a
        call    advice_mark
        call    status_message
        db      "I recommend "
        put_call turn_print_choice
        db      T_END
        jr      advice_end

; Flash a star on an empty square, until view_board next runs.
; in:   b = square
; uses: af, c, de, hl
advice_mark:
        call    advice_clear_square
        call    print
        dz      T_CENTRE, "*"
        ld      c, FLASH
        jp      board_toggle_colours

; S: write a score on every legal move, and keep the scores up to date as the search deepens.
advice_score_moves:
        call    advice_begin
        ld      hl, .report
        call    advice_start_report_text
        call    status_message
        dz      "Each move's worth to you, in discs"
        call_engine engine_score_moves
        call    think_report
        jr      advice_end
.report:
        put_text text_report
        db      T_CLEAR
        put_call advice_show_scores
        db      T_END

advice_end:
        ld      hl, phase_move
        call    turn_enter_phase
        jp      sound_notice

; uses: af, bc, de, hl
advice_show_scores:
        ld      a, (engine_depth)
        or      a
        ret     z
        ld      b, 0
.square:
        ld      hl, rules_legal
        ld      a, b
        call    table_byte
        or      a
        jr      z, .next
        call    advice_clear_square
        call    print
        db      T_CENTRE
        put_call advice_print_square_score
        db      T_END
        ld      a, (engine_move)
        cp      b
        ld      c, FLASH
        call    z, board_toggle_colours
.next:  inc     b
        bit     6, b
        jr      z, .square
        xor     a                       ; leave the report line's clearing nothing to do
        ld      (text_right), a
        ret

advice_print_square_score:
        ld      a, (advice_square)
        add     a, a
        ld      hl, engine_scores
        call    table_byte
        inc     hl
        ld      h, (hl)
        ld      l, a
        call    advice_discs
        jp      print_signed

; Take the mark off an empty square and get ready to write on it, until view_board next runs.
; in:   b = square
; out:  de = its place
; uses: af, c, hl
advice_clear_square:
        ld      a, b
        ld      (advice_square), a
        call    view_tile_for
        res     4, c
        assert  TILE_MARKED == 1 << 4
        call    view_tile
        ld      hl, view_shown
        ld      a, b
        call    table_byte
        ld      (hl), TILE_END
        ld      a, e
        ld      l, a
        add     a, TILE_SIZE
        ld      h, a
        ld      (text_left), hl
        ld      a, d
        add     a, 4
        ld      h, a
        ld      (text_x), hl
        xor     a
        assert  COLOUR_KEEP == 0
        ld      (text_colour), a
        ret

; Round an engine's score to whole discs.
; in:   hl = score
; out:  a = -64 to 64
; uses: f, hl
advice_discs:
        bit     7, h
        jr      z, .positive
        xor     a
        sub     l
        ld      l, a
        sbc     a, a
        sub     h
        ld      h, a
        call    .positive
        neg
        ret
.positive:
        ld      a, h
        or      a
        ld      a, SQUARES
        ret     nz
        ld      a, l
        assert  SCORE_PER_DISC == 4
        add     a, 2
        rra
        srl     a
        ret

; Print what the engine has found so far.
; uses: af, bc, de, hl
advice_print_report:
        ld      a, (engine_verdict)
        sub     VERDICT_BOOK
        jr      c, .searched
        ld      hl, .unsearched
        call    print_choice
        jmp     .move
.searched:
        ld      a, (engine_depth)
        or      a
        ret     z
        call    print
        db      "Depth "
        put_number engine_depth
        dz      T_TAB, 60
        call    turn_is_secret
        ret     z
        call    advice_print_whose
        call    .move
        call    print
        dz      T_TAB, 136
        ld      hl, (engine_score)
        ld      a, (engine_verdict)
        assert  VERDICT_ESTIMATE == 0
        or      a
        jr      nz, .solved
        call    advice_discs
        ld      hl, engine_side
        bit     0, (hl)
        assert  BLACK == 1 && WHITE == 2
        jp      nz, print_lead
        neg
        jp      print_lead

.solved:
        ld      a, h
        or      l
        jr      z, .drawn
        ld      a, (engine_side)
        bit     7, h
        jr      z, .winner
        xor     OTHER_SIDE
.winner:
        push    hl
        call    turn_print_side
        pop     hl
        call    print
        dz      " wins"
        ld      a, (engine_verdict)
        cp      VERDICT_EXACT
        ret     nz
        call    print
        dz      ": score +"
        call    advice_discs
        or      a
        jp      p, print_number
        neg
        jp      print_number
.drawn: call    print
        dz      "It is a draw"
        ret

.move:  ld      a, (engine_move)
        jp      print_move
.unsearched:
        dz      "From the book: "
        dz      "The only move: "

text_report:
        put_call advice_print_report
        db      T_END
