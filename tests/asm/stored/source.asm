; The source of the objects in this folder. It fills every part of the format.
        section code, keep
main:   jmp     far
        ld      hl, table.packed
        ld      a, high(far + 1) | 1
        ld      (count), a
        incbin  "source.asm", 0, 1
        include "part.inc"
        assert  far > 0x8000, "too low"
        savebin "saved.bin", main, 3

        section table, compressed, at 0xD000
        ds      100, 7

        section variables, uninit, align 16
count:  ds      1
        end     main
