;;; memory is read through the pages that are in at that line
        device  zxspectrum128
        org     0xC000, 1
        db      1, 2
        org     0xC000, 3
        db      3
        org     0x8000
        db      {b 0xC000}, {b 0xC001}
        page    1
        dw      {0xC000}
        mmu     0x4000, 3
        db      {b 0x4000}
;; sjasmplus => 01 02 03 03 00 01 02 03

;;; align leaves memory as it was
        device  zxspectrum48
        org     0x8000
        db      1, 2
        org     0x8000
        db      3
        align   2
        db      {b 0x8001}
;; sjasmplus => 01 02 03 00 02

;;; reading outside memory
        device  zxspectrum48
        dw      {0xFFFF}
;; sjasmplus error 2:17 reaches outside memory

;;; the pages of labels, before and after them
        device  zxspectrum128
        org     0x8000
        db      $$, $$first, $$second, $$named, $$resting
        org     0xC000, 4
first:  page    6
second:
named   equ     0x1234, 3
resting equ     later
        db      $$
later:
;; sjasmplus => 02 04 06 03 06 06

;;; where displaced code is stored
        device  zxspectrum128
        org     0x8000
        disp    0xC000, 3
inner:  db      $$, $$$$, $$inner, $$$$inner
        dw      $$$, $$$inner
        ent
;; sjasmplus => 03 02 03 02 04 80 00 80

;;; a lone device holds for the lines before it
        org     0xC000
        page    4
early:  db      $$early
        device  zxspectrum128
;; sjasmplus => 04

;;; paging without a device
        page    4
        nop
;; sjasmplus => 00
;; sjasmplus warning 1:9 does nothing without a `device`

;;; a slot that goes on in the next page
        device  zxspectrum128
        mmu     3 n, 3, 0xFFFF
        dw      0x1234
after:  dw      after
        db      $$after, {b 0xC000}
;; sjasmplus => 34 12 01 C0 04 12

;;; one slot that goes on does not excuse running off memory from another
        device  zxspectrum128
        mmu     1 n, 1
        org     0xFFFF
        dw      0
;; native error 3:9 past the end of memory
;; sjasmplus warning 3:9 past the end of memory

;;; slots that are not to be left
        device  zxspectrum128
        mmu     1 w, 1, 0x7FFF
        nop
        nop
        mmu     2 e, 3, 0xBFFF
        ld      a, 1
        mmu     3 n, 7, 0xFFFF
        ld      a, 1
;; sjasmplus warning 4:9 runs off the end of slot 1
;; sjasmplus error 6:9 runs off the end of slot 2
;; sjasmplus warning 7:9 past the end of memory
;; sjasmplus error 8:9 runs off the end of slot 3

;;; devices keep their own memory
        device  ZXSPECTRUM48
        org     0x8000
        db      1
        device  NOSLOT64K
        page    31
        org     0x8000
        db      2, $$
        device  ZXSPECTRUM48
        db      {b 0x8000}
;; sjasmplus => 01 02 1F 01

;;; a device of the source's own
        defdevice board, 0x2000, 12, 9
        device  board
        org     0x4000
        db      $$
        org     0xE000
        db      $$
;; sjasmplus => 0B 0B

;;; devices, slots and pages that do not exist
        defdevice tiny, 16, 1
        device  zxspectrum16
        device  zxspectrum48
        slot    4
        mmu     2 3, 3
;; sjasmplus error 1:19 no such device
;; sjasmplus error 2:17 is not supported
;; sjasmplus error 4:17 there is no slot 4
;; sjasmplus error 5:22 there is no page 4

;;; size pads the raw output too
        output  "padded.bin"
        size    3
        db      1
        outend
        db      2
;; sjasmplus => 01 00 00 02

;;; a command is not run
        shellexec "emulator game.sna"
        nop
;; sjasmplus => 00
;; sjasmplus warning 1:9 is not run

;;; the Next's device brings its instructions, and pages of 8K
        device  zxspectrumnext
        mmu     6 7, 200, 0xDFFF
first:  db      $$first
second: db      $$second
        swapnib
;; sjasmplus => C8 C9 ED 23

;;; savenex needs its device and a known command
        savenex open "a.nex"
        device  zxspectrum48
        device  zxspectrumnext
        savenex screen l3
        savenex bar 1
;; sjasmplus error 1:9 needs `device zxspectrumnext`
;; sjasmplus error 4:17 a command of `savenex`
;; sjasmplus error 5:22 `,`

;;; a value of savenex that is out of range
        device  zxspectrumnext
        savenex open "a.nex"
        savenex core 3, 16, 0
        nop
;; sjasmplus => 00
;; sjasmplus warning 3:25 `minor` should be from 0 to 15
