;;; the Next's instructions need their switch
        nextreg 7, 3
        add     hl, a
;; native,sjasmplus error 1:9 is not an instruction
;; shows pass `--zxnext`
;; native,sjasmplus error 2:17 the Z80 has no `add hl, a`
;; shows pass `--zxnext`

;;; without it, their names are free
test:   jr      test
exit    equ     1
        db      exit
;; all => 18 FE 01

;;; with it
        opt     push --zxnext
start:  nextreg 7, 3
        mul     d, e
        push    later
        add     hl, a
        test    1
        opt     pop --zxnext=cspect
        exit
later   equ     0x1234
;; native,sjasmplus => ED 91 07 03 ED 30 ED 8A 12 34 ED 31 ED 27 01 DD 00

;;; compound instructions can be warned of
        opt     --syntax=f
        ld      de, hl
        ld      bc, hl  ; fake, and meant
;; sjasmplus => 54 5D 44 4D
;; sjasmplus warning 2:17 not a real instruction

;;; or refused, and so can brackets that only group
        opt     --syntax=bF
        ld      de, hl
        ld      b, (5)
;; sjasmplus error 2:17 not a real instruction
;; sjasmplus error 3:20 brackets always mean memory

;;; a relocation table lists the words that move
        org     0x100
        dw      relocate_count
        relocate_start
start:  jp      last
        jr      start
        ld      hl, norel start
        dw      last - start, middle
middle  equ     start + 2
last:
        relocate_end
        dw      start
        relocate_table 0x100
;; native,sjasmplus => 02 00 C3 0E 01 18 FB 21 02 01 0C 00 04 01 02 01 03 00 0C 00

;;; or their high bytes
        relocate_table
        relocate_start high
start:  ld      hl, start
        ld      a, high start
        ld      a, low start
        relocate_end
;; sjasmplus => 06 00 08 00 21 04 00 3E 00 3E 04

;;; what the table cannot follow gets a warning
        relocate_start
start:  ld      a, high start
        relocate_end
;; sjasmplus => 3E 00
;; sjasmplus warning 2:20 not in a way that the relocation table can list

;;; a relocation block has to be closed
        relocate_start
;; native,sjasmplus error 1:9 has no `relocate_end`
