; The 128K's patterns, whose weights fill three banks. The evaluation pages in banks 3 and 4, and then
; bank 0 again. In each it sums two rotations at a time. The patterns are shared out so that each
; such sum fits a byte.

WEIGHTS_ADDRESS equ     0xC000
WEIGHT_PAGES    equ     54              ; in bank 0
OTHER_WEIGHT_PAGES equ  63

; Where evaluate has the first index of each bank, and how much lies between its two sums.
FIRST_INDEX_3   equ     GRID_WIDTH + 3 + 4 + 3
FIRST_INDEX_4   equ     FIRST_INDEX_3 + 16 * LOOKUP_BYTES + BETWEEN_SUMS + 3 + 4 + 2
FIRST_INDEX_0   equ     FIRST_INDEX_4 + 16 * LOOKUP_BYTES + BETWEEN_SUMS + 3 + 4 + 2
BETWEEN_SUMS    equ     3

start_bank macro first, lookups
pattern_page = 0
pattern_index = first + pattern_rotation * lookups * LOOKUP_BYTES + pattern_rotation / 2 * BETWEEN_SUMS
        endm

; These call `action` with each pattern's mirror and squares. pattern_page is set to its table, and
; pattern_index to its bank's first index of pattern_rotation, for the action to move on.
patterns_in_0 macro action
        start_bank FIRST_INDEX_0, 3
        one_pattern action, MIRROR_FILES,    AT_b1, AT_c1, AT_d1, AT_e1, AT_a1, AT_f1, AT_g1, AT_h1
        one_pattern action, MIRROR_NONE,     AT_b2, AT_c2, AT_g2, AT_f1, AT_a1, AT_g1, AT_e8, AT_b1
        assert  pattern_page == WEIGHT_PAGES
        endm

patterns_in_3 macro action
        start_bank FIRST_INDEX_3, 4
        one_pattern action, MIRROR_NONE,     AT_c4, AT_c5, AT_c6, AT_d5, AT_g5, AT_d6, AT_b5, AT_e5
        one_pattern action, MIRROR_DIAGONAL, AT_b2, AT_a2, AT_b1, AT_c1, AT_a1, AT_a3, AT_c2, AT_b3
        one_pattern action, MIRROR_DIAGONAL, AT_f2, AT_e3, AT_c5, AT_b6, AT_g1, AT_a7, AT_d4, AT_none
        assert  pattern_page == OTHER_WEIGHT_PAGES
        endm

patterns_in_4 macro action
        start_bank FIRST_INDEX_4, 4
        one_pattern action, MIRROR_NONE,     AT_b2, AT_c2, AT_d2, AT_c1, AT_b1, AT_d1, AT_e1, AT_e2
        one_pattern action, MIRROR_DIAGONAL, AT_c2, AT_d2, AT_b3, AT_c3, AT_b2, AT_b4, AT_d3, AT_c4
        one_pattern action, MIRROR_DIAGONAL, AT_b2, AT_c3, AT_f6, AT_g7, AT_a1, AT_d4, AT_e5, AT_none
        assert  pattern_page == OTHER_WEIGHT_PAGES
        endm

each_pattern macro action
        irp     patterns, patterns_in_0, patterns_in_3, patterns_in_4
        patterns action
        endr
        endm

; The same, with a zero after the patterns of each file of weights.
each_file_of_patterns macro action
        irp     patterns, patterns_in_0, patterns_in_3, patterns_in_4
        patterns action
        db      0
        endr
        endm
