;;; a default for a name that nothing else defines
        if      !exist LIVES
LIVES   equ     3
        endif
        ld      a, LIVES
;; native,sjasmplus => 3E 03

;;; the same in a module, in the other branch, and asked about before and after
        module  game
        db      exist LIVES
        if      exist LIVES
        else
LIVES   equ     3
        endif
        if      !exist LIVES
LIVES   equ     4
        endif
        db      LIVES, game.LIVES
        endmodule
;; native,sjasmplus => FF 03 03

;;; a definition further down wins over the default
        if      !exist LIVES
LIVES   equ     3
        endif
        db      LIVES
LIVES   equ     5
;; native,sjasmplus => 05

;;; a guard around code holds for a file included twice
        include "part.inc"
        include "part.inc"
        dw      part
;; file part.inc
        if      !exist part
part:   ret
        endif
;; native,sjasmplus => C9 00 00

;;; a default for a variable
        if      !exist count
count   =       0
        endif
count   =       count + 1
        db      count
;; native,sjasmplus => 01

;;; a default that is given by way of another name
wanted  =       !exist LIVES
        if      wanted
LIVES   equ     3
        endif
        db      LIVES
;; native,sjasmplus => 03

;;; a constant that its own condition takes for 0
        if      !LIVES
LIVES   equ     3
        endif
        db      LIVES
;; sjasmplus => 03
;; native error 1:17 cannot find `LIVES`

;;; a constant that is defined only while it is unused
        ifnused LIVES
LIVES   equ     3
        endif
        db      LIVES
;; sjasmplus => 03
;; native error 4:17 cannot find `LIVES`

;;; a condition that can never settle names its label once
        module  game
        if      last == 0
        nop
        endif
last:
        endmodule
;; native,sjasmplus error 5:1 still changing: `game.last`
;; shows it is needed here

;;; a macro's exact name wins over a define
        define  TRACE
        macro   TRACE_BORDER
        out     (254), a
        endm
TRACE_ON macro
        ei
        endm
        macro   TRACE
        nop
        endm
        TRACE_BORDER
again:  TRACE_ON
        TRACE
;; sjasmplus => D3 FE FB 00

;;; an error shows the define that has changed its line
        define  TRACE
        call    TRACE_OFF
;; sjasmplus error 2:17 cannot find `_OFF`
;; shows the define `TRACE` has changed that line
;; shows 1 |         define  TRACE
