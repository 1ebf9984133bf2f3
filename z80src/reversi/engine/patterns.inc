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

one_pattern macro action, mirror, s0, s1, s2, s3, s4, s5, s6, s7
pattern_pages = s5 < 0 ? 1 : s6 < 0 ? 3 : s7 < 0 ? 9 : 27
        action  mirror, s0, s1, s2, s3, s4, s5, s6, s7
pattern_page = pattern_page + pattern_pages
        endm

WEIGHTS_PER_PAGE equ    243

; The rest of each page is spare. Its first five bytes are for ponder.asm; the last eight hold a
; level in the first pages, and the 48K's hash moves in the last.
LEVEL_COLUMN    equ     248

; The indices are the operands of evaluate's `ld hl` instructions, in the page above the grid.
INDEX_PAGE      equ     GRID_ABOVE
LOOKUP_BYTES    equ     4

pattern_rotation = 0
        ifdef   EDITION_128
        include "128/patterns.inc"
        else
        include "48/patterns.inc"
        endif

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
