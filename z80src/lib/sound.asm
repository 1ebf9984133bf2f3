; Short sounds. The 48K plays them on the beeper. The 128K strikes each note on the AY, and lets the
; same loop time it in silence.

        include "lib.inc"

        section beeper, uncontended     ; contention would roughen the notes

; Each of these plays its sound.
; uses: nothing
sound_click:
        push    hl
        ld      hl, tune_click
        jr      sound_play_and_pop
sound_refuse:
        push    hl
        ld      hl, tune_refuse
        jr      sound_play_and_pop
sound_place:
        push    hl
        ld      hl, tune_place
        jr      sound_play_and_pop
sound_notice:
        push    hl
        ld      hl, tune_notice
        jr      sound_play_and_pop

; Play a tune, unless muted. Interrupts stay on, so no key is missed.
; in:   hl = `tone` lines, ended by a zero
; uses: nothing
sound_play:
        push    hl
sound_play_and_pop:
        push    af
        push    bc
        ld      a, (setting_sound)
        or      a
        jr      z, .done
.note:  ld      a, (hl)
        or      a
        jr      z, .done
        inc     hl
        ld      c, (hl)
        dec     hl
        call_128 ay_strike
        xor     a
.half_wave:
        xor     SOUND_BIT
        out     (PORT_ULA), a
        ld      b, (hl)
.delay: jr      nc, .spend              ; carry is clear: this only spends time
.spend: djnz    .delay
        assert  tstates_max(.delay, $) == 25, "the tunes' pitches count on this"
        or      a
        jr      nz, .half_wave
        dec     c
        jr      nz, .half_wave
        inc     hl
        inc     hl
        jr      .note
.done:  pop     bc
        pop     af
        pop     hl
        ret

        section tunes

tune_click:
        tone    2000, 1
        db      0
tune_refuse:
        tone    330, 60
        tone    277, 100
        db      0
tune_place:
        tone    880, 6
        tone    440, 16
        db      0
tune_notice:
        tone    784, 60
        tone    1047, 90
        db      0
