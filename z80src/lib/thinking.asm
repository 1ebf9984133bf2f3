; The display while an engine thinks: a sign of life, and a report that is redrawn only when it changes.

        include "lib.inc"

PULSE_X         equ 220
PULSE_FRAMES    equ 20

        section variables

think_text:     dw      0
think_counter:  dw      0               ; the address of the engine's count of reports
think_seen:     db      0
think_tick:     db      0               ; the low byte of system_frames at the last pulse
think_pulses:   db      0               ; since the search began, modulo 256

        section code

; Get ready for a search, and blank the report line.
; in:   hl = the text of a report, de = the address of a byte that changes with each new report
; uses: af
think_start:
        ld      (think_text), hl
        ld      (think_counter), de
        ld      a, (de)
        ld      (think_seen), a
        ld      a, (system_frames)
        ld      (think_tick), a
        xor     a
        ld      (think_pulses), a
        call    status_report
        db      T_END
        ; falls through

; Tell the host that the player is waiting for a search.
; uses: a
think_tell_host:
        ld      a, HOST_THINKING
        ld      (host_state), a
        ret

; For an engine's hook: bring the display up to date and look at the keyboard.
; out:  a = a key (see key_steer) and nz, or 0 and z
; uses: bc, de, hl
think_poll:
        ld      hl, (think_counter)
        ld      a, (think_seen)
        cp      (hl)
        call    nz, think_report
        ld      hl, think_tick
        ld      a, (system_frames)
        sub     (hl)
        cp      PULSE_FRAMES
        call    nc, think_pulse
        ; falls through

; As think_poll, with no display.
think_read_key:
        call    think_tell_host
        call    key_poll
        call    key_steer
        or      a
        ret

; Show the latest report.
; uses: af, hl
think_report:
        ld      hl, (think_counter)
        ld      a, (hl)
        ld      (think_seen), a
        call    status_report
        put_call .text
        db      T_END
        ret
.text:  ld      hl, (think_text)
        jp      print_text

; Move the light along its row of discs, at the right of the prompt line.
; in:   hl = think_tick
; uses: af, bc, hl
think_pulse:
        ld      a, (system_frames)
        ld      (hl), a
        inc     hl
        inc     (hl)
        call    print
        db      T_WINDOW, 0, SCREEN_RIGHT, T_AT, PULSE_X, PROMPT_Y, T_COLOUR, COLOUR_QUIET, T_END
        ld      b, 4
.disc:  ld      a, (hl)
        add     a, b
        and     3
        ld      a, '#'
        jr      z, .print
        ld      a, '$'
.print: call    print_char
        djnz    .disc
        ret
