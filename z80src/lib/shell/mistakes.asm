; Learning from the review: going from mistake to mistake, trying again, and looking deeper.

        include "lib/lib.inc"

        section_interface code

; in:   a = a key that the review itself does not know, c = the position shown
review_other_key:
        ld      hl, .keys
        jp      key_dispatch
.keys:  on_key  'M', review_next_mistake
        on_key  KEY_MENU, review_next_mistake
        on_key  'T', review_try_again
        on_key  'D', review_look_deeper
        on_other_keys review_screen.again

; Go to the next move that lost REVIEW_MISTAKE or more, and from the last round to the first.
review_next_mistake:
        ld      a, (review_length)
        inc     a
.move:  dec     a
        jp      z, review_screen.again
        push    af
        inc     c
        ld      a, (review_length)
        cp      c
        jr      nc, .judge
        ld      c, 1
.judge: call    review_judges
        call    nz, review_loss
        pop     de
        cp      REVIEW_MISTAKE
        ld      a, d
        jr      c, .move
        ld      a, c
        jp      review_screen.step

; Play on from before the move shown, or the last one that a person chose. The rest of the game
; stays on record, to be redone, until another move replaces it.
review_try_again:
        xor     a
        ld      (record_ending), a
        ld      hl, (record_played)
        call    game_restore
        call    view_frame
        call    command_undo
        jp      turn

; Score both ends of the move shown at REVIEW_DEEP_LEVEL, until a key stops it.
review_look_deeper:
        ld      a, c
        ld      hl, review_scored
        cp      (hl)
        jr      nc, .done
        call    status_prompt
        dz      "Looking deeper. Any key stops it"
        call    .score
        ld      a, (review_at)
        sub     1
        ld      c, a
        call    nc, .score
.done:  jp      review_screen.again
.score: ld      a, c
        ld      c, REVIEW_DEEP_LEVEL
        call    review_score
        ret     z
        pop     hl
        jr      .done

review_hints:
        hint    "< >", "step "
        hint    "W", " worst "
        hint    "M", " next "
        hint    "T", " retry "
        hint    "Q", " leave"
        db      T_END
