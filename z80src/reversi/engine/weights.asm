; The patterns' weights, unpacked in place from a file whose format weights.rs describes.

        include "engine.inc"
        include "patterns.inc"

DIGITS          equ     8

        ifdef   EDITION_128
        section weights, bank ENGINE_BANK, at WEIGHTS_ADDRESS
        else
        section weights, align 256, uncontended
        endif

; The packed bits lie at the end of the tables' room, and are read before they are overwritten.
weights:
        include "levels.inc"
        ds      (WEIGHT_PAGES - LEVEL_COUNT) * 256 - (weights_end - weights_packed)
weights_packed:
        ifdef   EDITION_128
        incbin  "../data/weights-bank-0.bin", 1
        else
        incbin  "../data/weights.bin", 1
        endif
weights_end:

; How far one digit moves a weight's address.
address_step macro digit
pattern_step = digit < 5 ? 1 : 256
        rept    digit % 5
pattern_step = pattern_step * 3
        endr
        dw      pattern_step
        endm

; Page, digits, and how far each digit moves the address of the weight's mirror image.
describe_table macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
        db      s5 < 0 ? 5 : s6 < 0 ? 6 : s7 < 0 ? 7 : 8, high(weights) + pattern_page
        irp     square, s0, s1, s2, s3, s4, s5, s6, s7
        if      square != AT_none
pattern_square = mirror == MIRROR_FILES ? square ^ 7 : mirror == MIRROR_DIAGONAL ? square % 8 * 8 + square / 8 : square
        find_digit pattern_square, s0, s1, s2, s3, s4, s5, s6, s7
        assert  pattern_digit >= 0, "the pattern is not its own mirror image"
        address_step pattern_digit
        endif
        endr
        endm

; The unpacker runs once, and the frames of the search and the solver then take its place.
        section engine_frames, uncontended

engine_frames:
weights_tables:
        each_file_of_patterns describe_table

weights_digits: ds      DIGITS          ; of the entry being unpacked

; in:   hl = the packed bits
; out:  ix = the zero after their tables
; uses: all
weights_unpack:
        ld      ix, weights_tables
        ; falls through

; The same for the tables at ix.
weights_unpack_next:
        ld      c, 0x80                 ; no bits yet, only the marker that follows them
        exx
.table: ld      a, (ix + 0)
        or      a
        ret     z
        ld      hl, weights_digits
        ld      b, DIGITS
.clear: ld      (hl), 0
        inc     hl
        djnz    .clear
        exx
        xor     a
        ld      b, 3
        call    .read_bits
        ld      e, a                    ; the table's k
        exx
        ld      h, (ix + 1)
        ld      l, b
        ld      d, h
        ld      e, l

        ; de is the weight and hl its mirror image, which has been written if it is lower.
.weight:
        ld      a, l
        sub     e
        ld      a, h
        sbc     a, d
        ld      a, (hl)
        call    nc, .read_weight
        ld      (de), a
        inc     e
        ld      a, e
        cp      WEIGHTS_PER_PAGE
        jr      nz, .count
        ld      e, 0
        inc     d
.count: push    de
        push    ix
        ld      a, (ix + 0)
        ld      bc, weights_digits
        pop     iy
.digit: ex      af, af'
        inc     iy
        inc     iy
        ld      e, (iy + 0)
        ld      d, (iy + 1)
        ld      a, (bc)
        inc     a
        ld      (bc), a
        sub     3
        jr      nz, .counted
        ld      (bc), a
        inc     bc
        sbc     hl, de
        sbc     hl, de
        ex      af, af'
        dec     a
        jr      nz, .digit
        pop     de
        push    iy
        pop     ix
        inc     ix
        inc     ix
        jr      .table
.counted:
        add     hl, de
        pop     de
        jr      .weight

.read_weight:
        exx
        ld      a, -1
.ones:  inc     a
        sla     c
        call    z, .next_byte
        jr      c, .ones
        ld      b, e
        call    .read_bits
        exx
        srl     a
        ret     nc
        cpl
        ret

; Shifts b more bits into a.
.read_bits:
        sla     c
        call    z, .next_byte
        rla
        djnz    .read_bits
        ret

; The marker is in the carry; it goes back in behind the new bits.
.next_byte:
        ld      c, (hl)
        inc     hl
        rl      c
        ret

        ds      FRAME_BYTES - ($ - engine_frames)
