; Start-up, the stack, the frame interrupt, waiting, leaving, and random numbers.

        include "lib.inc"

        section stack, at STACK_BOTTOM, uninit

stack_bottom:
        ds      STACK_BYTES
stack_top:

        section vectors, at VECTOR_TABLE, uninit

system_vectors:
        ds      257

        section variables

system_frames:  dw      0               ; fiftieths of a second
system_random:  dw      1

        section interrupt, at VECTOR_BYTE * 0x101

; Count the frame and, if any key is down or has just come up, scan the keyboard.
; uses: nothing
system_interrupt:
        push    af
        push    hl
        ld      hl, (system_frames)
        inc     hl
        ld      (system_frames), hl
        call    key_read_stick
        ld      l, a
        xor     a                       ; all eight half-rows at once
        in      a, (PORT_ULA)
        cpl
        and     KEY_ROW_MASK
        or      l
        ld      l, a
        ld      a, (key_any_down)
        or      l
        ld      a, l
        ld      (key_any_down), a
        call    nz, key_scan
        pop     hl
        pop     af
        ei
        ret

        section code

; Take over the interrupt, and enable it.
; uses: af, bc, de, hl
system_init:
        di
        ld      hl, system_vectors
        ld      a, h
        ld      i, a
        ld      de, system_vectors + 1
        ld      bc, 256
        ld      (hl), VECTOR_BYTE
        ldir
        im      2
        xor     a                       ; a black border
        out     (PORT_ULA), a
        ei
        ret

; Clear the program and return to BASIC, by way of the ROM's cold start.
system_leave:
        di
        call_128 ay_reset
        im      1
        rst     0

; `call call_hl` calls the routine at hl.
call_hl:
        jp      (hl)

; Wait. Keys pressed meanwhile stay in the queue, and the quit keys act at once.
; in:   b = frames, 1 or more
; uses: af, b
wait_frames:
        halt
        call    quit_check
        djnz    wait_frames
        ret

; The next random number. The timing of every key press is stirred in.
; out:  hl = 1 to 65535
; uses: af
random_word:
        ld      hl, (system_random)
        push    de
        ld      d, h
        ld      e, l
        add     hl, hl
        add     hl, hl
        add     hl, de
        ld      de, (system_frames)
        add     hl, de
        pop     de
        ld      a, r
        xor     h
        ld      h, l                    ; the swap brings the better-mixed byte down
        ld      l, a
        or      h
        jr      nz, .not_zero
        inc     l
.not_zero:
        ld      (system_random), hl
        ret

; Index a table of bytes.
; in:   hl = table, a = index
; out:  hl = the entry's address, a = the entry
; uses: f
table_byte:
        add     a, l
        ld      l, a
        adc     a, h
        sub     l
        ld      h, a
        ld      a, (hl)
        ret
