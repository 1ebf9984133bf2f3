; The fixed places in memory, and the macros that put code where its edition has room for it.

        ifdef   EDITION_128
        include "128/edition.inc"
        else
        include "48/edition.inc"
        endif

VECTOR_BYTE     equ     high(VECTOR_TABLE) + 1 ; whatever is on the bus, the vector reads this twice
STACK_BOTTOM    equ     VECTOR_TABLE - STACK_BYTES
STACK_GUARD     equ     8               ; never written, so that tests can see an overrun
STACK_FOR_INTERFACE     equ     100     ; the rest is for the engine

; An overlay is code that is seldom needed. The 48K keeps it packed, and unpacks it to one of these.
OVERLAY         equ     0x5B00          ; for what may be called in the middle of a search
STACK_OVERLAY   equ     STACK_BOTTOM + STACK_GUARD ; the engine's part of the stack

; A game leaves its unit tests no room, so they lie in the lower part of the screen.
TESTS           equ     0x4800
