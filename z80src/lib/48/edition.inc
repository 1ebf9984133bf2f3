; What is particular to the 48K edition: everything is in view, and overlays are packed.

VECTOR_TABLE    equ     0xFD00
STACK_BYTES     equ     1024
SOUND_BIT       equ     ULA_SPEAKER

; Begin a section of the interface's code or constant data.
section_interface       macro   name
        section name
        endm

; Call one of the engine's routines. It may use de.
call_engine     macro   routine
        call    routine
        endm

; Call a routine that only the 128K edition has.
call_128        macro   routine
        endm

; A statement for the 128K edition alone, written between < and >.
only_128        macro   statement
        endm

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
