; The review: step through the game while analysis.asm scores it.

        include "lib/lib.inc"

REVIEW_LIST_ROWS        equ     3

        section variables

review_at:      db      0               ; the position shown
review_state:   db      0               ; its rules_state
review_stopped: db      0               ; not zero if the player has stopped the scoring
review_stepped: db      0               ; not zero once the player has chosen what to look at

        section_interface code

review: ld      sp, stack_top
        xor     a
        ld      (review_scored), a
        ld      (review_at), a
        ld      (review_stopped), a
        ld      (review_stepped), a
        call    review_begin
        ld      a, REVIEW_LIST_ROWS
        ld      (list_rows), a
review_screen:
        call    graph_start
        call    status_hints
        put_text review_hints
        db      T_END
        ld      a, (review_at)
.go_to: ld      (review_at), a
        ld      c, a
        call    review_loss
        ld      a, c
        call    review_show
        ld      a, (rules_state)
        ld      (review_state), a
.show:  call    review_find_worst
        call    graph_draw
        call    review_show_lines
        call    review_is_busy
        jr      nc, .wait
        push    af
        call    review_score
        pop     bc
        jr      nz, .key
        push    bc
        call    review_find_worst
        call    review_next_search
        pop     bc
        jr      c, .scored
        call    sound_notice
        ld      a, (review_stepped)
        or      a
        jr      z, .worst
.scored:
        ld      a, (review_at)          ; a new score at either end of the move shown may change its mark
        sub     b
        cp      2
        jr      nc, .show
.again: ld      a, (review_at)
        jr      .go_to

.wait:  call    key_wait_steered
.key:   ld      hl, review_at
        ld      c, (hl)
        ld      hl, .keys
        jp      key_dispatch

.keys:  on_key  KEY_LEFT, .back
        on_key  'U', .back
        on_key  KEY_RIGHT, .forward
        on_key  'Y', .forward
        on_key  KEY_UP, .first
        on_key  KEY_DOWN, .last
        on_key  'W', .worst
        on_key  KEY_SPACE, .stop_or_go
        on_key  'Q', game_continue
        on_key  KEY_FIRE, game_continue
        on_key  KEY_ESCAPE, game_continue
        on_other_keys review_other_key

.back:  ld      a, c
        sub     1
        jr      nc, .step
.first: xor     a
        jr      .step
.forward:
        ld      a, (review_length)
        cp      c
        jr      z, .step
        ld      a, c
        inc     a
        jr      .step
.last:  ld      a, (review_length)
        jr      .step
.worst: ld      a, (review_worst)
.step:  ld      hl, review_stepped
        ld      (hl), 1
        jmp     .go_to

.stop_or_go:
        ld      hl, review_stopped
        call    command_toggle
        jr      .again

; As review_next_search, unless the player has stopped the scoring.
review_is_busy:
        ld      a, (review_stopped)
        or      a
        ret     nz
        jp      review_next_search

; The three lines under the board: the move shown, the score after it, and the worst move.
; uses: af
review_show_lines:
        call    status_message
        put_call .move
        db      T_END
        call    status_prompt
        put_call .score
        db      T_TAB, 128, T_CYAN
        put_call .progress
        db      T_END
        call    status_report
        db      "Worst move: "
        put_call .worst
        db      T_END
        ret

.move:  ld      a, (review_at)
        ld      c, a
        or      a
        ld      hl, .start
        jp      z, print_text
        push    bc
        call    review_print_played
        pop     bc
        call    review_loss
        ret     z
        call    print
        dz      "; "
        push    af
        call    review_print_better
        call    print
        dz      " was better by "
        pop     af
        jp      review_print_amount
.start: dz      "Review: the starting position"

.score: ld      a, (review_state)
        cp      STATE_OVER
        ld      hl, .end
        jp      z, print_text
        ld      a, (review_at)
        ld      hl, review_scored
        cp      (hl)
        ret     nc
        call    review_entry
        sub     SCORE_EVEN
        jp      review_print_lead
.end:   dz      "The game ends here"

.progress:
        call    review_next_search
        ld      hl, .deeper
        jp      nc, print_text
        push    af
        call    print
        put_choice review_stopped, .states
        db      T_END
        pop     af
        call    print_number
        call    print
        db      " of "
        put_number review_length
        db      T_END
        ret
.states:
        dz      "Scoring "
        dz      "Stopped at "
.deeper:
        hint    "D", " look deeper"
        db      T_END

.worst: ld      a, (review_worst)
        sub     1
        ld      hl, .none
        jp      c, print_text
        ld      c, a
        ld      b, 0
        ld      hl, (review_first)
        add     hl, bc
        push    hl
        inc     hl
        ld      e, 0
        call    list_rows_above
        call    print_word
        call    print
        dz      ". "
        ld      a, c
        call    record_side
        call    turn_print_side
        call    print
        dz      " "
        pop     hl
        call    record_print_move
        call    print
        dz      ", which lost "
        ld      a, (review_worst + 1)
        jp      review_print_amount
.none:  dz      "none found"

; Print a score by naming the side that leads.
; in:   a = the first side's lead, in the review's units
; uses: af, hl
print_lead:
        call    print
        dz      "Score: "
        ld      hl, .even
        or      a
        jp      z, print_text
        ld      l, SIDE_ONE
        jp      p, .lead
        inc     l
        neg
.lead:  push    af
        ld      a, l
        call    turn_print_side
        call    print
        dz      " +"
        pop     af
        jp      review_print_amount
.even:  dz      "even"
