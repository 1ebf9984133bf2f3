;;; any letter case
        LD      A, (IX + 1)
        ex      AF, af'         ; it's not a string
;; all => DD 7E 01 08

;;; the index halves in each spelling
        ld      ixh, 1
        ld      xl, a
        ld      a, hy
        inc     ly
        ld      b, high ix
;; native,sjasmplus => DD 26 01 DD 6F FD 7C FD 2C DD 44

;;; such a spelling can also be a name
xh      equ     5
        ld      a, xh
;; native,pasmo => 3E 05

;;; other spellings
        sli     b
        ex      af, af
        ex      hl, de
        jp      hl
        in      (c)
        out     (c), 0
        add     b
        out     254, a
        ld      a, [hl]
;; native,sjasmplus => CB 30 08 EB E9 ED 70 ED 71 80 D3 FE 7E

;;; brackets that only begin a sum
        ld      a, (1 + 2) * 3
        ld      a, (1 + 2)
;; native,sjasmplus => 3E 09 3A 03 00

;;; brackets where memory cannot be meant
        ld      b, (5)
;; all => 06 05
;; native,pasmo warning 1:20 cannot read memory

;;; `and a,7`
        and     a, 7
;; native => E6 07
;; sjasmplus => A7 E6 07
;; native warning 1:17 sjasmplus takes this for two instructions

;;; `opt --syntax=a` makes it one
        opt     --syntax=a
        and     a, 7 ,, b
;; sjasmplus => E6 07 A0

;;; lists of operands
        push    bc, de
        ld      a, b, c, 1
        inc     hl, a
        opt     --reversepop
        pop     bc, de
;; native,sjasmplus => C5 D5 78 0E 01 23 3C D1 C1

;;; compound loads
        ld      bc, de
        ld      hl, ix
        ld      de, (hl)
        ld      (iy + 2), hl
        ldi     a, (de)
        ldd     (hl), 5
        ldi     bc, (ix + 1)
;; native,sjasmplus => 42 4B DD E5 E1 5E 23 56 2B FD 75 02 FD 74 03 1A 13 36 05 2B DD 4E 01 DD 23 DD 46 01 DD 23

;;; compound arithmetic
        sub     hl, bc
        add     de, hl
        sub     de, bc
        srl     de
        sla     bc
        sla     hl
;; native,sjasmplus => B7 ED 42 EB 19 EB B7 EB ED 42 EB CB 3A CB 1B CB 21 CB 10 29

;;; separators and comments
        nop : ld a, ':' // a comment : nop
        ld      /* which */ b, 1 /* over
        /* nested */ lines */ ret
;; native,sjasmplus => 00 3E 3A 06 01 C9

;;; values inside opcodes may come later
        bit     number, (ix + offset)
        rst     number * 8
        im      number
number  equ     2
offset  equ     -3
;; native,sjasmplus => DD CB FD 56 D7 ED 5E

;;; the operands that an instruction does take
        ld      (bc), b
        push    sp
        jr      po, 0
;; all error 1:17 the Z80 has no `ld (bc), b`
;; shows after `ld (bc),` can come a
;; all error 2:17 the Z80 has no `push sp`
;; shows `push` takes af, bc, de, hl, ix or iy
;; all error 3:17 the Z80 has no `jr po, 0`

;;; halves of two different registers
        ld      ixh, iyl
        ld      h, ixl
        ld      ixh, (ix + 1)
        ld      (hl), (hl)
;; all error 1:17 the Z80 has no
;; all error 2:17 the Z80 has no
;; all error 3:17 the Z80 has no
;; all error 4:17 the Z80 has no

;;; values out of range, with errors of both stages in the order of their lines
        jr      far
        bit     8, a
        rst     1
        im      3
        ld      a, (ix - 129)
        ds      130
far:    jr      0
;; all error 1:17 this jump is 11 bytes out of range: its distance is +138
;; all error 2:17 there is no bit 8
;; all error 3:17 there is no `rst 1`
;; all error 4:17 there is no `im 3`
;; all error 5:20 the displacement -129 is outside -128 to 127
;; all error 7:17 this jump is 14 bytes out of range

;;; the ends of a relative jump's reach
        org     0x8000
        jr      $ + 129
        djnz    $ - 126
;; all => 18 7F 10 80

;;; jmp is short when it reaches
back:   jmp     back
        jmp     nz, near
        ds      127
near:   jmp     z, back
;; native => 18 FE 20 7F 00*127 CA 00 00

;;; one jmp that grows pushes another out of reach
        jmp     first
        jmp     second
        ds      125
first:  ds      3
second:
;; native => C3 83 00 C3 86 00 00*128

;;; jmp is long on a condition that jr lacks, and short between sections that are close
        section one
main:   jmp     pe, main
        jmp     other
        section two
other:  jmp     main
;; native => EA 00 80 18 00 18 F9

;;; jmp to another file, near and far
        jmp     near
        jmp     c, far
;; object other.asm
near:   ds      128
far:    jmp     near
;; native => 18 03 DA 85 00 00*128 C3 05 00

;;; jmp to an address, from a section that the linker places
        section code
main:   jmp     0x8010
        jmp     0x0038
;; native => 18 0E C3 38 00

;;; what follows a jmp that the linker makes long moves with it
        org     0x8000
from:   jmp     far
to:     ds      0x8004 - $, 0xFF
        db      tstates(from, to), to - from
        assert  to == 0x8003
;; object other.asm
far     equ     0xC000
;; native => C3 00 C0 FF 0A 03

;;; jmp to a name that is missing
        jmp     nowhere
;; native error 1:17 cannot find `nowhere`

;;; T-states of a stretch, before it and after
        db      tstates(from, to), tstates_max(from, to)
from:   ld      a, (ix + 1)
        djnz    from
to:     assert  tstates(from, $) == 27
;; native => 1B 20 DD 7E 01 10 FB

;;; a measure can decide what is assembled
from:   rept    (20 - tstates(work, to)) / 4
        nop
        endr
work:   ld      a, b
        ld      c, d
to:
;; native => 00 00 00 78 4A

;;; a wrong time is shown beside the right one
from:   nop
        assert  tstates(from, $) == 5, "out of tune"
;; native error 2:17 assertion failed: out of tune (the two sides are 4 and 5)

;;; other processors
        mlt     bc
;; native,sjasmplus error 1:9 it belongs to another processor
