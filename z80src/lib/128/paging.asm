; Paging, and the gates between the interface's bank and the engine's.

        include "lib/lib.inc"
        include "paging.inc"

        section variables

bank_current:   db      ENGINE_BANK     ; the port cannot be read back
interface_hook: dw      form_no_hook

        section paging, uncontended

; uses: af
bank_select_engine:
        ld      a, ENGINE_BANK
        ; falls through

; Put a bank at 0xC000.
; in:   a = bank
; uses: af
bank_select:
        push    bc
        ld      (bank_current), a
        or      PAGING_ROM_48
        ld      bc, PORT_PAGING
        out     (c), a
        pop     bc
        ret

; Call a routine of the engine, which gets and gives every register but de as it is.
; in:   de = the routine
engine_gate:
        push    af
        call    bank_select_engine
        pop     af
        call    call_de
        ; falls through

; uses: nothing
bank_select_interface:
        push    af
        ld      a, INTERFACE_BANK
        call    bank_select
        pop     af
        ret

call_de:
        push    de                      ; the ret jumps there
        ret

; Have the engine call its hook through a gate. Call this after engine_init.
; uses: hl
bank_gate_hook:
        ld      hl, .hook
        ld      (engine_hook), hl
        ret
.hook:  ld      a, (bank_current)
        push    af
        call    bank_select_interface
        ld      hl, (interface_hook)
        call    call_hl
        pop     bc
        push    af
        ld      a, b
        call    bank_select
        pop     af
        ret

; Copy from the bank of data.
; in:   hl = from; de = to, below 0xC000; bc = how many bytes
; out:  hl and de just past them
; uses: af, bc
bank_fetch:
        ld      a, DATA_BANK
        call    bank_select
        ldir
        jr      bank_select_interface
