; The 48K's patterns. Each rotation's weights are summed by themselves.

LOOKUPS_PER_ROTATION equ 11
ROTATION_BYTES  equ     2 + LOOKUPS_PER_ROTATION * LOOKUP_BYTES + 1
FIRST_INDEX     equ     GRID_WIDTH + 3
WEIGHT_PAGES    equ     56

; Calls `action` with each pattern's mirror and squares. pattern_page is set to its table, and
; pattern_index to the first index of pattern_rotation, for the action to move on.
each_pattern macro action
pattern_page = 0
pattern_index = FIRST_INDEX + pattern_rotation * ROTATION_BYTES
        one_pattern action, MIRROR_FILES,    AT_b1, AT_c1, AT_d1, AT_e1, AT_a1, AT_f1, AT_g1, AT_h1
        one_pattern action, MIRROR_NONE,     AT_b2, AT_c2, AT_d2, AT_c1, AT_b1, AT_d1, AT_e1, AT_none
        one_pattern action, MIRROR_NONE,     AT_b2, AT_c2, AT_g2, AT_f1, AT_a1, AT_g1, AT_e8, AT_none
        one_pattern action, MIRROR_NONE,     AT_c4, AT_c5, AT_c6, AT_d5, AT_b4, AT_d6, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_f2, AT_e3, AT_c5, AT_b6, AT_g1, AT_a7, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_b2, AT_c3, AT_f6, AT_g7, AT_a1, AT_none, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_c2, AT_d2, AT_b3, AT_c3, AT_b4, AT_none, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_b2, AT_a2, AT_b1, AT_c1, AT_a1, AT_a3, AT_none, AT_none
        assert  pattern_page == WEIGHT_PAGES
        endm

; The same, with a zero after the patterns of each file of weights.
each_file_of_patterns macro action
        each_pattern action
        db      0
        endm
