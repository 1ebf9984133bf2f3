; The code that visits each of the 48K's look-ups, for evaluate.asm.

; One rotation's weights, in quarter discs, summed in a byte.
sum_rotation macro start
        ld      a, start
        rept    LOOKUPS_PER_ROTATION
        ld      hl, 0                   ; self-modified: the operand is the index
        add     a, (hl)
        endr
        endm

; The whole of evaluate.
sum_weights macro
        irp     total, b, c, d
        sum_rotation SCORE_ZERO
        ld      total, a
        endr
        assert  $ - evaluate == 3 * ROTATION_BYTES
        sum_rotation SCORE_ZERO + 1     ; makes up for rounding down twice
        assert  tstates(evaluate, $) <= (WORK_EVALUATE - 7) * 32, "raise WORK_EVALUATE and WORK_LEAF"
        assert  high($) == INDEX_PAGE, "the indices must share a page"
        add     a, b
evaluate_halve:
        rra
        ld      b, a
        ld      a, c
        add     a, d
        rra
        add     a, b                    ; with the carry, 256 more than the score
        ld      b, a
        rra
        sub     SCORE_ZERO - ESTIMATE_LIMIT / 2
        cp      ESTIMATE_LIMIT
        jr      nc, .beyond
        ld      a, b
        xor     SCORE_ZERO
        ret
.beyond:
        cp      SCORE_ZERO + ESTIMATE_LIMIT / 2
        ld      a, SCORE_ZERO + ESTIMATE_LIMIT
        ret     c
        ld      a, SCORE_ZERO - ESTIMATE_LIMIT
        ret
        endm

middle_pages macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
        ds      mirror == MIRROR_NONE ? 2 : 1, high(weights) + pattern_page + pattern_pages / 2
        endm

        section pattern_middles, page, uncontended

; The high byte of each index on an empty board.
pattern_middles:
        each_pattern middle_pages

; Runs `action` with hl at each index in turn and de at its entry in pattern_middles. The action
; leaves hl at the index's high byte.
each_index macro action
        ld      hl, INDEX_PAGE * 256 + FIRST_INDEX
        ld      c, 4
.rotation:
        ld      de, pattern_middles
        ld      b, LOOKUPS_PER_ROTATION
.index: action
        inc     e
        rept    LOOKUP_BYTES - 1
        inc     l
        endr
        djnz    .index
        rept    ROTATION_BYTES - LOOKUPS_PER_ROTATION * LOOKUP_BYTES
        inc     l
        endr
        dec     c
        jr      nz, .rotation
        endm

reflect_index macro
        ld      a, 2 * EMPTY_LOW_INDEX
        sub     (hl)
        ld      (hl), a
        inc     l
        ld      a, (de)
        add     a, a
        sub     (hl)
        ld      (hl), a
        endm

empty_index macro
        ld      (hl), EMPTY_LOW_INDEX
        inc     l
        ld      a, (de)
        ld      (hl), a
        endm

reflect_indices macro
        each_index reflect_index
        endm

empty_indices macro
        each_index empty_index
        endm
