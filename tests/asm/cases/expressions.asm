;;; numbers in every form that all three share
        db      $FF, #FF, 0xFF, 0FFh, %101, 101b, 17q, 17o, 010, 10d, 0B0h
;; all => FF FF FF FF 05 05 0F 0F 0A 0A B0

;;; pasmo's own forms
        db      &FF, &H10, &O17, &X11, 1$0
;; native,pasmo => FF 10 0F 03 0A

;;; sjasmplus's own forms
        db      0b11, 0q17, 1_0, %1111'0000
;; native,sjasmplus => 03 0F 0A F0

;;; a bad digit is named
        db      129b
;; all error 1:17 `129b` is not a number
;; shows `2` is not a digit in base 2

;;; a number past 32 bits
        dw      4294967296
;; all error 1:17 does not fit in 32 bits

;;; truth is all ones
        db      3 > 2, 3 = 2, !0, 1 && 2, 0 || 0
;; all => FF 00 FF FF 00

;;; a sign binds loosely in pasmo
        dw      -5 + 7
;; native,sjasmplus => 02 00
;; pasmo => F4 FF
;; native warning 1:17 this is 0x0002, but pasmo would make it 0xFFF4
;; shows `--dialect pasmo`

;;; shifts bind tightly in pasmo
        dw      2 + 1 << 4
;; native,sjasmplus => 30 00
;; pasmo => 12 00
;; native warning 1:17 pasmo would make it 0x0012

;;; pasmo reckons in 16 bits without sign
        dw      300 * 300 / 100
;; native,sjasmplus => 84 03
;; pasmo => F4 00
;; native warning 1:17 pasmo would make it

;;; the warning waits for forward references, and stays quiet where the values agree
        db      high table + 1, low table + 1
        ds      254
table:
;; native,sjasmplus => 02 01 00*254
;; pasmo => 01 01 00*254
;; native warning 1:17 pasmo would make it 0x0001

;;; `not` is logical in sjasmplus
        db      not 5
;; native,pasmo => FA
;; sjasmplus => 00
;; native warning 1:17 sjasmplus would make it 0x0000

;;; a source with sections is ours alone, and gets no such warning
        section code
        dw      -5 + 7, 2 + 1 << 4
;; native => 02 00 30 00

;;; C precedence
        db      1 | 2 ^ 3 & 6, 1 + 2 * 3, 1 < 2 == -1, 7 % 4 * 2
;; native,sjasmplus => 01 07 FF 06

;;; operators as words
        db      7 mod 4, 1 shl 3, 16 shr 2, 6 and 3, 4 or 1, 6 xor 3
;; all => 03 08 04 02 05 05

;;; comparisons as words
        db      1 eq 1, 1 ne 1, 1 lt 2, 2 le 1, 2 gt 1, 1 ge 2
;; native,pasmo => FF 00 FF 00 FF 00

;;; minimum, maximum and absolute value
        db      3 <? 5, 3 >? 5, abs -4, -1 >>> 28
;; native,sjasmplus => 03 05 04 0F

;;; the side not taken is not evaluated
        db      1 ? 2 : nowhere, 0 ? 1 / 0 : 3, 0 && nowhere, later ? 4 : 5
later   equ     0
;; native,pasmo => 02 03 00 05

;;; `?:` without blanks, beside a separator
x       equ     1
        db      x?2:3 : db 4
;; native => 02 04

;;; division by zero, now or at link time
        db      1 / 0
        db      1 % later
later   equ     0
;; all error 1:17 divides by zero
;; all error 2:17 divides by zero

;;; `$` is the start of the statement
        org     0x1234
        dw      $, $
;; all => 34 12 34 12

;;; characters
        db      'a' + 1, "b" - 1, ''''
;; all => 62 61 27

;;; two characters make a word
        ld      hl, 'ab'
;; native,sjasmplus => 21 62 61

;;; escapes that all share, and none in single quotes
        db      "\n\t\\\"", '\n'
;; all => 0A 09 5C 22 5C 6E

;;; escapes on which they differ
        db      "\e\x41"
;; native => 1B 41
;; pasmo => 65 41
;; sjasmplus => 1B 5C 78 34 31
;; native warning 1:17 pasmo gives other bytes
;; native warning 1:17 sjasmplus gives other bytes

;;; an operator's word can be a name
low     equ     3
        db      low, low + 1
;; native => 03 04

;;; truncation is warned of, now or at link time
        ld      a, 300
        ld      b, later
later   equ     0x1234
;; all => 3E 2C 06 34
;; all warning 1:20 300 (0x12C) does not fit in 8 bits and is truncated to 0x2C
;; all warning 2:20 truncated to 0x34

;;; a constant that rests on itself
one     equ     two + 1
two     equ     one
;; all error 1:1 `one` is defined in terms of itself
