; The display while an engine thinks: a clock, and a report that is redrawn only when it changes.

        include "lib.inc"

CLOCK_X         equ 208

        section variables

think_text:     dw      0
think_counter:  dw      0               ; the address of the engine's count of reports
think_seen:     db      0
think_tick:     db      0               ; the low byte of system_frames when this second began
think_seconds:  db      0
think_minutes:  dw      0

        section code

; Get ready for a search, and blank the report line.
; in:   hl = the text of a report, de = the address of a byte that changes with each new report
; uses: af, hl
think_start:
        ld      (think_text), hl
        ld      (think_counter), de
        ld      a, (de)
        ld      (think_seen), a
        ld      a, (system_frames)
        ld      (think_tick), a
        ld      hl, 0
        ld      (think_minutes), hl
        xor     a
        ld      (think_seconds), a
        call    status_report
        db      T_END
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
        cp      FRAMES_A_SECOND
        call    nc, think_clock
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

; Count a second, and show the time at the right of the prompt line.
; in:   hl = think_tick
; uses: af, hl
think_clock:
        ld      a, (hl)
        add     a, FRAMES_A_SECOND
        ld      (hl), a
        inc     hl
        inc     (hl)
        ld      a, (hl)
        sub     60
        jr      nz, .show
        ld      (hl), a
        ld      hl, (think_minutes)
        inc     hl
        ld      (think_minutes), hl
.show:  call    print
        db      T_WINDOW, 0, SCREEN_RIGHT, T_AT, CLOCK_X, PROMPT_Y, T_COLOUR, COLOUR_QUIET
        db      T_FLUSH, 248
        put_call .time
        db      T_CLEAR, T_END
        ret
.time:  ld      hl, (think_minutes)
        call    print_word
        ld      a, ':'
        call    print_char
        ld      a, (think_seconds)
        cp      10
        jr      nc, .seconds
        call    print
        dz      "0"
.seconds:
        jp      print_number
