; The loader of a tape that starts by itself. BASIC calls it when the CODE block that holds it
; has loaded. It shows the loading screen, loads and unpacks the program, and starts it.
; Any failure ends in "R Tape loading error" and a working 48 BASIC.
;
; It is assembled for each tape, with these defined:
;   LOADER_START                where it lies
;   LOWEST_ORIGIN               the program may use everything from here up
;   STAGE_START                 where the code that prepares and shows the picture runs
;   BORDER                      the border's colour
;   PICTURE_BYTES, PICTURE_CRC  the loading screen's block; no bytes if there is none
;   PICTURE_PACKED              whether it is packed
;   BLOCK_BYTES, BLOCK_CRC      the program's block,
;   BLOCK_LOAD, BLOCK_PLACE     where it is loaded, and where it must then lie
;   BLOCK_PACKED                whether it is packed
;   PROGRAM_ORIGIN, PROGRAM_ENTRY, PROGRAM_INTERRUPTS
;   BANKS                       whether the program needs a 128K,
;   BANKS_START, BANKS_ROOM     where the code that loads its banks runs,
;   PROGRAM_BANK                and the bank that it starts with at 0xC000
;   TURBO                       whether the blocks are fast,
;   TURBO_START, TURBO_ROOM     where their routine runs,
;   TURBO_PILOT, TURBO_ZERO, TURBO_ONE   and their pulses, in T-states

        include "rom.inc"

LOADER_CRC_BYTES equ    2               ; follow loader_end on the tape
LOADER_LIMIT    equ     24900           ; leaves BASIC its stack even after CLEAR 24999

        section loader, at LOADER_START

; The ROM's parity misses paired errors, so the loader checks itself before it trusts itself.
loader_start:
        ld      hl, loader_start
        ld      bc, loader_end + LOADER_CRC_BYTES - loader_start
        call    loader_crc
        ld      a, d
        or      e
        jr      z, loader_move
loader_report:
        ei
        rst     ROM_ERROR
        db      REPORT_R

loader_move:
        di
        ld      sp, loader_start        ; grows down into BASIC's finished work space
        ld      hl, loader_stage
        ld      de, STAGE_START
        ld      bc, loader_unpacker - loader_stage
        ldir
        jp      loader_prepare

; CRC-16 with the polynomial 0x1021, a byte at a time. With x the byte XOR the old high byte,
; folded as x ^ x >> 4, the new CRC is old << 8 ^ x << 12 ^ x << 5 ^ x.
; in:   hl = bytes, bc = how many
; out:  de = CRC
; uses: af, bc, hl, ixl
loader_crc:
        ld      de, 0xFFFF
.byte:  ld      a, (hl)
        xor     d
        ld      d, a
        rept    4
        rrca
        endr
        and     0x0F
        xor     d
        ld      d, a                    ; x
        rept    3
        rrca
        endr
        and     0x1F                    ; x >> 3
        xor     e
        ld      e, a
        ld      a, d
        rept    4
        add     a, a
        endr
        ld      ixl, a                  ; x << 4
        add     a, a
        xor     d
        ld      d, e
        ld      e, a                    ; the new low byte
        ld      a, ixl
        xor     d
        ld      d, a
        cpi
        jp      pe, .byte
        ret

; Load a headerless block and check it. It returns only if the block is good.
; in:   ix = address, de = length, hl = its CRC
; uses: everything but iy
loader_block:
        push    hl
        push    de
        push    ix
        if      TURBO
        call    turbo_load
        ld      a, BORDER
        out     (ULA_PORT), a
        else
        ld      a, DATA_FLAG
        scf                             ; load, not verify
        call    ROM_LD_BYTES
        di                              ; the ROM has turned interrupts on
        endif
        jr      nc, loader_fail
        pop     hl
        pop     bc
        call    loader_crc
        pop     hl
        and     a
        sbc     hl, de
        ret     z

; Report the error. BASIC's stack may have been loaded over, so it gets a new one.
loader_fail:
        ld      hl, BASIC_STACK
        ld      de, loader_report
        jr      loader_leave

loader_program:
        ld      ix, BLOCK_LOAD
        ld      de, BLOCK_BYTES
        ld      hl, BLOCK_CRC
        call    loader_block
        if      BLOCK_LOAD != BLOCK_PLACE
        ld      hl, BLOCK_LOAD + BLOCK_BYTES - 1
        ld      de, BLOCK_PLACE + BLOCK_BYTES - 1
        ld      bc, BLOCK_BYTES
        lddr
        endif
        if      BLOCK_PACKED
        ld      hl, BLOCK_PLACE
        ld      de, PROGRAM_ORIGIN
        call    unpack
        endif
        if      BANKS
.bank:  pop     af                      ; loader_banks has left these
        ld      bc, PAGING_PORT
        out     (c), a
        jr      nc, .start
        pop     hl
        pop     de
        call    unpack
        jr      .bank
.start: ld      (BANKM), a              ; the unpacker has lain over these
        ld      a, PLUS3_BASIC_ROM
        ld      (BANK678), a
        endif
        ld      hl, PROGRAM_ORIGIN
        ld      de, PROGRAM_ENTRY
        if      PROGRAM_INTERRUPTS
        ei
        endif

; Make a stack as CLEAR does, on which a ret or an error leads to BASIC's report, and jump.
; in:   hl = just above the stack, de = where to jump
loader_leave:
        ld      sp, hl
        dec     hl
        ld      (RAMTOP), hl
        ld      hl, BASIC_STACK_MARK
        push    hl
        ld      hl, ROM_REPORT
        push    hl
        ld      (ERR_SP), sp
        ex      de, hl
        jp      (hl)

        assert  $ <= LOWEST_ORIGIN - 4, "the program and its stack would overwrite the loader"

; The program will be loaded over the rest, so each part is moved to where it runs. None runs at
; the program's entry address, where an emulator's breakpoint may be waiting.

loader_stage:
        disp    STAGE_START

loader_prepare:
        ld      hl, loader_fail
        push    hl
        ld      (ERR_SP), sp            ; BREAK makes the ROM raise an error

        ld      hl, FLAGS               ; 128 BASIC keeps code in the printer buffer, so leave it
        res     FLAGS_128K_BIT, (hl)
        ld      hl, .no_program
        ld      de, VARS
        ld      bc, .no_program_end - .no_program
        ldir
        ld      a, BASIC_END_MARK
        ld      (BASIC_PROGRAM), a
        ld      a, i                    ; the tape brought Sinclair's channels; OpenSE's differ
        cp      SINCLAIR_I
        jr      z, .move_routines
        ld      hl, ROM_CHANNELS
        ld      de, CHANNELS
        ld      bc, CHANNEL_COUNT * CHANNEL_BYTES
        ldir

.move_routines:
        ld      hl, loader_unpacker
        ld      de, PRINTER_BUFFER
        ld      bc, loader_turbo - loader_unpacker
        ldir
        if      TURBO
        ld      de, TURBO_START
        ld      bc, loader_banking - loader_turbo
        ldir
        endif
        if      BANKS
        ld      de, BANKS_START
        ld      bc, loader_end - loader_banking
        ldir
        call    loader_require_128k
        endif

        if      PICTURE_BYTES
        call    loader_picture
        endif
        if      BANKS
        jp      loader_banks
        else
        jp      loader_program
        endif

; The system variables from VARS on, for an empty BASIC with no Interface 1 in the way.
.no_program:
        dw      BASIC_PROGRAM           ; VARS
        dw      0                       ; DEST
        dw      CHANNELS                ; CHANS
        dw      CHANNELS + CHANNEL_BYTES ; CURCHL: the upper screen
        dw      BASIC_PROGRAM           ; PROG
        dw      0                       ; NXTLIN
        dw      BASIC_PROGRAM - 1       ; DATADD
        dw      BASIC_PROGRAM + 1       ; E_LINE
.no_program_end:

        if      PICTURE_BYTES
        include "picture.inc"
        endif
        ent

loader_unpacker:
        disp    PRINTER_BUFFER
        include "unpack.inc"
        assert  $ <= SYSTEM_VARIABLES, "the unpacker overflows the printer buffer"
        ent

loader_turbo:
        if      TURBO
        disp    TURBO_START
        include "turbo.inc"
        ent
        assert  $ - loader_turbo <= TURBO_ROOM, "the turbo routine is too long"
        endif

loader_banking:
        if      BANKS
        disp    BANKS_START
        include "banks.inc"
        ent
        assert  $ - loader_banking <= BANKS_ROOM, "the code that loads banks is too long"
        endif

loader_end:
        assert  $ + LOADER_CRC_BYTES <= LOADER_LIMIT, "the loader could land on BASIC's stack"
