; The source of version-2.o: all of version 1, and what version 2 added.
        section tune, bank 3
tune:   disp    0x6000
moved:  ld      a, bank(words)
        ret
        ent

        section words, banked
words:  db      0                       ; WPMEM

        include "source.asm"
