; The code that visits each of the 128K's look-ups, for evaluate.asm.

        include "../../../lib/128/paging.inc"

look_up macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
        rept    mirror == MIRROR_NONE ? 2 : 1
        assert  $ + 1 == INDEX_PAGE * 256 + pattern_index, "the indices are not where patterns.inc says"
        ld      hl, 0                   ; self-modified: the operand is the index
        add     a, (hl)
pattern_index = pattern_index + LOOKUP_BYTES
        endr
        endm

; Two rotations' weights in a bank, in quarter discs, summed in a byte.
sum_rotations macro number, first, start
        ld      a, start
        rept    2, rotation
pattern_rotation = first + rotation
        patterns_in_##number look_up
        endr
        endm

; All four, in half discs round SCORE_ZERO. bank_current is left alone, as evaluate ends in that bank.
sum_bank macro number, spare, start
        page_in number
        sum_rotations number, 0, SCORE_ZERO
        ld      spare, a
        sum_rotations number, 2, start
        add     a, spare
        rra
        endm

; The whole of evaluate.
sum_weights macro
        ld      bc, PORT_PAGING
        sum_bank 3, d, SCORE_ZERO
        ld      d, a
        sum_bank 4, e, SCORE_ZERO
        ld      e, a
        sum_bank 0, b, SCORE_ZERO + 1   ; makes up for rounding down
        assert  ENGINE_BANK == 0
        assert  tstates(evaluate, $) <= (WORK_EVALUATE - 6) * 32, "raise WORK_EVALUATE and WORK_LEAF"
        ld      h, -1
        irp     total, d, e
        add     a, total
        jr      nc, $ + 3
        inc     h
        endr
        inc     h
        dec     h                       ; ha is the score and SCORE_ZERO
        jr      nz, .beyond
        cp      SCORE_ZERO - ESTIMATE_LIMIT
        jr      c, .lowest
        cp      SCORE_ZERO + ESTIMATE_LIMIT
        ret     c
.highest:
        ld      a, SCORE_ZERO + ESTIMATE_LIMIT
        ret
.beyond:
        jp      p, .highest
.lowest:
        ld      a, SCORE_ZERO - ESTIMATE_LIMIT
        ret
        endm

each_rotation macro action
        rept    4, rotation
pattern_rotation = rotation
        each_pattern action
        endr
        endm

; Sets pattern_middle to the high byte of the pattern's indices on an empty board.
find_middle macro
pattern_middle = high(WEIGHTS_ADDRESS) + pattern_page + pattern_pages / 2
        endm

reflect_pattern macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
        find_middle
        rept    mirror == MIRROR_NONE ? 2 : 1
        ld      l, pattern_index
        ld      a, c
        sub     (hl)
        ld      (hl), a
        inc     l
        ld      a, low(2 * pattern_middle)
        sub     (hl)
        ld      (hl), a
pattern_index = pattern_index + LOOKUP_BYTES
        endr
        endm

reflect_indices macro
        ld      h, INDEX_PAGE
        ld      c, 2 * EMPTY_LOW_INDEX
        each_rotation reflect_pattern
        endm

empty_pattern macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
        find_middle
        ld      hl, pattern_middle * 256 + EMPTY_LOW_INDEX
        rept    mirror == MIRROR_NONE ? 2 : 1
        ld      (INDEX_PAGE * 256 + pattern_index), hl
pattern_index = pattern_index + LOOKUP_BYTES
        endr
        endm

empty_indices macro
        each_rotation empty_pattern
        endm
