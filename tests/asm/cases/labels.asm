;;; with and without a colon
first   nop
second: dw      first, second
;; all => 00 00 00 01 00

;;; an indented label
        nop
  here: dw      here
  there dw      there
;; native,pasmo => 00 01 00 03 00

;;; a lone indented word is a slip, not a label
        rett
;; native,sjasmplus error 1:9 `rett` is not an instruction
;; shows did you mean `ret`?
;; pasmo =>

;;; an instruction in column 0
ld a, 1
ret
;; native,pasmo => 3E 01 C9
;; native warning 2:1 sjasmplus takes a word in column 0 for a label

;;; `end` in column 0 is a label to sjasmplus
        db      1
end
        db      2
;; native,pasmo => 01
;; sjasmplus => 01 02
;; native warning 2:1 sjasmplus takes a word in column 0 for a label

;;; words that only one assembler reserves serve as labels
size    equ     2
text    db      size
page:   dw      text, page, output
output
;; all => 02 00 00 01 00 07 00

;;; an indented label that spells a rare instruction
  inf:
        jr      inf
;; native,pasmo => 18 FE

;;; local labels
one:    nop
.loop:  jr      .loop
two:    jr      .loop
.loop:  dw      one.loop
;; native,sjasmplus => 00 18 FE 18 00 01 00

;;; a dot is only a letter to pasmo
one:    nop
.x:     nop
two:    dw      .x
;; pasmo => 00 00 01 00
;; native error 3:17 cannot find `two.x`
;; shows one.x

;;; a constant ends a run of local labels only in sjasmplus, and after its own value
one:    nop
.x:     nop
size    equ     $ - .x
.y:     db      size, size.y
;; sjasmplus => 00 00 01 02

;;; `_x` defined twice can only mean pasmo's --alocal
one:    nop
_x:     jr      _x
two:    jr      _x
_x:     nop
;; native,pasmo => 00 18 FE 18 00 00
;; needs --alocal

;;; `_local` labels reach across a macro call and a repeat
pause   macro
_x:     djnz    _x
        endm
one:    jr      _x
        pause
        rept    1
        nop
        endm
_x:     nop
;; pasmo => 18 03 10 FE 00 00
;; needs --alocal

;;; numbered labels
1       jr      1f
1:      djnz    1b
        dw      1_b, 1b
;; native,sjasmplus => 18 00 10 FE 02 00 01 00

;;; modules
        module  sound
play:   dw      play, @play, shared, tune.start
        module  tune
start:  nop
        endmodule
        endmodule
play:
shared: dw      sound.tune.start
;; native,sjasmplus => 00 00 09 00 09 00 08 00 00 08 00

;;; proc and local
x:      nop
        proc
        local   x
        jr      x
x:      nop
        endp
        dw      x
;; native,pasmo => 00 18 00 00 00 00

;;; labels of operands
one+1:  ld      a, 0
two+*:  ld      (ix + 1), 2
        dw      one, two
;; native,sjasmplus => 3E 00 DD 36 01 02 01 00 05 00

;;; variables
n       defl    1
        db      n
n       defl    n + 1
        db      n
;; all => 01 02

;;; an assignment before a separator
n=1:db n
;; native,sjasmplus => 01

;;; a label on `org` is before it or after it
        org     0x10
here    org     0x20
        db      here
;; native,sjasmplus => 10
;; pasmo => 20
;; native warning 2:1 pasmo gives this label the new address

;;; line numbers, and `$` in names
10 a$1  equ     7
20      db      a1
;; pasmo => 07

;;; a duplicate shows both places
twice:  nop
twice:  nop
;; all error 2:1 `twice` is already defined
;; shows the earlier one is here

;;; did you mean
counter: db     0
        ld      a, (conuter)
;; all error 2:21 cannot find `conuter`
;; shows did you mean `counter`?

;;; the size of a label
one:    db      1, 2
.part:  db      3
two:    db      sizeof(one), sizeof(one.part)
;; native,sjasmplus => 01 02 03 03 01

;;; opt is not a label before push
        opt     push --syntax=M --dirbol
        ld      a, m
        opt     pop
;; native,sjasmplus => 7E

;;; a repeated line in column 0
        opt     --dirbol
.2      nop
;; sjasmplus => 00 00

;;; a message runs on past a colon
        .warning careful: it is so
        nop
;; native,pasmo => 00
;; native,pasmo warning 1:9 careful: it is so

;;; a message that begins with a colon
        .warning: twice
        .warning: twice
        nop
;; pasmo => 00
;; pasmo warning 1:9 twice
;; pasmo warning 2:9 twice

;;; a failure names the flag with which the source assembles
wow!:   dw      0
;; native error 1:4 expected
;; shows pass `--dialect sjasmplus`, with which it assembles
;; sjasmplus => 00 00

;;; a name that only an earlier pass defined
        ifnused later
        rept    1
early   equ     later * 2
        endr
        endif
later:  dw      later
;; native => 00 00

;;; endm and ends in column 0
        macro   one
        db      1
endm
        struct  PAIR
first   db      2
ends
        one
        PAIR
;; native,sjasmplus => 01 02

;;; no blank between a keyword and its operand
main:   cp#20
.loop   djnz.loop
        db!0
;; sjasmplus => FE 20 10 FE FF

;;; so does one that stops before linking
        if      _ERRORS == 0
        nop
        endif
;; native error 1:17 cannot find `_ERRORS`
;; shows pass `--dialect sjasmplus`, with which it assembles
;; sjasmplus => 00
