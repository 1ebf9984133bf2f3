;;; the entry comes first, and what nothing refers to is dropped
        section unused
unused: call    missing
        section helper
helper: ret
        section code
main:   jp      helper
;; native => C3 03 80 C9

;;; `keep` keeps, and naming a section again continues it
        section code
main:   db      1
        section table, keep
        db      2
        section code
        db      3
;; native => 01 03 02

;;; a program with no way in keeps everything
        section one
        db      1, 2
        section two
        db      3
;; native => 01 02 03

;;; objects share labels, local labels and constants, in any expression
        section code
main:   db      high(table) + 1, low(table.end - 1), WIDTH
WIDTH   equ     2
;; object table.asm
WIDTH   equ     2
        section table, align 4
table:  db      7, 8
.end:
;; native => 81 05 02 00 07 08

;;; files without sections follow one another
        dw      second
;; object second.asm
second: db      1
;; native => 02 00 01

;;; and follow an `org`
        org     0xC000
        dw      second
;; object second.asm
second: db      1
;; native => 02 C0 01

;;; in the other dialects, several files are one source
        org     0xC000
WIDTH   equ     2
;; object second.asm
        ds      WIDTH, 1
;; pasmo,sjasmplus => 01 01

;;; names that collide
main:   nop
WIDTH   equ     1
;; object other.asm
main:   nop
WIDTH   equ     2
;; native error 1:1 `main` is already defined in main.asm
;; native error 2:1 `WIDTH` is 2 here, but 1 in main.asm

;;; room that is not stored comes last
        section buffer, uninit
buffer: ds      100
        section code
main:   dw      buffer
;; native => 02 80

;;; bytes that would never be loaded
        section buffer, uninit
        db      1
;; native error 2:9 is `uninit`, so these bytes would never be loaded

;;; a section within one page
        section code
main:   dw      table
        ds      250
        section table, page
table:  ds      8, 1
;; native => 00 81 00*254 01*8

;;; too long for one
        section table, page
        ds      260
;; native error 1:17 cannot lie within one page: it is 4 bytes too long

;;; code displaced to an address that the linker chooses
        section code
main:   disp    buffer
first:  jr      last
        dw      last, last - first
last:   ent
        section buffer, uninit
buffer: ds      6
;; native => 18 04 0C 80 06 00

;;; the low bits of an aligned address are known at once
        section table, align 256
        db      1
        ds      4 - low($)
;; native => 01 00 00 00

;;; the rest is not
        section code
        ds      0x9000 - $
;; native error 2:17 depends on where the linker puts a section

;;; overlap, with the sizes
        section one, at 0x8000
        ds      16
        section two, at 0x800C
        ds      8
;; native error 3:17 the section `two` (8 bytes at 0x800C) overlaps the section `one` (16 bytes at 0x8000) by 4 bytes

;;; overflow, with the sizes
        section one
        ds      30000
        section two
        ds      3000
;; native error 3:17 the sections need 33000 bytes and there are 32768: 232 too many

;;; past the top of memory
        org     0xFFFF
        dw      1
;; native,pasmo error 1:9 runs 1 byte past the end of memory

;;; a stack at the very top
        section code
main:   ld      sp, stack_top
        section stack, at 0xFF00, uninit
        ds      256
stack_top:
;; native => 31 00 00

;;; assertions wait for the linker, and go with a dropped section
        section code
main:   nop
        assert  main >= 0x9000, "too low"
        section unused
unused: assert  unused == 0
;; native error 3:17 assertion failed: too low (the two sides are 32768 and 36864)

;;; attributes
        section one, unint
        section two, align 3
        section three, at 0x7000, uncontended
        nop
;; native error 1:22 `unint` is not an attribute
;; shows did you mean `uninit`?
;; native error 2:28 an alignment is a power of two
;; native error 3:17 is not clear of contended memory

;;; a compressed section that is never unpacked
        section code
main:   ld      hl, text
        section story, compressed
text:   db      "once"
;; native error 3:17 is compressed, but nothing unpacks it
