; Has bytes in all eight banks, and checks them. It ends at `passed` or at `failed`.

PAGING_PORT     equ     0x7FFD
BANKM           equ     23388
BANK_BITS       equ     7

seed = 1
; `count` bytes, each of which has only the bits of `mask`, with their sum and number before them.
block   macro   count, mask
        dw      count - 4, .sum
total = 0
        rept    count - 4
seed = (seed * 1103 + 12345) & 0xFFFFF
        db      (seed >> 9) & mask
total = total + ((seed >> 9) & mask)
        endr
.sum    equ     total & 0xFFFF
        endm

verify  macro   label
        ld      a, bank(label)
        ld      hl, label
        call    check
        endm

        section start, bank 4
main:   jp      checks

        section checks
checks: ld      a, (BANKM)
        cp      0x10 | bank(main)
        jr      nz, failed
        verify  noise
        verify  sparse
        verify  late
        verify  chosen
        verify  fast
        verify  second_screen
        verify  lower
        verify  middle
passed: jr      passed
failed: jr      failed

; in:   a = a bank, hl = a block in it
check:  ld      b, a
        ld      a, (BANKM)
        and     ~BANK_BITS
        or      b
        ld      bc, PAGING_PORT
        out     (c), a
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
.byte:  inc     hl
        ld      a, e
        sub     (hl)
        ld      e, a
        jr      nc, .next
        dec     d
.next:  dec     bc
        ld      a, b
        or      c
        jr      nz, .byte
        or      d
        or      e
        ret     z
        jr      failed

        section noise, bank 1
noise:  block   16384, 0xFF
        section sparse, bank 3
sparse: block   3000, 0x01
        section late, bank 6, at 0xFF00
late:   block   256, 0x03
        section chosen, banked, align 256
chosen: block   500, 0x81
        section fast, banked, uncontended
fast:   block   400, 0xFF
        section second_screen, bank 7
second_screen:
        block   2000, 0x10
        section lower, bank 5, at 0x7000
lower:  block   300, 0xFF
        section middle, bank 2, at 0xF000
middle: block   300, 0x0F
