;;; arguments are text
twice   macro   value
        db      value * 2, "value"
        endm
        twice   1 + 2
;; all => 05 76 61 6C 75 65

;;; the name after the word, as sjasmplus has it
        macro   pair first?, second?
        db      first?, second?
        endm
        pair    1, <2, 3>
;; native,sjasmplus => 01 02 03

;;; and as pasmo has it
        macro   pair, first, second
        db      first, second
        endm
        pair    1, ","
;; native,pasmo => 01 2C

;;; arguments by name
        macro   pair x, y
        db      x, y
        endm
        pair    y=1, x=2
;; sjasmplus => 02 01

;;; local labels are private to an expansion, which still sees those around it
wait    macro
.spin:  djnz    .spin
        jr      .done
        endm
main:   wait
        wait
.spin:
.done:  ret
;; native,sjasmplus => 10 FE 18 04 10 FE 18 00 C9

;;; a forward reference means the expansion's own label, though one outside came first
skip    macro
        jr      .over
        nop
.over:
        endm
main:
.over:  skip
;; native,sjasmplus => 18 01 00

;;; local
wait    macro
        local   spin
spin:   djnz    spin
        endm
        wait
        wait
;; native,pasmo => 10 FE 10 FE

;;; pasting
entry   macro   name
at_##name: dw   at_##name
        endm
        entry   one
        entry   two
;; native,pasmo => 00 00 02 00

;;; `##` in a picture is two pixels
row     macro
        dg      ##..##..
        endm
        row
;; native,sjasmplus => CC

;;; parts of names, and glue
        macro   entry name
at_name: dw     at_name, name _ s
        endm
        entry   one
ones    equ     7
;; sjasmplus => 00 00 07 00

;;; any number of arguments
bytes   macro   first
        rept    9
        if      nul first
        exitm
        endif
        db      first
        .shift
        endm
        endm
        bytes   1, 2, 3
;; native,pasmo => 01 02 03

;;; recursion
down    macro   count
        if      count
        db      count
        down    count - 1
        endif
        endm
        down    2
;; all => 02 01

;;; `endm` ends an open `if` in pasmo
maybe   macro
        if      0
        db      1
        endm
        maybe
        db      2
;; pasmo => 02
;; native error 2:9 this `if` has no `endif`

;;; a macro in place of an instruction
djnz    macro   target
        nop
        @djnz   target
        endm
here:   djnz    here
;; native,sjasmplus => 00 10 FD

;;; the wrong number of arguments
pair    macro   x, y
        endm
        pair    1
;; native,sjasmplus error 3:9 the macro `pair` takes 2 arguments (x, y), but is given 1

;;; an error shows the parameter, and the chain of macros and includes
        include "outer.inc"
;; file outer.inc
inner   macro   value
        ld      a, 1 + value + 1
        endm
outer   macro
        inner   somewhere_else
        endm
        outer
;; all error 2:24 cannot find `somewhere_else`
;; shows in the macro `inner`, called here
;; shows in the macro `outer`, called here
;; shows in the file included here

;;; a fault in a repeated line is told once
        rept    500, n
        db      n
        endm
;; native warning 2:17 does not fit in 8 bits

;;; counters
        rept    3, n
        db      n * n
        endm
;; all => 00 01 04

;;; with a start and a step
        rept    3, n, 10, 5
        db      n
        endm
;; native,pasmo => 0A 0F 14

;;; a counter can be pasted, and a round has its own labels but shares variables
main:
.sum    =       0
        rept    2, n
!row_##n: jr    .next
.next:
.sum    =       .sum + 5
        endr
        db      row_1, .sum
;; native => 18 00 18 00 02 0A

;;; irp
        irp     pair, bc, de
        push    pair
        endm
;; native,pasmo => C5 D5

;;; dup, while and the repeated line
n       =       0
        dup     2 : nop : edup
        while   n < 2
        db      n
n       =       n + 1
        endw
        .2      rra
        .(n)    db 9
;; native,sjasmplus => 00 00 00 01 1F 1F 09 09

;;; a block with no end
        rept    2
        nop
;; all error 1:9 this block has no end

;;; conditions
        if      0
        if      1
        what is skipped need not parse
        else
        endif
        elseif  later
        db      1
        else
        db      2
        endif
later   equ     1
;; native,sjasmplus => 01

;;; a skipped script has an `if` of its own
        if      0
        lua
        if true then end
        endlua
        endif
        nop
;; native,sjasmplus => 00

;;; ifdef counts only defines in sjasmplus
name    equ     1
        ifdef   name
        db      1
        else
        db      2
        endif
;; native => 01
;; sjasmplus => 02
;; native warning 2:9 sjasmplus counts only a `define`

;;; defined asks about the source so far
        db      defined name
name:   db      defined name
;; native,pasmo => 00 FF

;;; ifused and exist ask about all of it
        ifused  one
one:    db      1
        endif
        ifused  two
two:    db      2
        endif
        db      one, exist last, exist never
last:
;; native,sjasmplus => 01 00 FF 00

;;; defines
        define  SUM 1 + 2
        define  TWICE SUM * 2
        defarray PRIMES 2, 3, 5
        db      TWICE, PRIMES[1 + 1], PRIMES[#]
        undefine SUM
        ifndef  SUM
        db      __LINE__
        endif
;; native,sjasmplus => 05 05 03 07

;;; stray ends
        endif
        endm
        ent
;; native,sjasmplus error 1:9 there is no `if`
;; native,sjasmplus error 2:9 there is no macro or repeat
;; native,sjasmplus error 3:9 there is no `disp`

;;; glue joins only beside a replacement, even into a string
        define  QUOTE "
        define  WORD hi
        define  hithere 7
        db      QUOTE _ WORD _ QUOTE, WORD _ there, "a _ b"
;; sjasmplus => 68 69 07 61 20 5F 20 62

;;; a word after else
        if      0
        db      1
        else    DEBUG
        db      2
        endif
;; pasmo,sjasmplus => 02
;; pasmo,sjasmplus warning 3:17 this is ignored
;; native error 3:17 expected the end of the statement
