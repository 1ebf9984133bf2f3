; The groups of squares that the evaluation looks up, and where their indices and weights lie.
;
; A pattern is read as a number in base 3: 0 for a disc of the side that has just moved, 1 for
; empty, 2 for a disc of the viewer, the side to move. Its first five squares make the low byte
; of its weight's address and the others count pages, so a flip changes an index by one 8-bit
; addition. Each pattern is looked up in all four rotations of the board, and one that is not
; its own mirror image is looked up transposed as well.

AT_none         equ     -1

; The symmetry that carries a pattern onto itself.
MIRROR_NONE     equ     0
MIRROR_FILES    equ     1
MIRROR_DIAGONAL equ     2

; Calls `action` with each pattern's mirror and squares, and pattern_page set to its table.
each_pattern macro action
pattern_page = 0
        one_pattern action, MIRROR_FILES,    AT_b1, AT_c1, AT_d1, AT_e1, AT_a1, AT_f1, AT_g1, AT_h1
        one_pattern action, MIRROR_NONE,     AT_b2, AT_c2, AT_d2, AT_c1, AT_b1, AT_d1, AT_e1, AT_none
        one_pattern action, MIRROR_NONE,     AT_b2, AT_c2, AT_g2, AT_f1, AT_a1, AT_g1, AT_e8, AT_none
        one_pattern action, MIRROR_NONE,     AT_c4, AT_c5, AT_c6, AT_d5, AT_b4, AT_d6, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_f2, AT_e3, AT_c5, AT_b6, AT_g1, AT_a7, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_b2, AT_c3, AT_f6, AT_g7, AT_a1, AT_none, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_c2, AT_d2, AT_b3, AT_c3, AT_b4, AT_none, AT_none, AT_none
        one_pattern action, MIRROR_DIAGONAL, AT_b2, AT_a2, AT_b1, AT_c1, AT_a1, AT_a3, AT_none, AT_none
        endm

one_pattern macro action, mirror, s0, s1, s2, s3, s4, s5, s6, s7
pattern_pages = s5 < 0 ? 1 : s6 < 0 ? 3 : s7 < 0 ? 9 : 27
        action  mirror, s0, s1, s2, s3, s4, s5, s6, s7
pattern_page = pattern_page + pattern_pages
        endm

pattern_lookups = 0
count_lookups macro mirror, s0, s1, s2, s3, s4, s5, s6, s7
pattern_lookups = pattern_lookups + (mirror == MIRROR_NONE ? 2 : 1)
        endm
        each_pattern count_lookups

LOOKUPS_PER_ROTATION equ pattern_lookups
WEIGHT_PAGES    equ     pattern_page
WEIGHTS_PER_PAGE equ    243
WEIGHTS_ADDRESS equ     0xC000          ; on the 128K, in every bank that has a set
OPENING_BANK    equ     3               ; the midgame's is in ENGINE_BANK
ENDGAME_BANK    equ     4

; The rest of each page is spare. Its first five bytes are for ponder.asm; the last eight hold a
; level in the first pages, and the 48K's hash moves in the last.
LEVEL_COLUMN    equ     248

; The indices are the operands of evaluate's `ld hl` instructions, in the page above the grid.
INDEX_PAGE      equ     GRID_ABOVE
LOOKUP_BYTES    equ     4
ROTATION_BYTES  equ     2 + LOOKUPS_PER_ROTATION * LOOKUP_BYTES + 1
FIRST_INDEX     equ     GRID_WIDTH + 3

; Setting this bit of a cell's address gives the low byte of the address of its update routine.
UPDATE_BIT      equ     4

; Sets pattern_digit to the place of a square in a pattern, or to -1.
find_digit macro square, s0, s1, s2, s3, s4, s5, s6, s7
pattern_digit = square == s0 ? 0 : square == s1 ? 1 : square == s2 ? 2 : square == s3 ? 3 : -1
pattern_digit = square == s4 ? 4 : square == s5 ? 5 : square == s6 ? 6 : square == s7 ? 7 : pattern_digit
        endm

; Load the steps that an update routine adds: `digits` times 1, 3, 9 and 27.
load_steps macro digits
        ld      bc, ((digits) & 255) * 256 + ((digits) * 3 & 255)
        ld      de, ((digits) * 9 & 255) * 256 + ((digits) * 27 & 255)
        endm
