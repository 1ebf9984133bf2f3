;;; bytes, words and room
        db      1, "ab"
        defm    'c'
        defw    0x1234
        ds      2
        defs    2, 7
;; all => 01 61 62 63 34 12 00 00 07 07

;;; the other sizes and their synonyms
        .db     1
        byte    2
        word    3
        d24     4
        dword   5
        block   4, 6, 7
;; native,sjasmplus => 01 02 03 00 04 00 00 05 00 00 00 06 07 07 07

;;; the ends of text
        dz      "a", 1
        dc      "ab", 'c', "d"
        db      "e"Z, "fg"C, "h" .. "i"
        abytec  1 "ab"
;; native,sjasmplus => 61 01 00 61 E2 63 E4 65 00 66 E7 68 69 62 E3

;;; counted text
        dp      "ab", 1
;; native => 03 61 62 01

;;; pictures and hexadecimal
        dg      ..##.#.. #--_--_#
        dh      "01 02", 0A0B
;; native,sjasmplus => 34 81 01 02 0A 0B

;;; a row that is not whole bytes
        dg      ..##
;; native error 1:17 a multiple of 8 pixels, and this has 4

;;; alignment
        db      1
        align   4
        db      2
        align   2, 9
;; native,sjasmplus => 01 00 00 00 02 09

;;; a gap between two orgs
        org     0x100
        db      1
        org     0x103
        db      2
;; native,pasmo => 01 00 00 02
;; sjasmplus => 01 02
;; native warning 3:9 sjasmplus would leave no gap here

;;; going back to patch a byte
        org     0x100
        db      1, 2, 3
        org     0x101
        db      9
;; pasmo => 01 09 03
;; sjasmplus => 01 02 03 09

;;; displaced code
        org     0x8000
        disp    0x4000
here:   dw      here, $, $$$
        ent
        dw      $
;; native,sjasmplus => 00 40 00 40 00 80 06 80

;;; a displacement that depends on what it moves
        disp    0x100 - (last - first)
first:  dw      first
last:
        ent
;; sjasmplus => FE 00

;;; sizes that are known only later
        ds      count
here:   db      here
count   equ     last - here + 1
last:
;; native => 00 00 02

;;; a layout that never settles names the label
start:  ds      last - start + 1
last:
;; native error 2:1 has not settled after 40 passes; still changing: `last`

;;; a size that nothing defines
SIZE_1  equ     1
        ds      SIZE_2
;; all error 2:17 cannot find `SIZE_2`
;; shows did you mean `SIZE_1`?

;;; includes, beside the file that names them and in any case
        include "lib\One.INC"
        incbin  "lib/data.bin"
;; file lib/one.inc
        include two.inc
;; file lib/two.inc
        db      2
;; file lib/data.bin
AB
;; native => 02 41 42 0A

;;; parts of a binary file
        incbin  "data.bin", 1, 2
        incbin  "data.bin", -2, -1
;; file data.bin
ABCD
;; native,sjasmplus => 42 43 44

;;; past the end of one
        incbin  "data.bin", 1, 9
;; file data.bin
AB
;; native error 1:32 the length 9 reaches outside the file, which has 3 bytes

;;; a missing file gives no errors for what it would have defined
        include "gone.inc"
        ld      a, FROM_THERE
;; all error 1:17 cannot find the file `gone.inc`

;;; instances of structs
        struct  POINT
x       db      1
y       dw      2
        ends
        struct  LINE
from    POINT
to      POINT   3
        ds      1, 9
        ends
        db      LINE, LINE.to.y, line.to
line    LINE    { { 4, 5 }, { , 6 } }
        POINT   {
            7
            8
        }
;; native,sjasmplus => 07 04 06 04 05 00 03 06 00 09 07 08 00

;;; fields may be indented, and have names that are also directives
        struct  THING
            size    db
            .text:  ds 3
            set     dw
        ends
        db      THING.text, THING.set, THING
;; native => 01 04 06

;;; reading back what is assembled
        device  zxspectrum48
        org     0x8000
        dw      later
        db      {b 0x8001}
later:
;; native,sjasmplus => 03 80 80

;;; messages that the source asks for
        .warning careful
        .error  stop here
;; native,pasmo warning 1:9 careful
;; native,pasmo error 2:9 stop here

;;; rows and digits in single quotes
        dg      '..####..'
        dh      '01 EF'
;; native,sjasmplus => 3C 01 EF

;;; a string too long for a number
        dd      'ABCDE'
;; sjasmplus => 45 44 43 42
;; sjasmplus warning 1:17 needs 1 to 4 bytes
;; native error 1:17 needs 1 to 4 bytes

;;; a brace passes over members to the next inner struct
        struct  INNER
        db      1
        ends
        struct  OUTER
        db      2
        db      3
        INNER
        ends
        OUTER   { 8 { 9 } }
;; native,sjasmplus => 08 03 09

;;; room beyond memory, for the image of a cartridge
        ds      70000, 0xFF
;; sjasmplus => FF*70000
;; sjasmplus warning 1:9 past the end of memory
;; native error 1:17 more than the limit of 65536
