; The review: step through the game while the engine scores each position in turn.

        include "game.inc"

REVIEW_LIST_ROWS equ 3

        section variables

review_scored:  db      0               ; how many positions, from the first, have a score
review_stopped: db      0               ; not zero if the player has stopped the scoring
review_stepped: db      0               ; not zero once the player has chosen what to look at
review_resume:  db      0               ; record_played, as the game left it
review_worst:   db      0               ; how many moves lead up to and include the worst, or 0
review_worst_loss: db   0

        section buffers, uninit, at OVERLAY

; For the position before each move, and the last: Black's lead in discs plus SCORE_LEVEL,
; and the engine's move.
review_scores:  ds      MOST_PLIES
review_best:    ds      MOST_PLIES

        section code

review:
        ld      sp, stack_top
        ld      a, (record_played)
        ld      (review_resume), a
        ld      hl, 0
        ld      (review_stopped), hl
        xor     a
        ld      (view_marks), a
        ld      a, REVIEW_LIST_ROWS
        ld      (list_rows), a
        call    graph_start
        call    status_hints
        hint    "< >", "step  "
        hint    "W", " worst  "
        hint    "SPACE", "pause  "
        hint    "Q", " leave"
        db      T_END
        xor     a
.go_to: call    record_go_to
        call    rules_update
        call    view_position
.show:  call    review_find_worst
        call    graph_draw
        call    review_show_lines
        call    review_busy
        jr      nc, .wait
        call    review_score_next
        jr      nz, .key
        call    review_busy
        jr      c, .show
        call    sound_notice
        call    review_find_worst
        ld      a, (review_stepped)
        or      a
        jr      z, .worst
        jr      .show

.wait:  call    key_wait_steered
.key:   ld      hl, record_played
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
        on_key  'Q', .leave
        on_key  KEY_FIRE, .leave
        on_other_keys .show

.back:  ld      a, c
        sub     1
        jr      nc, .step
.first: xor     a
        jr      .step
.forward:
        ld      a, (record_length)
        cp      c
        jr      z, .step
        ld      a, c
        inc     a
        jr      .step
.last:  ld      a, (record_length)
        jr      .step
.worst: ld      a, (review_worst)
.step:  ld      hl, review_stepped
        ld      (hl), 1
        jmp     .go_to

.stop_or_go:
        ld      hl, review_stopped
        call    command_toggle
        jmp     .show

.leave: ld      a, (review_resume)
        call    record_go_to
        call    rules_update
        call    view_frame
        call    turn_show_position
        jp      game_offer

; out:  carry if there is a position to score, and the player has not stopped that
; uses: a, hl
review_busy:
        ld      a, (review_stopped)
        or      a
        ret     nz
        ld      a, (record_length)
        ld      hl, review_scored
        cp      (hl)
        ccf
        ret

; Score the next position, unless a key interrupts. Leaves that position on engine_board.
; out:  z, or nz and a = the key
; uses: everything
review_score_next:
        ld      a, (review_scored)
        call    record_replay
        call    rules_update
        cp      STATE_PASS
        jr      c, .search
        jr      z, .pass
        call    turn_winner             ; the game is over, and the empty squares go to the winner
        ld      c, a
        ld      a, 0
        jr      z, .store
        ld      a, SQUARES
        sub     h
        sub     h
        jr      .store

.pass:  call    rules_change_side
.search:
        ld      a, ADVICE_LEVEL
        ld      c, OPTION_ANALYSE
        ld      hl, 0
        ld      de, .hook
        call    advice_prepare
        call    engine_think
        ld      hl, entry_pending
        ld      b, a
        ld      a, (hl)
        ld      (hl), 0
        or      a
        ret     nz
        ld      a, (engine_side)
        ld      c, a
        ld      hl, (engine_score)
        call    advice_discs

.store: dec     c                       ; a = the lead of side c, b = the best move
        jr      z, .blacks_lead
        neg
.blacks_lead:
        add     a, SCORE_LEVEL
        ld      c, a
        ld      hl, review_scored
        ld      e, (hl)
        inc     (hl)
        ld      d, 0
        ld      hl, review_scores
        add     hl, de
        ld      (hl), c
        ld      hl, review_best
        add     hl, de
        ld      (hl), b
        call    key_poll                ; a quick search may never have called the hook
        call    key_steer
        or      a
        ret

.hook:  call    key_poll
        ret     z
        call    key_steer
        ld      (entry_pending), a
        scf
        ret

; How many discs a move threw away, as far as the scores show.
; in:   c = how many moves lead up to and include it
; out:  a = the loss, and z if there is none or it is not known yet; b = the better move
; uses: de, hl
review_loss:
        ld      a, (review_scored)
        ld      e, a
        ld      a, c
        cp      e
        jr      nc, .none
        sub     1
        jr      c, .none
        ld      e, a
        ld      d, 0
        ld      hl, review_best
        add     hl, de
        ld      b, (hl)
        call    record_move
        ret     z
        cp      b
        jr      z, .none
        ld      hl, review_scores
        add     hl, de
        ld      a, e
        ld      d, (hl)
        inc     hl
        ld      e, (hl)
        call    record_side
        dec     a
        ld      a, d
        jr      z, .subtract
        ld      a, e                    ; White loses what Black gains
        ld      e, d
.subtract:
        sub     e
        ret     nc
.none:  xor     a
        ret

; Find the move that lost most, among those that undo would stop at: a person's, if one played.
; uses: af, bc, de, hl
review_find_worst:
        ld      hl, 0
        ld      (review_worst), hl
        ld      a, (record_length)
        ld      c, a
.move:  ld      a, c
        or      a
        ret     z
        dec     c
        call    record_move_is_undo_point
        jr      z, .move
        inc     c
        call    review_loss
        jr      z, .next
        ld      hl, review_worst_loss
        cp      (hl)
        jr      c, .next
        ld      (hl), a
        dec     hl
        ld      (hl), c
.next:  dec     c
        jr      .move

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
        put_call .worst
        db      T_END
        ret

.move:  ld      a, (record_played)
        ld      c, a
        or      a
        jr      nz, .played
        call    print
        dz      "Review: the starting position"
        ret
.played:
        call    turn_print_last_move
        call    review_loss
        ret     z
        call    print
        dz      "; "
        push    af
        ld      a, b
        call    print_move
        call    print
        dz      " was better by "
        pop     af
        jp      print_number

.score: ld      a, (record_played)
        ld      hl, review_scored
        cp      (hl)
        ret     nc
        ld      hl, review_scores
        call    table_byte
        sub     SCORE_LEVEL
        jp      advice_print_lead

.progress:
        ld      a, (record_length)
        ld      hl, review_scored
        cp      (hl)
        ret     c
        call    print
        put_choice review_stopped, .states
        put_number review_scored
        db      " of "
        put_number record_length
        db      T_END
        ret
.states:
        dz      "Scoring "
        dz      "Stopped at "

.worst: call    print
        dz      "Worst move: "
        ld      a, (review_worst)
        sub     1
        jr      c, .no_worst
        ld      c, a
        ld      hl, list_skip
        add     a, (hl)
        srl     a
        inc     a
        call    print_number
        call    print
        dz      ". "
        ld      a, c
        call    record_side
        call    turn_print_side
        call    print
        dz      " "
        ld      l, c
        call    record_print_move
        call    print
        db      ", which lost "
        put_number review_worst_loss
        db      T_END
        ret
.no_worst:
        call    print
        dz      "none found"
        ret
