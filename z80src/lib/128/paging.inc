; The port that pages the banks.

PORT_PAGING     equ     0x7FFD
PAGING_ROM_48   equ     0x10            ; the ROM that has the tape routines

; Quicker than bank_select, but it leaves bank_current alone, so put that bank back before anything reads it.
; bc must be PORT_PAGING. Uses a.
page_in macro   number
        ld      a, PAGING_ROM_48 | number
        out     (c), a
        endm
