; The banks of a 128K program, other than 5, 2 and 0. The program has not been loaded yet, so its
; memory is free to work in.
;
; A tape does not wait, and there is no time to unpack a bank before the next block. So each is
; only put in its place, still packed, and loader_program unpacks them all at the end.

BANK_BUFFER     equ     0x7000          ; takes a whole bank, and stays clear of this code
BANK_PROBE      equ     0xE000          ; any free byte in the slot that is paged
SIGN_LINES      equ     5
SIGN_COLUMNS    equ     9

; An entry of banks.bin, which the build makes for each tape.
BANK_PAGING     equ     0               ; the value for the paging port; 0 ends the table
BANK_BYTES      equ     1               ; the block's length,
BANK_CRC        equ     3               ; its CRC,
BANK_PLACE      equ     5               ; where it must lie,
BANK_ORIGIN     equ     7               ; and where it unpacks to, or 0 if it is not packed
BANK_ENTRY_BYTES equ    9

; Return only if paging works, which it does not on a 48K or in the locked 48 BASIC of a 128K.
; uses: af, bc, hl
loader_require_128k:
        ld      hl, BANK_PROBE
        ld      a, PAGING_BASIC_ROM | 1
        call    loader_page
        ld      (hl), a
        ld      a, PAGING_BASIC_ROM
        call    loader_page
        ld      (hl), a
        inc     a
        call    loader_page
        sub     (hl)                    ; zero if bank 1 has kept its own byte
        ld      a, PAGING_BASIC_ROM
        call    loader_page
        ret     z
        ld      hl, BASIC_STACK
        ld      de, .refuse
        jp      loader_leave

.refuse:
        ld      hl, (ROM_CLS)           ; two equal bytes there mean an emulator with no ROM
        ld      a, h
        cp      l
        jr      z, .draw
        call    ROM_CLS
        ld      a, UPPER_SCREEN_STREAM
        call    ROM_CHAN_OPEN
        ld      hl, .message
.print: ld      a, (hl)
        push    hl
        rst     ROM_PRINT
        pop     hl
        ld      a, (hl)
        inc     hl
        cp      '.'
        jr      nz, .print
        ei
        rst     ROM_ERROR
        db      REPORT_4
.message:
        db      "This program needs a 128K", ENTER, "that is not in 48 BASIC."

.draw:  ld      hl, .sign
        ld      d, high(SCREEN)
        ld      a, SIGN_LINES
.line:  inc     d
        ld      e, 1
        ld      bc, SIGN_COLUMNS
        ldir
        dec     a
        jr      nz, .line
        jr      $
.sign:                                  ; the pixels of "NEEDS A 128K"
        db      0x8B, 0xEF, 0xBC, 0x78, 0x07, 0x00, 0x23, 0xC7, 0x22
        db      0xCA, 0x08, 0x22, 0x80, 0x08, 0x80, 0x60, 0x28, 0xA4
        db      0xAB, 0xCF, 0x22, 0x70, 0x0F, 0x80, 0x21, 0xC7, 0x38
        db      0x9A, 0x08, 0x22, 0x08, 0x08, 0x80, 0x22, 0x08, 0xA4
        db      0x8B, 0xEF, 0xBC, 0xF0, 0x08, 0x80, 0x73, 0xE7, 0x22

; in:   a = the value for the paging port
; uses: bc
loader_page:
        ld      bc, PAGING_PORT
        out     (c), a
        ret

; Load each bank, and go on to the program. For each that is packed, this leaves on the stack where
; it unpacks to, where it lies, and its paging with carry set. Under those is the paging with which
; the program starts, with carry clear.
loader_banks:
        ld      a, PAGING_BASIC_ROM | PROGRAM_BANK
        and     a
        push    af
        ld      ix, .table
.bank:  ld      a, (ix + BANK_PAGING)
        and     a
        jp      z, loader_program
        push    ix
        ld      e, (ix + BANK_BYTES)
        ld      d, (ix + BANK_BYTES + 1)
        ld      l, (ix + BANK_CRC)
        ld      h, (ix + BANK_CRC + 1)
        ld      ix, BANK_BUFFER         ; not straight into the bank: the turbo routine is in bank 0
        push    de
        call    loader_block
        pop     hl
        pop     ix

        ld      a, (ix + BANK_PAGING)
        call    loader_page
        ld      b, h
        ld      c, l
        ld      e, (ix + BANK_PLACE)
        ld      d, (ix + BANK_PLACE + 1)
        ld      hl, BANK_BUFFER
        push    de
        ldir
        pop     de
        ld      l, (ix + BANK_ORIGIN)
        ld      h, (ix + BANK_ORIGIN + 1)
        bit     7, h
        jr      z, .next
        push    hl
        push    de
        scf
        push    af
.next:  ld      a, PAGING_BASIC_ROM
        call    loader_page
        ld      de, BANK_ENTRY_BYTES
        add     ix, de
        jr      .bank

.table: incbin  "banks.bin"
        db      0
