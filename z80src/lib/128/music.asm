; The title tune: a melody on channel B over a bass on C, each note fading as it is held. It plays
; once, a step at a time, while the title waits for a key.

        include "lib/lib.inc"
        include "ay.inc"

STEP_FRAMES     equ     10              ; a quaver
BAR_STEPS       equ     8
MELODY_VOLUME   equ     13
BASS_VOLUME     equ     12
FADE_FRAMES     equ     4               ; for each step of volume; a power of two

; A note is twelve times its octave plus its semitone, and `rest` lets the last one ring on.
note_rest       equ     0
        irp     octave, 2, 3, 4, 5
note_C##octave  equ     12 * octave
note_D##octave  equ     12 * octave + 2
note_E##octave  equ     12 * octave + 4
note_F##octave  equ     12 * octave + 5
note_G##octave  equ     12 * octave + 7
note_Gs##octave equ     12 * octave + 8
note_A##octave  equ     12 * octave + 9
note_B##octave  equ     12 * octave + 11
        endr

; A bar: the root of its bass, which plays root, fifth, octave and fifth; then the melody's quavers.
bar             macro   root, n1, n2, n3, n4, n5, n6, n7, n8
        db      note_##root, note_##n1, note_##n2, note_##n3, note_##n4, note_##n5, note_##n6, note_##n7, note_##n8
        endm

        section variables

music_bar:      dw      0               ; 0 while it is silent
music_step:     db      0
music_wait:     db      0               ; frames to the next step
music_volumes:  db      0, 0            ; the melody's and the bass's

        section_interface code

; uses: af, hl
music_start:
        ld      a, (setting_sound)
        or      a
        ret     z
        ld      hl, music_tune
        ld      (music_bar), hl
        ld      hl, 1 << 8
        ld      (music_step), hl
        ret

; Call this once a frame.
; uses: af
music_tick:
        push    de
        push    hl
        ld      hl, (music_bar)
        ld      a, h
        or      a
        call    nz, .frame
        pop     hl
        pop     de
        ret

.frame: ld      a, (music_wait)
        dec     a
        call    z, .step
        ld      (music_wait), a
        and     FADE_FRAMES - 1
        ld      hl, music_volumes
        call    z, .fade
        jmp     music_set_volumes

.fade:  call    .quieter
        inc     hl
.quieter:
        ld      a, (hl)
        or      a
        ret     z
        dec     (hl)
        ret

.step:  ld      a, (hl)                 ; hl = the bar
        or      a
        jr      z, .end
        ld      d, a
        ld      a, (music_step)
        ld      e, a
        push    de
        inc     a
        call    table_byte
        or      a
        jr      z, .bass
        ld      l, AY_PERIOD_B
        call    music_note
        ld      a, MELODY_VOLUME
        ld      (music_volumes), a
.bass:  pop     de
        ld      a, e
        rrca
        jr      c, .advance
        ld      hl, .intervals
        call    table_byte
        add     a, d
        ld      l, AY_PERIOD_C
        call    music_note
        ld      a, BASS_VOLUME
        ld      (music_volumes + 1), a
.advance:
        ld      hl, music_step
        inc     (hl)
        ld      a, (hl)
        sub     BAR_STEPS
        jr      nz, .stepped
        ld      (hl), a
        ld      hl, (music_bar)
        ld      de, 1 + BAR_STEPS
        add     hl, de
        ld      (music_bar), hl
.stepped:
        ld      a, STEP_FRAMES
        ret
.end:   pop     hl
        jmp     music_stop
.intervals:
        db      0, 7, 12, 7

; Set a channel's pitch.
; in:   a = note, l = the register of its period
; uses: af, de, hl
music_note:
        push    bc
        ld      c, l
        ld      b, 0
.octave:
        inc     b
        sub     12
        jr      nc, .octave
        add     a, 12
        add     a, a
        ld      hl, .periods
        call    table_byte
        ld      e, a
        inc     hl
        ld      d, (hl)
.halve: srl     d
        rr      e
        djnz    .halve
        ld      a, c
        pop     bc
        jp      ay_write_word
.periods:                               ; of the octave below octave 0, from hundredths of a hertz in octave 4
        irp     pitch, 26163, 27718, 29366, 31113, 32963, 34923, 36999, 39200, 41530, 44000, 46616, 49388
        dw      AY_CLOCK * 200 / pitch
        endr

; uses: af
music_hush:
        push    de
        call    music_stop
        pop     de
        ret

; uses: af, de
music_stop:
        ld      de, 0
        ld      (music_bar), de
        ld      (music_volumes), de
music_set_volumes:
        ld      de, (music_volumes)
        ld      a, AY_VOLUME_B
        assert  AY_VOLUME_C == AY_VOLUME_B + 1
        jp      ay_write_word

music_tune:
        bar     A2, A4, rest, C5, E5, D5, rest, C5, B4
        bar     A2, C5, rest, A4, rest, E4, rest, A4, B4
        bar     C3, C5, rest, E5, G5, F5, rest, E5, D5
        bar     G2, E5, rest, rest, D5, B4, rest, G4, rest
        bar     F2, A4, rest, C5, F5, E5, rest, D5, C5
        bar     G2, D5, rest, B4, rest, G4, A4, B4, D5
        bar     E2, C5, B4, A4, C5, B4, rest, Gs4, rest
        bar     A2, A4, rest, rest, rest, rest, rest, E4, rest
        bar     D3, F5, rest, E5, D5, A5, rest, F5, rest
        bar     C3, E5, rest, D5, C5, G5, rest, E5, rest
        bar     G2, D5, rest, C5, B4, F5, rest, D5, B4
        bar     C3, C5, D5, E5, rest, G4, rest, rest, rest
        bar     D3, F5, rest, E5, D5, A5, rest, F5, D5
        bar     A2, E5, rest, C5, rest, A4, B4, C5, E5
        bar     E2, D5, C5, B4, A4, Gs4, rest, B4, rest
        bar     A2, A4, rest, rest, rest, rest, rest, rest, rest
        db      0
