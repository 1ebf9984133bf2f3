; The AY: channel A plays the sounds of sound.asm, each note dying away, and B and C are for music.

        include "lib/lib.inc"
        include "ay.inc"

TONES_ONLY      equ     %00111000       ; in the mixer
BY_ENVELOPE     equ     16              ; as a volume
FALL_ONCE       equ     0               ; an envelope's shape

        section ay

; in:   a = register, e = value
; uses: f
ay_write:
        push    bc
        ld      bc, PORT_AY_SELECT
        out     (c), a
        ld      b, high(PORT_AY_DATA)
        out     (c), e
        pop     bc
        ret

; Write a register and the next.
; in:   a = register, de = value
; uses: af, e
ay_write_word:
        call    ay_write
        inc     a
        ld      e, d
        jr      ay_write

; Silence every channel, and turn noise off.
; uses: af, de
ay_reset:
        call    music_stop
        ld      a, AY_VOLUME_A
        ld      e, 0
        call    ay_write
        ld      a, AY_MIXER
        ld      e, TONES_ONLY
        jr      ay_write

; Strike a note, which rings for longer than sound_play waits.
; in:   hl = a `tone`
; uses: af
ay_strike:
        push    de
        push    hl
        ld      a, (hl)                 ; the period is 1.56 times the beeper's delay, plus 3
        ld      e, a
        ld      d, 0
        srl     a
        ld      l, a
        ld      h, d
        add     hl, de
        rrca
        rrca
        rrca
        and     0x1F
        add     a, 3
        ld      e, a
        add     hl, de
        ex      de, hl
        ld      a, AY_PERIOD_A
        call    ay_write_word
        pop     hl

        push    hl
        inc     hl
        ld      l, (hl)                 ; the more waves it has, the slower it dies
        ld      h, 0
        inc     hl
        rept    5
        add     hl, hl
        endr
        ex      de, hl
        ld      a, AY_ENVELOPE_PERIOD
        call    ay_write_word
        ld      a, AY_ENVELOPE_SHAPE
        ld      e, FALL_ONCE
        call    ay_write
        ld      a, AY_VOLUME_A
        ld      e, BY_ENVELOPE
        call    ay_write
        pop     hl
        pop     de
        ret
