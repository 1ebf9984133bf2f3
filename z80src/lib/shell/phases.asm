; The phases of a turn. A phase is two addresses: the text of a prompt, and of the hints under it.

        include "lib/lib.inc"

PULSES_BEFORE_MOVE_NOW equ 2

        section variables

turn_paused:    db      0               ; set when undo or redo has stopped a self-played game
turn_phase:     dw      0               ; the addresses of the prompt and the hints now shown

        section code

; As `turn`, when the screen shows something else.
turn_on_new_screen:
        call    view_frame
        ; falls through

; As `turn`, when the last search's report no longer applies.
turn_without_report:
        call    status_report
        db      T_END
        jp      turn

; Draw the whole screen again, in the middle of a turn.
; uses: af, bc, de, hl
turn_redraw:
        ld      hl, think_seen          ; a search in progress will show its report again
        dec     (hl)
        call    view_frame
        call    turn_show_position
        ld      hl, (turn_phase)
        ; falls through

; Show a new prompt and its hints.
; in:   hl = phase
; uses: af
turn_enter_phase:
        ld      (turn_phase), hl
        call    status_hints
        put_call .hints
        db      T_END
        jr      turn_show_prompt
.hints: ld      hl, (turn_phase)
        inc     hl
        inc     hl
        jr      turn_print_pointed

; uses: af
turn_show_prompt:
        call    status_prompt
        put_call .prompt
        db      T_END
        ret
.prompt:
        ld      hl, (turn_phase)
        ; falls through

; in:   hl = where a text's address is kept
turn_print_pointed:
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        jp      print_text

; The engine's hook while it plays.
; out:  carry to move now
turn_hook:
        call_128 clock_tick
        call    think_poll
        ret     z
        cp      'M'
        scf
        ret     z
        cp      KEY_SPACE
        jr      z, .fire
        cp      KEY_FIRE
        jr      z, .fire
        call    command_run
        or      a
        ret
.fire:  ld      a, (think_pulses)       ; not at once: that is the player's own move, fired twice
        cp      PULSES_BEFORE_MOVE_NOW
        ccf
        ret

; Whether the search in progress is the Spectrum's own, and its score and move are to be hidden.
; out:  z if so
; uses: a, de, hl
turn_is_secret:
        ld      a, (setting_report)
        or      a
        ret     nz
.own:   ld      hl, (interface_hook)
        ld      de, turn_hook
        or      a
        sbc     hl, de
        ret

; Say whose move a report is about to name: the Spectrum's own, or one that it recommends.
; uses: af, de, hl
advice_print_whose:
        call    turn_is_secret.own
        ld      hl, .words
        call    nz, text_skip
        jp      print_text
.words: dz      "My move "
        dz      "Try "

; Wait for ENTER or fire, obeying any commands meanwhile.
; in:   hl = phase
; uses: af, bc, de, hl, ix
turn_wait_for_enter:
        call    turn_enter_phase
.key:   call    key_wait_steered
        cp      KEY_ENTER
        ret     z
        cp      KEY_FIRE
        ret     z
        call    command_run
        jr      .key

; If undo or redo has stopped a self-played game, wait to be told to go on.
; uses: af, bc, de, hl, ix
turn_wait_if_paused:
        ld      a, (turn_paused)
        or      a
        ld      hl, phase_paused
        call    nz, turn_wait_for_enter
        xor     a
        ld      (turn_paused), a
        ret

; Show that advice is being searched for.
; out:  a = the level for it: the game's, or ADVICE_LEVEL if that is more
; uses: f, hl
advice_enter:
        ld      hl, phase_advice
        call    turn_enter_phase
        call    turn_level
        cp      ADVICE_LEVEL
        ret     nc
        ld      a, ADVICE_LEVEL
        ret

; The engine's hook while it advises. A key stops it, and then does what it usually does.
; out:  carry to stop
advice_hook:
        call    think_poll
        ret     z
        cp      KEY_ENTER               ; as typed after R, out of habit
        ret     z
        cp      KEY_SPACE
        jr      z, .stop
        cp      KEY_FIRE
        jr      z, .stop
        cp      KEY_ESCAPE
        jr      z, .stop
        ld      (entry_pending), a
.stop:  scf
        ret

; Obey the commands typed ahead. Call this after a search, as a short one never calls its hook.
; uses: af, bc, de, hl, ix
turn_obey_keys:
        call    key_poll
        ret     z
        call    command_run
        jr      turn_obey_keys

phase_thinking:
        dw      .prompt, .hints
.prompt:
        put_call turn_print_mover
        dz      " is thinking"
.hints: hint    "M", " move now  "
        put_text text_common_hints
        db      T_END

phase_paused:
        dw      .prompt, text_common_hints
.prompt:
        dz      "Paused. ENTER plays on, Y redoes"

text_common_hints:
        hint    "U", " undo  "
text_last_hints:
        hint    "Q", " quit  "
        hint    "Z", " menu"
        db      T_END

phase_set_up:
        dw      .prompt, .hints
.prompt:
        db      "Square to change? "
        put_text text_entry
        db      T_END
.hints: dz      "Type or steer, then ", T_YELLOW, "ENTER", T_WHITE, "changes it"

phase_advice:
        dw      .prompt, .hints
.prompt:
        dz      "Looking at your moves"
.hints: hint    "SPACE", "stops the search"
        db      T_END
