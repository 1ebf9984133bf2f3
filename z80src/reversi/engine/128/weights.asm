; The 128K's weights in banks 3 and 4. Those in bank 0 are in ../weights.asm.

        include "../engine.inc"
        include "../patterns.inc"

bank_of_weights macro number, file
        section weights_##number, bank number, at WEIGHTS_ADDRESS

        ds      OTHER_WEIGHT_PAGES * 256 - (weights_end_##number - weights_packed_##number)
weights_packed_##number:
        incbin  file, 1
weights_end_##number:
        endm

        bank_of_weights 3, "../../data/weights-bank-3.bin"
        bank_of_weights 4, "../../data/weights-bank-4.bin"

        section weights_unpack_banks

; Call this straight after weights_unpack.
; uses: all
weights_unpack_banks:
        irp     number, 3, 4
        ld      a, number
        call    bank_select
        ld      hl, far(weights_packed_##number)
        inc     ix
        call    weights_unpack_next
        endr
        jp      bank_select_engine
