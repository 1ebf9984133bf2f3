; Thinking on the player's time. The engine's answer is the same as without it, only sooner, as
; long as it is asked with the level, the options and the seed that it pondered with.

        include "lib/lib.inc"

        section variables

turn_seed:      dw      1               ; for the Spectrum's next move
turn_waiting:   db      0               ; not zero while a square that is asked for is a move of the game

        section code

; out:  a = the level at which the Spectrum plays
; uses: f
turn_level:
        ld      a, (setting_seconds)
        add     a, LEVEL_TIMED - 1
        cp      LEVEL_TIMED
        ret     nc
        ld      a, (option_level)
        ret

; Choose the seed for the Spectrum's next move. Call it before a game, and after each search.
; uses: af, hl
turn_new_seed:
        call    random_word
        ld      (turn_seed), hl
        ret

; Begin a person's turn.
; uses: everything
turn_begin_waiting:
        ld      a, 1
        ld      (turn_waiting), a
        call_engine engine_ponder_start
        ret

; Use a moment of the wait for a square, if the Spectrum is to answer it.
; out:  carry if there was nothing to do
; uses: everything
turn_use_waiting:
        ld      a, (turn_waiting)
        cp      1
        ret     c
        call_128 clock_tick
        ld      a, (engine_side)
        xor     SIDE_ONE ^ SIDE_TWO
        call    game_seat
        scf
        ret     nz
        call    turn_prepare_engine
        call_engine engine_ponder
        ret
