        include "lib.inc"

        section tests, at TESTS

        test    "keys come out of the queue in order, and then there are none"
        ld      a, 'A'
        call    key_enqueue
        ld      a, 'B'
        call    key_enqueue
        call    key_poll
        expect  a == 'A'
        expect  nz
        expect  kept all but af
        call    key_poll
        expect  a == 'B'
        call    key_poll
        expect  a == 0
        expect  z
        endtest

        test    "a full queue keeps its oldest keys"
        ld      b, 40
.press: ld      a, b
        call    key_enqueue
        djnz    .press
        ld      b, KEY_QUEUE_SIZE - 1
.take:  call    key_poll
        sub     b
        expect  a == 40 - (KEY_QUEUE_SIZE - 1)
        djnz    .take
        call    key_poll
        expect  z
        endtest

        test    "only the keys that have just gone down are queued"
        given   (key_rows) = 0, %00011
        ld      hl, key_rows + 1
        ld      de, key_codes + KEY_ROW_KEYS
        ld      a, %00110
        call    key_scan_row
        call    key_poll
        expect  a == 'D'
        call    key_poll
        expect  z
        endtest

        test    "digits steer only when a stick that sends them is chosen"
        ld      a, '6'
        call    key_steer
        expect  a == '6'
        given   (setting_joystick) = JOYSTICK_SINCLAIR
        call    key_steer
        expect  a == KEY_LEFT
        expect  kept all but af
        given   (setting_joystick) = JOYSTICK_CURSOR
        ld      a, '6'
        call    key_steer
        expect  a == KEY_DOWN
        endtest

        test    "with no key down the interrupt keeps every register and takes 0.4% of a frame"
        given   (key_any_down) = 0
        call    system_interrupt
        expect  kept all
        expect  tstates <= 280
        endtest

        test    "a random word is never zero, which would mean no variety to an engine"
        given   limit = 100000000
        ld      bc, 0
.draw:  call    random_word
        ld      a, h
        or      l
        jr      z, .done
        dec     bc
        ld      a, b
        or      c
        jr      nz, .draw
.done:  expect  bc == 0
        endtest

        test    "a note lasts as long as it says, within a twentieth"
        ld      hl, tenth_of_a_second
        call    sound_play
        expect  tstates > 332500
        expect  tstates < 367500
        expect  kept all
        endtest

tenth_of_a_second:
        tone    440, 100
        db      0
