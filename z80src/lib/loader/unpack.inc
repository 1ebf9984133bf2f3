; The unpacker for zxkit's compression, format 1 (described in docs/loading.md).
; It changes its own operands, so it must lie in RAM.

UNPACK_NO_BITS  equ     0x80            ; a bit buffer with only its end mark left
UNPACK_NEAR_BITS equ    6               ; plain bits in the offset of a two-byte copy

; The next bit into carry. Throughout, a holds the unread bits, followed by a 1 to mark their end.
unpack_bit macro
        add     a, a
        call    z, unpack_refill
        endm

; Unpack data. The output may grow right up to the byte being read.
; in:   hl = packed data, de = where it goes
; out:  hl = just after the packed data, de = just after the output
; uses: af, bc, ix, 6 bytes of stack
unpack:
        ld      a, UNPACK_NO_BITS
.chunk:
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        inc     hl
        push    hl
        ld      h, d
        ld      l, e
        add     hl, bc
        ld      (.chunk_end + 1), hl
        pop     hl
        ld      c, (hl)
        inc     hl
        ld      ixh, c                  ; the mode: twice the literals' width, +1 if a chunk follows
        push    de
        ld      de, .base + 1
        ldi
        pop     de

.after_copy:
        call    .next_token
        jr      c, .copy
        ld      c, ixh
        srl     c
        jr      nz, .small_literals
        call    .number
        inc     bc
        ldir
.after_literals:
        call    .next_token
        jr      nc, .copy
        call    .number                 ; a repeat, from the same offset as before
        jr      .transfer

.copy:
        unpack_bit                      ; the length's first bit tells two bytes from more
        ld      bc, 0
        jr      nc, .near
        call    .digit
        push    bc
        ld      b, 0
        jr      .high_more
.high_digit:
        unpack_bit
        rl      b
        unpack_bit
        rl      b
        inc     b
.high_more:
        unpack_bit
        jr      c, .high_digit
        ld      c, (hl)
        inc     hl
        jr      .new_offset
.near:
        push    bc
        call    .more_digits
        ld      ixl, UNPACK_NEAR_BITS
        call    .low_bits
.new_offset:
        ld      (.offset + 1), bc
        pop     bc
        inc     bc
.transfer:
        inc     bc
        push    hl
        push    de
        ex      de, hl
.offset:
        ld      de, 0                   ; changed above; one less than the distance
        scf
        sbc     hl, de
        pop     de
        ldir
        pop     hl
        jr      .after_copy

.small_literals:
        call    .number
        inc     bc
.small_literal:
        push    bc
        ld      c, ixh
        srl     c
        ld      ixl, c
        ld      c, -1
.zeros: inc     c
        unpack_bit
        jr      nc, .zeros
        call    .low_bits
        ld      b, a
        ld      a, c
        srl     a
        jr      nc, .base
        cpl
.base:  add     a, 0                    ; changed at the start of each chunk
        ld      (de), a
        inc     de
        ld      a, b
        pop     bc
        cpi                             ; only to count bc down without using a
        dec     hl
        jp      pe, .small_literal
        jp      .after_literals

; The bit that picks the next token, in carry. If the chunk is full it does not return, but goes
; on to the next chunk or back to unpack's caller.
.next_token:
        push    hl
.chunk_end:
        ld      hl, 0                   ; changed at the start of each chunk
        and     a
        sbc     hl, de
        pop     hl
        jr      z, .chunk_full
        unpack_bit
        ret
.chunk_full:
        pop     bc
        ld      c, ixh
        srl     c
        ret     nc
        jp      .chunk

; A number into bc: each 1 bit announces another digit.
.number:
        ld      bc, 0
.more_digits:
        unpack_bit
        ret     nc
.digit: unpack_bit
        rl      c
        rl      b
        inc     bc
        jr      .more_digits

; Shift ixl bits into bc.
.low_bits:
        unpack_bit
        rl      c
        rl      b
        dec     ixl
        jr      nz, .low_bits
        ret

; Take eight more bits.
; in:   hl = packed data, carry set (it is the old end mark, and becomes the new one)
; out:  carry = the first of them, a = the rest
unpack_refill:
        ld      a, (hl)
        inc     hl
        rla
        ret
