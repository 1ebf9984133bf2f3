; The fixed places in memory, and overlays.

VECTOR_TABLE    equ     0xFD00
VECTOR_BYTE     equ     0xFE            ; whatever is on the bus, the vector reads 0xFEFE
STACK_BYTES     equ     1024
STACK_BOTTOM    equ     VECTOR_TABLE - STACK_BYTES
STACK_GUARD     equ     8               ; never written, so that tests can see an overrun
STACK_FOR_INTERFACE     equ     100     ; the rest is for the engine

; An overlay is code that stays packed until it is needed. It is unpacked to one of two places.
OVERLAY         equ     0x5B00          ; for what may be called in the middle of a search
STACK_OVERLAY   equ     STACK_BOTTOM + STACK_GUARD ; the engine's part of the stack

; A game leaves its unit tests no room, so they lie in the lower part of the screen.
TESTS           equ     0x4800

; Begin an overlay, which is entered at its first byte.
overlay         macro   name, place
        section name, compressed, at place
        endm

; End one that lies at STACK_OVERLAY.
stack_overlay_end       macro
        assert  $ <= VECTOR_TABLE - STACK_FOR_INTERFACE, "the overlay reaches the stack in use"
        endm

; Call an overlay that lies at OVERLAY.
overlay_call    macro   name
        ld      hl, name##.packed
        call    overlay_run
        endm

; Empty the stack, and jump to an overlay that lies at STACK_OVERLAY. It gets af as it is.
overlay_jump    macro   name
        ld      hl, name##.packed
        jp      overlay_enter
        endm
