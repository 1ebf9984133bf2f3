; The keyboard and the joysticks.
;
; The interrupt turns each new press into a code in a queue, so none is lost while the screen is
; drawn, and a key that stays down counts once. Only the directions and DELETE repeat.

        include "lib.inc"

KEY_ROW_MASK    equ 0x1F                ; the other three bits differ between board issues
KEY_ROW_KEYS    equ 5
KEY_ROW_SPACE   equ 0x7F                ; the half-row with SYMBOL SHIFT, in bit 1
KEY_QUEUE_SIZE  equ 16
KEY_FIRST_REPEAT equ 20                 ; frames
KEY_NEXT_REPEAT equ     6
KEY_MENU_FRAMES equ     30              ; fire held for this long is KEY_MENU
STICK_SIDEWAYS  equ %00011              ; left and right

        section variables

host_state:     db      HOST_PAGE
key_any_down:   db      1
key_rows:       ds      9, KEY_ROW_MASK ; eight half-rows and the stick; a key held at the start is old
key_quit_held:  db      0               ; '1' or KEY_SPACE, while that is down with CAPS SHIFT
key_shift_used: db      0               ; not zero once this hold of CAPS SHIFT has shifted a key
key_repeating:  db      0               ; the code that repeats, or 0
key_repeat_in:  db      0               ; frames until it does
key_queue_in:   db      0               ; only the interrupt writes this index,
key_queue_out:  db      0               ; and only the program this one

        section buffers, uninit

key_queue:      ds      KEY_QUEUE_SIZE

        section code

; Read the Kempston joystick. Only the interrupt may: the beam is then in the top border, where an
; absent interface reads as 0xFF and not as screen bytes, and no stick points both left and right.
; out:  a = right, left, down, up and fire in bits 0 to 4
; uses: f, h
key_read_stick:
        xor     a
        in      a, (PORT_KEMPSTON)
        ld      h, a
        cpl
        and     STICK_SIDEWAYS
        ret     z
        ld      a, h
        and     KEY_ROW_MASK
        ret

; Queue the keys that have gone down since the last frame, and repeat the one held.
; uses: af, hl
key_scan:
        push    bc
        push    de
        ld      hl, key_rows
        ld      de, key_codes
        ld      b, 0xFE                 ; the zero bit picks the half-row
.row:   ld      a, b
        in      a, (PORT_ULA)
        cpl
        and     KEY_ROW_MASK
        call    key_scan_row
        rlc     b
        jr      c, .row
        push    hl
        call    key_read_stick
        pop     hl
        call    key_scan_row
        pop     de
        pop     bc

        ld      a, (key_rows)
        and     1
        jr      nz, .repeat
        ld      (key_shift_used), a
.repeat:
        ld      hl, key_repeat_in
        dec     (hl)
        ret     nz
        ld      (hl), KEY_NEXT_REPEAT
        ld      hl, (key_queue_in)
        ld      a, l
        cp      h
        ret     nz                      ; repeats never pile up behind a busy program
        ld      a, (key_repeating)
        jr      key_enqueue

; in:   a = the keys now down, hl = the same a frame ago, de = their codes
; out:  hl and de at the next row
; uses: af, c
key_scan_row:
        ld      c, a
        xor     (hl)
        ld      (hl), c
        inc     hl
        jr      z, .unchanged
        and     c
        ld      c, a
        xor     a
        ld      (key_repeating), a
        ld      (key_quit_held), a
        push    hl
        push    de
.key:   srl     c
        ld      a, (de)
        call    c, key_pressed
        inc     de
        ld      a, c
        or      a
        jr      nz, .key
        pop     de
        pop     hl
.unchanged:
        rept    KEY_ROW_KEYS
        inc     de
        endr
        ret

; Apply the shift keys to a new press, and act on it.
; in:   a = its code when unshifted
; uses: af, hl
key_pressed:
        ld      l, a
        cp      KEY_SPACE
        jr      c, .plain
        ld      a, KEY_ROW_SPACE
        in      a, (PORT_ULA)
        and     %00010
        jr      nz, .no_symbol
        ld      a, l
        ld      l, '-'
        cp      'J'
        jr      z, .no_symbol
        cp      'C'
        ret     nz
        ld      l, '?'
.no_symbol:
        ld      a, (key_rows)
        rrca
        jr      nc, .plain
        ld      a, l
        cp      '1'
        jr      z, .quit
        ld      a, (key_shift_used)     ; SPACE is BREAK unless the shift is still down from steering
        or      l                       ; or from a capital
        cp      KEY_SPACE
        jr      nz, .shifted
.quit:  ld      (key_quit_held), a
        ret
.shifted:
        ld      a, 0xFF
        ld      (key_shift_used), a
        ld      a, l
        sub     '0'
        cp      10
        jr      nc, .plain
        ld      hl, key_shifted_digits
        call    table_byte
        ld      l, a
.plain: ld      a, l
        cp      KEY_DELETE + 1
        jr      nc, key_enqueue
        ld      h, KEY_FIRST_REPEAT
        ld      (key_repeating), hl
        ; falls through

; in:   a = a code; 0 is dropped, and so is a code that finds the queue full
; uses: af, hl
key_enqueue:
        or      a
        ret     z
        push    af
        ld      hl, key_queue
        ld      a, (key_queue_in)
        call    table_byte
        pop     af
        ld      (hl), a
        ld      hl, (key_queue_in)
        ld      a, l
        inc     a
        and     KEY_QUEUE_SIZE - 1
        cp      h
        ret     z
        ld      (key_queue_in), a
        ret

; Forget the keys typed ahead.
; uses: a
key_flush:
        ld      a, (key_queue_in)
        ld      (key_queue_out), a
        ret

; Take the next key, if there is one. Does not return if a quit key is held for long enough.
; out:  a = its code and nz, or 0 and z
key_poll:
        call    quit_check
        push    hl
        ld      hl, (key_queue_in)
        ld      a, l
        sub     h
        jr      z, .done
        ld      a, h
        ld      hl, key_queue
        call    table_byte
        push    af
        ld      hl, key_queue_out
        ld      a, (hl)
        inc     a
        and     KEY_QUEUE_SIZE - 1
        ld      (hl), a
        call    random_word
        pop     af
        or      a
.done:  pop     hl
        ret

; Wait for a key, and click. key_wait_as first tells the host what kind of answer is wanted.
; in:   a = HOST_x, for key_wait_as
; out:  a = its code
; uses: f, and everything for HOST_SQUARE
key_wait:
        xor     a
        assert  HOST_PAGE == 0
key_wait_as:
        ld      (host_state), a
.poll:  call    key_poll
        jr      z, key_idle
        push    hl
        ld      hl, host_state
        ld      (hl), HOST_PAGE
        pop     hl
        jp      sound_click
key_idle:                               ; a program that is here has done all that it was asked
        call_128 music_tick
        ld      a, (host_state)
        cp      HOST_SQUARE
        scf
        call    z, turn_use_waiting
        jr      nc, key_wait_as.poll
        halt
        jr      key_wait_as.poll

; As key_wait, then key_steer.
key_wait_steered:
        call    key_wait
        ; falls through

; Turn a digit into a direction or KEY_FIRE, if the chosen joystick sends that digit. On fire, wait
; to see whether it is let go or is held, which makes it KEY_MENU.
; in:   a = a code
; out:  a = a code
; uses: f
key_steer:
        push    hl
        cp      '0'
        jr      c, .steered
        cp      '9' + 1
        jr      nc, .steered
        ld      l, a
        ld      a, (setting_joystick)
        dec     a
        ld      a, l
        jp      m, .done
        ld      hl, key_sinclair_digits - '0'
        jr      z, .look_up
        ld      hl, key_cursor_digits - '0'
.look_up:
        call    table_byte
.steered:
        cp      KEY_FIRE
        jr      nz, .done
        ld      l, KEY_MENU_FRAMES
.held:  ld      a, (key_any_down)
        or      a
        ld      a, KEY_FIRE
        jr      z, .done
        halt
        dec     l
        jr      nz, .held
        ld      a, KEY_MENU
.done:  pop     hl
        ret

; Jump to the routine that a table of `on_key` lines gives for a key.
; in:   a = code, hl = table
; out:  a, bc and de reach the routine unchanged
key_dispatch:
        push    de
.line:  ld      d, (hl)
        inc     hl
        ld      e, (hl)
        inc     hl
        cp      d
        jr      z, .found
        inc     d
        dec     d
        jr      z, .found
        inc     hl
        jr      .line
.found: ld      h, (hl)
        ld      l, e
        pop     de
        jp      (hl)

key_codes:
        db      0, "ZXCV", "ASDFG", "QWERT", "12345", "09876", "POIUY"
        db      KEY_ENTER, "LKJH", KEY_SPACE, 0, "MNB"
        db      KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_FIRE

; What the digits 0 to 9 mean with CAPS SHIFT, from either Sinclair port, and from a cursor stick.
key_shifted_digits:
        db      KEY_DELETE, 0, 0, 0, 0, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_RIGHT, 0
key_sinclair_digits:
        db      KEY_FIRE, KEY_LEFT, KEY_RIGHT, KEY_DOWN, KEY_UP
        db      KEY_FIRE, KEY_LEFT, KEY_RIGHT, KEY_DOWN, KEY_UP
key_cursor_digits:
        db      KEY_FIRE, "1234", KEY_LEFT, KEY_DOWN, KEY_UP, KEY_RIGHT, "9"
