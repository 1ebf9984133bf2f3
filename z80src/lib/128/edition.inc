; What is particular to the 128K edition; ../48/edition.inc describes the macros. The interface has a bank to
; itself, overlays and all, which is paged in except while the engine runs.

VECTOR_TABLE    equ     0xBE00          ; with the stack under it, out of reach of paging
STACK_BYTES     equ     1024 + 160      ; Reversi's search takes six more bytes a ply than on the 48K

SOUND_BIT       equ     0x20            ; which the ULA ignores

ENGINE_BANK     equ     0
INTERFACE_BANK  equ     1
DATA_BANK       equ     7               ; the openings, the puzzles and what room is left

section_interface       macro   name
        section name, bank INTERFACE_BANK
        endm

call_engine     macro   routine
        ld      de, routine
        call    engine_gate
        endm

call_128        macro   routine
        call    routine
        endm

only_128        macro   statement
        statement
        endm

overlay         macro   name, place
        section name, bank INTERFACE_BANK
name##_entry:
        endm

stack_overlay_end       macro
        endm

overlay_call    macro   name
        call    name##_entry
        endm

overlay_jump    macro   name
        ld      sp, stack_top
        jp      name##_entry
        endm
