; S: every legal move with its score, the best first, in the place of the list of moves.

        include "game.inc"

SCORES_Y        equ     LIST_Y - 8
SCORES_ROWS     equ     LIST_ROWS + 1
SCORES_RIGHT    equ     240

; A search overwrites engine_moves, so each move's two ends are kept, as a Ply of one hop.
SHORT_PLY       equ     Ply.landings + 1
scores_moves    equ     STACK_OVERLAY   ; as the review's table is

        section variables

scores_count:   db      0
scores_shown:   dw      0               ; the score being printed
scores_first:   db      0               ; the rank of the move in the top row, from 0

        section_interface code

scores_run:
        call    advice_begin
        call_engine engine_list_moves
        ld      (scores_count), a
        ld      b, a
        ld      hl, engine_moves
        ld      de, scores_moves
.move:  ld      a, (hl)
        cp      1
        sbc     a, a
        inc     a
        ld      (de), a
        inc     de
        inc     hl
        ld      a, (hl)
        dec     hl
        ld      (de), a
        inc     de
        call    ply_end
        ld      (de), a
        inc     de
        ld      a, EngineMove
        call    table_byte
        djnz    .move

        call    print
        put_box COLOUR_TEXT, PANEL_X / 8, SCORES_Y / 8, PANEL_CELLS, SCORES_ROWS
        db      T_END
        call    status_message
        dz      "Each move's worth to you, in men"
        ld      hl, .report
        ld      (think_text), hl
        call_engine engine_score_moves
        call    think_report

        ld      a, (scores_first)       ; the next S shows the moves that did not fit
        add     a, SCORES_ROWS
        ld      hl, scores_count
        cp      (hl)
        jr      nc, .all
        call    print
        dz      T_WINDOW, 0, SCREEN_RIGHT, T_AT, 208, MESSAGE_Y, T_COLOUR, COLOUR_ACCENT, "S", T_WHITE, " more"
        jr      .paged
.all:   xor     a
.paged: ld      (scores_first), a
        call    hand_find_targets
        call    sound_notice
        jp      person_turn

.report:
        put_text text_report
        db      T_CLEAR
        put_call scores_show
        db      T_END

; uses: af, bc, de, hl
scores_show:
        ld      a, (scores_count)
        ld      c, a
.move:  dec     c
        call    scores_rank
        ld      hl, scores_first
        sub     (hl)
        cp      SCORES_ROWS
        call    c, scores_show_move
        ld      a, c
        or      a
        jr      nz, .move
        ld      (text_right), a         ; leave the report line's clearing nothing to do
        ret

; in:   a = a move's index
; out:  hl = its score
; uses: af
scores_of:
        add     a, a
        ld      hl, engine_scores
        call    table_byte
        inc     hl
        ld      h, (hl)
        ld      l, a
        ret

; in:   c = a move's index
; out:  a = how many moves come before it: those that score more, and earlier ones that score as much
; uses: f, b, de, hl
scores_rank:
        ld      a, c
        call    scores_of
        ex      de, hl
        ld      a, (scores_count)
        ld      b, a
        xor     a
.other: push    af
        ld      a, b
        dec     a
        call    scores_of
        ld      a, c
        cp      b                       ; carry unless the other is earlier
        sbc     hl, de
        pop     af
        bit     7, h
        jr      nz, .next
        inc     a
.next:  djnz    .other
        ret

; in:   c = a move's index, a = row
; uses: af, de, hl
scores_show_move:
        add     a, a
        add     a, a
        add     a, a
        add     a, SCORES_Y
        ld      h, a
        ld      l, PANEL_X
        ld      (text_x), hl
        ld      a, c
        add     a, a
        add     a, c
        ld      e, a
        sbc     a, a
        and     1
        ld      d, a
        assert  SHORT_PLY == 3
        ld      hl, scores_moves
        add     hl, de
        call    print
        dz      T_COLOUR, COLOUR_TEXT, T_TAB, PANEL_X + 8
        call    ply_print_ends
        ld      a, (engine_depth)
        or      a
        ret     z
        ld      a, c
        call    scores_of
        ld      (scores_shown), hl
        call    print
        db      T_YELLOW, T_FLUSH, SCORES_RIGHT
        put_call .score
        db      T_CLEAR, T_END
        ret

.score: ld      hl, (scores_shown)
        call    advice_tenths
        cp      MOST_TENTHS
        ld      hl, .wins
        jp      z, print_text
        cp      -MOST_TENTHS
        ld      hl, .loses
        jp      z, print_text
        or      a
        jp      z, print_tenths
        ld      b, a
        ld      a, '+'
        jp      p, .sign
        xor     a
        sub     b
        ld      b, a
        ld      a, '-'
.sign:  call    print_char
        ld      a, b
        jp      print_tenths
.wins:  dz      "wins"
.loses: dz      "loses"
