; The unpacker on streams written out by hand from the format's description.

        section unpack_tests

        test    "literals, then a copy that overlaps itself"
        ld      hl, three_thrice
        ld      de, output
        call    unpack
        expect  (output) == "abcabcabc"
        expect  hl == three_thrice.end
        expect  de == output + 9
        expect  kept all but af, bc, de, hl, ix
        endtest

        test    "a two-byte copy, and a repeat of its offset"
        ld      hl, near_and_repeat
        ld      de, output
        call    unpack
        expect  (output) == "xyxy-y"
        expect  hl == near_and_repeat.end
        endtest

        test    "small literals either side of a base, then a second chunk"
        ld      hl, two_chunks
        ld      de, output
        call    unpack
        expect  (output) == 100, 99, 102, "!"
        expect  hl == two_chunks.end
        endtest

        test    "an empty chunk writes nothing"
        given   (output) = 0x55
        ld      hl, nothing
        ld      de, output
        call    unpack
        expect  (output) == 0x55
        expect  de == output
        endtest

three_thrice:
        dw      9
        db      0, 0
        db      %01100101, "abc"        ; literals 0, three 110; a copy 0, of six 101..
        db      %10000000, 2            ; ..10, from 0 and a whole byte: 3 back
.end:

near_and_repeat:
        dw      6
        db      0, 0
        db      %01000000, "xy"         ; literals 0, two 100; a copy 0, of two 0, from 0 and 0..
        db      %00001001, "-"          ; ..00001: 2 back; literals 0, one 0; a repeat 1,
        db      %00000000               ; of one 0
.end:

two_chunks:
        dw      3
        db      2 * 1 + 1, 100
        db      %01101011               ; literals 0, three 110; +0 is 1 0; -1 is 1 1;
        db      %00100000               ; +2 is 001 0. In the next chunk: literals 0, one 0
        dw      1
        db      0, 0, "!"
.end:

nothing:
        dw      0
        db      0, 0

        section unpack_test_output, uninit
output: ds      16
